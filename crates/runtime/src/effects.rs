//! The effects runner: does what reducers have asked for, and dispatches what comes of it.

use std::time::Duration;

use tokio_util::sync::CancellationToken;
use turnback_core::{Control, Effect, Inbox, LiveEffect};

/// Hands each effect to `run`, one at a time and in order. Once `stop` is cancelled it finishes
/// those that are waiting, so that nothing asked for before a shutdown is lost.
pub async fn run_effects<E>(
    mut effects: Inbox<E>,
    stop: CancellationToken,
    mut run: impl AsyncFnMut(E),
) {
    while let Some(Some(effect)) = stop.run_until_cancelled(effects.recv()).await {
        run(effect).await;
    }
    while let Some(effect) = effects.try_recv() {
        run(effect).await;
    }
}

/// Carries out an effect of a game's rules, and gives the action that follows from it.
pub async fn run_live_effect(LiveEffect { epoch, effect }: LiveEffect) -> Control {
    match effect {
        Effect::ArmTimer(timer) => {
            tokio::time::sleep(Duration::from_millis(timer.millis.into())).await;
            Control::Timeout(epoch, timer)
        }
    }
}
