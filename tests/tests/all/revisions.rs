//! A game whose rules have changed, and the logs and stored matches from before.

use std::cell::Cell;

use tempfile::tempdir;
use turnback::{Action, Context, Game, Kit, Outcome, Rejection, Seat, Seats};
use turnback_core::Timeline;
use turnback_log::{LogText, ReadError, transcribe};
use turnback_protocol::Request;
use turnback_rules::Games;
use turnback_runtime::Log;

use crate::online::{Guest, Running};
use crate::only;

/// The first release of the game.
const FIRST: u8 = 0;
/// Revision 2, in which a coin counts double, beside revision 1.
const SECOND: u8 = 1;
/// The same change, made without raising the revision.
const CARELESS: u8 = 2;
/// Revision 2 alone.
const FORGETFUL: u8 = 3;

thread_local!(static REDUCTIONS: Cell<usize> = const { Cell::new(0) });

/// Save coins until there are 1000.
#[turnback::value]
struct Piggy<const RELEASE: u8>(u32);

impl<const RELEASE: u8> Game for Piggy<RELEASE> {
    const NAME: &str = "piggy";
    const REVISION: u32 = if RELEASE == SECOND || RELEASE == FORGETFUL { 2 } else { 1 };
    const OLDEST_REVISION: u32 = if RELEASE == FORGETFUL { 2 } else { 1 };
    type Setup = ();
    type Move = u32;
    type View = Self;
    type Event = ();

    fn seats((): &()) -> u8 {
        1
    }

    fn start((): &(), _: &mut Context<Self>) -> Self {
        Self(0)
    }

    fn awaited(&self) -> Seats {
        Seat(0).into()
    }

    fn candidates(&self, _: Seat) -> impl Iterator<Item = u32> {
        1..3
    }

    fn check(&self, _: Seat, _: &u32) -> Result<(), Rejection> {
        Ok(())
    }

    fn apply(&mut self, seat: Seat, &coins: &u32, cx: &mut Context<Self>) {
        REDUCTIONS.set(REDUCTIONS.get() + 1);
        self.0 += if cx.revision() == 2 || RELEASE == CARELESS { 2 * coins } else { coins };
        if self.0 >= 1000 {
            cx.end(Outcome::win(seat));
        }
    }

    fn facts(&self) -> impl serde::Serialize {
        self.0
    }
}

fn saved<const RELEASE: u8>(coins: &[u32]) -> Timeline<Piggy<RELEASE>> {
    let mut timeline = Timeline::new((), 1).unwrap();
    coins.iter().try_for_each(|&it| timeline.append(Action::Play(Seat(0), it))).unwrap();
    timeline
}

fn reopened<G: Game, const RELEASE: u8>(
    timeline: &Timeline<G>,
) -> Result<Timeline<Piggy<RELEASE>>, ReadError> {
    let text = LogText::new("a.jsonl".into(), transcribe(timeline, &["human"]));
    Ok(text.replay(&mut drop)?.timeline)
}

#[test]
fn a_log_replays_and_goes_on_under_the_revision_that_it_was_played_by() {
    let mut old = reopened::<_, SECOND>(&saved::<FIRST>(&[5])).unwrap();
    old.append(Action::Play(Seat(0), 5)).unwrap();
    assert_eq!(old.state().world().0, 10);
    assert_eq!(reopened::<_, FIRST>(&old).unwrap().state().world().0, 10);
    assert_eq!(reopened::<_, SECOND>(&saved::<SECOND>(&[5])).unwrap().state().world().0, 10);
}

#[test]
fn a_revision_that_the_rules_lack_is_refused_by_name() {
    let too_new = reopened::<_, FIRST>(&saved::<SECOND>(&[5])).unwrap_err().to_string();
    assert!(too_new.ends_with("revision 2, but these rules are piggy, revision 1"), "{too_new}");
    let too_old = reopened::<_, FORGETFUL>(&saved::<FIRST>(&[5])).unwrap_err().to_string();
    assert!(too_old.ends_with("revision 1, but these rules are piggy, revision 2"), "{too_old}");
}

#[test]
fn writing_a_log_takes_one_reduction_a_step() {
    let timeline = saved::<FIRST>(&[1; 600]);
    REDUCTIONS.set(0);
    transcribe(&timeline, &["human"]);
    assert!(REDUCTIONS.get() <= 600, "{}", REDUCTIONS.get());
}

fn release<const RELEASE: u8>() -> Games {
    only(Kit::<Piggy<RELEASE>>::new("Piggy", ""))
}

/// A match of the first release with 400 coins saved, and the request that comes back to it.
async fn stored_match() -> (tempfile::TempDir, Request) {
    let data = tempdir().unwrap();
    let server = Running::start(&data, &release::<FIRST>()).await;
    let ann = Guest::creates(&server, &release::<FIRST>(), &["human"]);
    ann.plays::<Piggy<FIRST>>(400).await;
    server.stop().await;
    (data, ann.tickets()[0].request())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stored_match_goes_on_under_its_revision_and_the_rematch_has_the_new_one() {
    let (data, coming_back) = stored_match().await;
    let server = Running::start(&data, &release::<SECOND>()).await;
    let ann = Guest::enters(&server, &release::<SECOND>(), coming_back);
    assert_eq!(ann.finds(|it| it.lobby).await.revision, 1);
    ann.plays::<Piggy<SECOND>>(600).await;
    let log = ann.finds(|it| it.log).await.unwrap();
    assert_eq!(
        Log::open(&log).unwrap().replay::<Piggy<FIRST>>().unwrap().timeline.state().world().0,
        1000
    );

    ann.remote.dispatch(Request::Ready(true).into()).unwrap();
    assert_eq!(ann.finds(|it| it.lobby.filter(|lobby| lobby.round == 2)).await.revision, 2);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stored_match_does_not_drift_under_rules_that_have_changed_in_silence() {
    let (data, coming_back) = stored_match().await;
    let server = Running::start(&data, &release::<CARELESS>()).await;
    let ann = Guest::enters(&server, &release::<CARELESS>(), coming_back);
    assert_eq!(ann.farewell().await.cause(), "the server cannot load this match");
}
