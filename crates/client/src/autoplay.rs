//! A bot in the client's seat.

use turnback_core::{Problem, Projection, Seat, Ticks};
use turnback_protocol::{Lobby, Request};
use turnback_rules::{AnyPilot, AnyRules};

use crate::{Follower, Link, Remote, RemoteAction};

/// Says that the seat is ready, has a pilot play the next round, and gives the match as that has
/// ended, with its log saved. `seat` makes the pilot once the round's options are settled.
pub async fn autoplay(
    remote: Projection<Remote, RemoteAction>,
    seat: impl FnOnce(&Lobby, Seat) -> Result<(AnyRules, AnyPilot), Problem>,
) -> Result<Remote, Problem> {
    let mut changes = remote.subscribe();
    let mut next = async |is_there: &dyn Fn(&Remote) -> bool| loop {
        match remote.get() {
            Remote { link: Link::Closed(problem), .. } => return Err(problem),
            now if is_there(&now) => return Ok(now),
            _ => drop(changes.recv().await),
        }
    };
    let lobby = next(&|it| it.lobby.is_some()).await?.lobby;
    let round = lobby.as_ref().map_or(0, |it| it.round + u32::from(!it.is_on));
    if lobby.is_some_and(|it| !it.is_on) {
        remote.dispatch(Request::Ready(true).into()).ok();
    }
    let now = next(&|it| it.round() >= round).await?;
    let lack =
        || Problem::new("the server has given no seat", "Use the same Turnback as the server.");
    let (lobby, own) = now.lobby.zip(now.seat).ok_or_else(lack)?;
    let (rules, mut pilot) = seat(&lobby, own)?;
    let mut follower = Follower::new(remote.clone(), rules)?;
    let mut wakes_at = Ticks(0);
    loop {
        let now = remote.get();
        match (&now.link, &now.log) {
            (_, Some(_)) if now.position().is_some_and(|it| it.has_ended) => return Ok(now),
            (Link::Closed(problem), _) => return Err(problem.clone()),
            _ => {}
        }
        let seen = follower.look();
        if let Some(prompt) = seen.prompt().filter(|_| seen.position().ticks >= wakes_at) {
            let thought = pilot.think(Ok(seen.clone()));
            let (play, rest) =
                thought.decision.map_err(|why| Problem::new(why, "The seat is kept."))?;
            wakes_at = seen.position().ticks_per_second.map_or(wakes_at, |_| thought.ticks + rest);
            // A refusal only means that the match has moved on.
            play.map(|play| follower.play(prompt, &play));
        }
        changes.recv().await;
    }
}
