//! The effects runner: does what reducers have asked for, and dispatches what comes of it.

use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use turnback_core::{Control, Game, Inbox, LiveEffect, MatchProjection};

/// The next effect to carry out. Once `stop` is cancelled it still gives those that are waiting,
/// so that nothing asked for before a shutdown is lost, and then `None`.
pub async fn next_effect<E>(effects: &mut Inbox<E>, stop: &CancellationToken) -> Option<E> {
    stop.run_until_cancelled(effects.recv()).await.flatten().or_else(|| effects.try_recv())
}

/// Runs the effects of a store that holds a match and nothing else, until the task is dropped.
pub async fn run_match_effects<G: Game>(host: MatchProjection<G>, mut effects: Inbox<LiveEffect>) {
    let mut running = JoinSet::new();
    while let Some(effect) = effects.recv().await {
        while running.try_join_next().is_some() {}
        let host = host.clone();
        running.spawn(async move { host.control(carry_out(effect).await) });
    }
}

/// Carries out an effect of a game's rules, and gives the action that follows from it.
pub(crate) async fn carry_out(effect: LiveEffect) -> Control {
    let (wait, control) = effect.follow_up();
    tokio::time::sleep(wait).await;
    control
}
