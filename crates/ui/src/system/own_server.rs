//! The match server that runs inside the app.

use std::net::SocketAddr;
use std::path::PathBuf;

use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;
use turnback_core::Problem;
use turnback_rules::Games;
use turnback_server::{Config, Server};

use crate::state::Hosting;

/// It runs until the app closes, so that friends can play on while the host looks elsewhere.
pub(crate) struct OwnServer {
    pub(crate) hosting: Hosting,
    stop: CancellationToken,
    task: JoinHandle<()>,
}

impl OwnServer {
    pub(crate) async fn start(
        at: SocketAddr,
        data: PathBuf,
        games: Games,
    ) -> Result<Self, Problem> {
        let server = Server::bind(Config::new(at, data), games).await?;
        let hosting =
            Hosting { address: server.address(), url: server.url(), has_app: server.has_app() };
        let stop = CancellationToken::new();
        Ok(Self { hosting, task: tokio::spawn(server.run(stop.clone())), stop })
    }

    /// Returns once its matches are saved.
    pub(crate) async fn stop(self) {
        self.stop.cancel();
        self.task.await.ok();
    }
}
