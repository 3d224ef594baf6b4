//! Each kind of expectation can fail, and so can each of the checks.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};

use super::*;
use crate::auction::{Auction, Event, bid};
use crate::{
    Audience, Context, Effect, Files, Game, OptionSpec, Options, Outcome, Problem, Rejection, Seat,
    Seats, Setup, Timer, catch_panic,
};

fn first_bid() -> Trial<Auction> {
    Trial::new(Auction::default()).send(&bid(0, 3), |next| next.world.bids[0] = Some(3))
}

fn sold(next: &mut Expected<Auction>) {
    next.world = Auction { bids: [None; 2], lots_sold: 1, takings: 3 + 2 + 40 };
    next.effects.push(Effect::ArmTimer(Timer { tag: 0, set_at: 2, millis: 1000 }));
}

#[test]
fn a_trial_fixes_the_dice_and_expects_states_effects_events_and_refusals() {
    let trial = first_bid().refuses(&bid(1, 9), "afford").rolling([40]);
    trial.send(&bid(1, 2), |next| {
        sold(next);
        next.events = Some(vec![Event::Bid(2), Event::Sold]);
    });
}

#[test]
fn a_failure_shows_only_the_fields_that_differ() {
    let failure = |amend: fn(&mut Expected<Auction>)| {
        let attempt =
            || first_bid().rolling([40]).send(&bid(1, 2), |next| (sold(next), amend(next)).1);
        catch_panic(attempt).unwrap_err().replace("after Play(Seat(1), 2)\n  ", "")
    };
    assert_eq!(failure(|next| next.world.takings = 5), "world.takings: expected 5, got 45");
    assert_eq!(
        failure(|next| next.outcome = Some(Outcome::DRAW)),
        r#"outcome: expected {"winners":[]}, got null"#
    );
    assert!(failure(|next| next.effects.clear()).starts_with("effects.0: expected nothing, got {"));
    assert_eq!(
        failure(|next| next.events = Some(vec![Event::Sold])),
        r#"events.0: expected nothing, got {"Bid":2}"#
    );
}

#[test]
fn a_refusal_that_is_missing_unforeseen_or_for_another_reason_fails() {
    assert!(
        catch_panic(|| first_bid().refuses(&bid(1, 2), "")).unwrap_err().contains("was accepted")
    );
    assert!(catch_panic(|| first_bid().after(&bid(1, 9))).unwrap_err().contains("cannot afford"));
    assert!(
        catch_panic(|| first_bid().refuses(&bid(0, 1), "afford"))
            .unwrap_err()
            .contains("may not move")
    );
}

#[test]
fn a_trial_expects_who_is_told_and_the_kind_of_a_refusal() {
    let told = |audience| {
        let attempt = || {
            Trial::new(Auction::default()).send(&bid(0, 3), |next| {
                next.world.bids[0] = Some(3);
                next.tells(audience, Event::Bid(3));
            })
        };
        catch_panic(attempt).map(drop)
    };
    assert_eq!(told(Audience::Only(Seat(0).into())), Ok(()));
    assert!(told(Audience::Everyone).unwrap_err().contains("told.0.audience: expected"));

    let refused = |kind| catch_panic(|| first_bid().refuses_as(&bid(0, 1), kind)).is_ok();
    assert!(refused(Rejection::NotAwaited(Seat(0))));
    assert!(!refused(Rejection::Over));
}

#[test]
fn a_trial_in_json_must_list_every_change_and_no_other() {
    let changes = [("step", "1"), ("awaited", "[1]"), ("world.bids", "[3,null]")];
    let attempt = |expected| {
        catch_panic(|| Trial::new(Auction::default()).send_json(r#"{"play":[0,3]}"#, expected))
    };
    assert!(attempt(&changes).is_ok());
    assert!(
        attempt(&changes[..2]).unwrap_err().ends_with("world.bids: expected nothing, got [3,null]")
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Bug {
    None,
    ReadsAGlobal,
    SharesItsState,
    ForgetsAField,
    PanicsOnAnOffer,
    OffersNothing,
    LeavesOutOfTheSetup,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Plan {
    bug: Bug,
    #[serde(skip)]
    head_start: u32,
}

impl Setup for Plan {
    fn options() -> Vec<OptionSpec> {
        Vec::new()
    }

    fn from_options(_: &Options, _: &dyn Files) -> Result<Self, Problem> {
        Ok(Self { bug: Bug::None, head_start: 0 })
    }
}

/// One player counts up to 40 in ones and twos.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Count {
    bug: Bug,
    total: u32,
    shared: Arc<AtomicU32>,
    #[serde(skip)]
    forgotten: u32,
}

impl PartialEq for Count {
    fn eq(&self, other: &Self) -> bool {
        (self.total, self.forgotten) == (other.total, other.forgotten)
    }
}

impl Game for Count {
    const NAME: &str = "count";
    type Setup = Plan;
    type Move = u32;
    type View = Self;
    type Event = ();

    fn start(plan: &Plan, _: &mut Context<Self>) -> Self {
        Self { bug: plan.bug, total: plan.head_start, shared: Arc::default(), forgotten: 0 }
    }

    fn awaited(&self) -> Seats {
        Seat(0).into()
    }

    fn candidates(&self, _: Seat) -> impl Iterator<Item = u32> {
        (1..=2).filter(|_| self.bug != Bug::OffersNothing || self.total < 9)
    }

    fn check(&self, _: Seat, _: &u32) -> Result<(), Rejection> {
        Ok(())
    }

    fn apply(&mut self, _: Seat, &more: &u32, cx: &mut Context<Self>) {
        static CALLS: AtomicU32 = AtomicU32::new(0);
        self.total += more;
        match self.bug {
            Bug::ReadsAGlobal => self.total += CALLS.fetch_add(1, Ordering::Relaxed) % 2,
            Bug::SharesItsState => drop(self.shared.fetch_add(1, Ordering::Relaxed)),
            Bug::ForgetsAField => self.forgotten = more,
            Bug::PanicsOnAnOffer => assert!(more == 1, "too many"),
            _ => {}
        }
        if self.total >= 40 {
            cx.end(Outcome::win(Seat(0)));
        }
    }

    fn facts(&self) -> impl Serialize {
        self.total
    }
}

#[test]
fn each_check_fails_on_a_game_with_its_bug_and_on_no_other() {
    for (bug, broken) in [
        (Bug::None, None),
        (Bug::ReadsAGlobal, Some((Promise::Repeats, "world.total: first"))),
        (Bug::SharesItsState, Some((Promise::LeavesInputAlone, "world.shared: before"))),
        (Bug::ForgetsAField, Some((Promise::Serialises, "not serialised"))),
        (
            Bug::PanicsOnAnOffer,
            Some((Promise::AcceptsItsOffers, "Play(Seat(0), 2) panicked: too many")),
        ),
        (Bug::OffersNothing, Some((Promise::AcceptsItsOffers, "no move is on offer"))),
        (Bug::LeavesOutOfTheSetup, Some((Promise::Replays, "world.total: live"))),
    ] {
        let plan = Plan { bug, head_start: u32::from(bug == Bug::LeavesOutOfTheSetup) };
        let flaw = Checks::default().run::<Count>(&plan).err();
        assert_eq!(
            flaw.as_ref().map(|flaw| flaw.promise),
            broken.map(|(promise, _)| promise),
            "{bug:?}"
        );
        assert!(
            flaw.zip(broken).is_none_or(|(flaw, (_, words))| flaw.detail.contains(words)),
            "{bug:?}"
        );
        assert_eq!(catch_panic(|| assert_sound::<Count>(&plan)).is_ok(), broken.is_none());
    }
}
