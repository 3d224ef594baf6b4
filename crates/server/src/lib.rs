//! The match server: a task for each connection, a task for each match that someone is in, and one
//! thread that commits for all of them.

mod connection;
mod database;
mod limits;
mod migration;
mod registry;
mod room;
mod secrets;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::routing::{any, get};
use axum::serve::ListenerExt;
use database::Database;
use futures_util::future::BoxFuture;
use registry::Registry;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use turnback_core::Problem;
use turnback_rules::Games;

use turnback_protocol::PATH;

/// How long a server that is stopping waits for its connections.
const FAREWELL: Duration = Duration::from_secs(2);

/// How a server is run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Where it listens. With port 0 the system picks one.
    pub listen: SocketAddr,
    /// The folder of its database.
    pub data: PathBuf,
    /// How long a turn-based bot waits for each event that people have to take in, up to four.
    pub bot_pace: Duration,
    /// How long a match stays in memory with nobody in it.
    pub linger: Duration,
}

/// A server that is listening.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    registry: Arc<Registry>,
}

impl Config {
    /// A server at an address, with its data in a folder.
    pub fn new(listen: SocketAddr, data: impl Into<PathBuf>) -> Self {
        Self {
            listen,
            data: data.into(),
            bot_pace: Duration::from_millis(400),
            linger: Duration::from_mins(1),
        }
    }
}

impl Server {
    /// Opens the database and the socket.
    pub async fn bind(config: Config, games: Games) -> Result<Self, Problem> {
        let database = Database::open(&config.data)?;
        let refused = |error| {
            Problem::new(
                format_args!("cannot listen on {}: {error}", config.listen),
                "Stop whatever has that port, or give another address.",
            )
        };
        let listener = TcpListener::bind(config.listen).await.map_err(refused)?;
        let address = listener.local_addr().map_err(refused)?;
        Ok(Self { listener, address, registry: Arc::new(Registry::new(config, games, database)) })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where others can reach it, as far as this machine knows.
    pub fn url(&self) -> String {
        let interfaces =
            self.address.ip().is_unspecified().then(if_addrs::get_if_addrs).and_then(Result::ok);
        let outward = interfaces
            .into_iter()
            .flatten()
            .filter(|it| it.ip().is_ipv4())
            .min_by_key(if_addrs::Interface::is_loopback);
        format!(
            "ws://{}",
            SocketAddr::new(outward.map_or(self.address.ip(), |it| it.ip()), self.address.port())
        )
    }

    /// Serves until `stop` is cancelled, and returns once every match is on disk.
    pub fn run(self, stop: CancellationToken) -> BoxFuture<'static, ()> {
        // Boxed, it is compiled here once, and not in each crate that waits for it.
        Box::pin(self.serve(stop))
    }

    async fn serve(self, stop: CancellationToken) {
        let Self { listener, address, registry } = self;
        let routes = Router::new()
            .route("/health", get(connection::health))
            .route(PATH, any(connection::upgrade))
            .with_state(registry.clone());
        tracing::info!("listening on ws://{address}");
        let serving = axum::serve(listener.tap_io(|socket| drop(socket.set_nodelay(true))), routes);
        stop.run_until_cancelled(serving.into_future()).await;
        registry.close().await;
        tokio::time::timeout(FAREWELL, registry.connections_gone()).await.ok();
        tracing::info!("stopped");
    }
}
