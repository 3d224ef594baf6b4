//! The requests that a connection answers without its match.

use tokio::sync::watch;
use turnback_core::{Problem, Seat};
use turnback_protocol::{Reply, Request};

use super::{Connection, Farewell};
use crate::callers::Purpose;
use crate::limits::MESSAGES;
use crate::room::{Snapshot, written};
use crate::secrets;
use crate::workers::Cost;

impl Connection {
    /// Gives the request back if it is for the match.
    pub(super) async fn see_to(
        &mut self,
        request: Request,
        snapshots: &watch::Receiver<Snapshot>,
        seat: Option<Seat>,
    ) -> Result<Option<Request>, Farewell> {
        let snapshot = || snapshots.borrow().clone();
        if matches!(request, Request::Log | Request::Share | Request::Pictures) {
            // Each may be megabytes, so there is one a second.
            self.messages.take(MESSAGES.burst as usize);
        }
        match request {
            Request::Ping(number) => self.send(&Reply::Pong(number)).await?,
            Request::Log => self.send_log(snapshot(), seat).await?,
            Request::Share => self.share(snapshot(), seat).await?,
            Request::Pictures => self.send_pictures(snapshot().code()).await?,
            Request::Change(_) if self.registry.callers.note_setup(self.caller).is_err() => {
                self.send(&Reply::Refused("your address has sent too many setups".to_owned()))
                    .await?;
            }
            request => {
                self.registry.metrics.moves.add(matches!(request, Request::Play(_)).into());
                return Ok(Some(request));
            }
        }
        Ok(None)
    }

    /// Has the workers do something with a whole log.
    async fn apart<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Farewell> {
        let done = self.registry.intake.run(&mut Cost::of_opening(0), work).await;
        done.map_err(|_| Some(self.registry.excuse()))
    }

    pub(super) async fn send_log(
        &mut self,
        snapshot: Snapshot,
        seat: Option<Seat>,
    ) -> Result<(), Farewell> {
        let log = self.apart(move || written(&snapshot.log(seat))).await?;
        self.send_text(log).await
    }

    async fn share(&mut self, snapshot: Snapshot, seat: Option<Seat>) -> Result<(), Farewell> {
        let code = snapshot.code();
        let write = move || match snapshot.log(seat) {
            Reply::Log(log) => Ok((secrets::replay_code(&log), log)),
            refusal => Err(Box::new(refusal)),
        };
        let reply = match self.apart(write).await? {
            Ok((replay, log)) => {
                let kept = self.registry.database.keep_replay(replay.clone(), code, log).await;
                kept.map_or_else(|it| Reply::Refused(it.to_string()), |()| Reply::Shared(replay))
            }
            Err(refusal) => *refusal,
        };
        self.send(&reply).await
    }

    async fn send_pictures(&mut self, code: String) -> Result<(), Farewell> {
        let stored = self.registry.database.pictures(code).await;
        let pictures = stored.map_err(|it| Reply::closed(&it, true))?;
        // They are stored as they are sent.
        self.send_text(format!(r#"{{"pictures":{}}}"#, pictures.as_deref().unwrap_or("{}")).into())
            .await
    }

    /// The one reply to a first request for a replay. Its code is guessed at as an invitation's is.
    pub(super) async fn replay(&mut self, code: &str) -> Reply {
        let registry = self.registry.clone();
        let caller = self.caller;
        let refuse = |limit| registry.metrics.refuse(limit, caller);
        let find = async {
            let _place = registry.callers.let_in(caller, Purpose::Join).map_err(refuse)?;
            let found = registry.database.replay(secrets::tidy_code(code)).await;
            if let Some(log) = found.map_err(|it| Reply::closed(&it, true))? {
                return Ok(Reply::Log(log));
            }
            registry.callers.note_miss(caller).map_err(refuse)?;
            let remedy = "Check the link. A replay is deleted with its match.";
            Err(Problem::new("this server has no replay with that code", remedy).into())
        };
        find.await.unwrap_or_else(|refusal| refusal)
    }
}
