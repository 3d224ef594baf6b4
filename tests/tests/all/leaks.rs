//! `turnback check` and the strict checks of the test kit find each way that a secret gets out.

use std::collections::HashSet;

use turnback::testing::{Checks, Promise};
use turnback::{Context, Dice, Game, Kit, Outcome, Rejection, Seat, Seats, View, Viewer};
use turnback_core::testing::Fault;
use turnback_lab::{Arm, Checked, Checker};
use turnback_rules::erase;
use turnback_storage::Disk;

const SOUND: u8 = 0;
const ANNOUNCES_A_DRAW: u8 = 1;
const SHOWS_THOSE_WHO_WAIT: u8 = 2;
const OFFERS_WHAT_BEATS: u8 = 3;
const TELLS_IN_HASH_ORDER: u8 = 4;
const ANNOUNCES_A_HAND: u8 = 5;

/// Two players each hold a secret card, and in turn keep it or draw another.
#[turnback::value]
struct Swap<const BUG: u8> {
    cards: [u32; 2],
    turns: u32,
}

#[turnback::value]
struct Glimpse {
    own: Option<(Seat, u32)>,
    turns: u32,
    peek: Option<u32>,
}

impl<const BUG: u8> View<Swap<BUG>> for Glimpse {
    fn of(world: &Swap<BUG>, viewer: Viewer) -> Self {
        let waiting = viewer.seat().filter(|&seat| !world.awaited().contains(seat));
        let peek = waiting.map(|seat| world.cards[seat.next(2).index()]);
        Self {
            own: viewer.seat().map(|seat| (seat, world.cards[seat.index()])),
            turns: world.turns,
            peek: peek.filter(|_| BUG == SHOWS_THOSE_WHO_WAIT),
        }
    }
}

impl<const BUG: u8> Game for Swap<BUG> {
    const NAME: &str = "swap";
    type Setup = ();
    type Move = bool;
    type View = Glimpse;
    type Event = Vec<u32>;

    fn start((): &(), cx: &mut Context<Self>) -> Self {
        Self { cards: [cx.dice().below(50), cx.dice().below(50)], turns: 0 }
    }

    fn awaited(&self) -> Seats {
        Seat(self.turns as u8 % 2).into()
    }

    fn candidates(&self, seat: Seat) -> impl Iterator<Item = bool> {
        let is_ahead = self.cards[seat.index()] > self.cards[seat.next(2).index()];
        [true, false]
            .into_iter()
            .filter(move |&draws| draws || is_ahead || BUG != OFFERS_WHAT_BEATS)
    }

    fn check(&self, _: Seat, _: &bool) -> Result<(), Rejection> {
        Ok(())
    }

    fn apply(&mut self, seat: Seat, &draws: &bool, cx: &mut Context<Self>) {
        if draws {
            let card = cx.dice().below(50);
            self.cards[seat.index()] = card;
            cx.confide_or(
                seat,
                vec![card],
                if BUG == ANNOUNCES_A_DRAW { vec![card] } else { vec![] },
            );
        } else if BUG == ANNOUNCES_A_HAND {
            cx.announce(vec![self.cards[seat.next(2).index()]]);
        } else if BUG == TELLS_IN_HASH_ORDER {
            cx.announce((0..8).collect::<HashSet<_>>().into_iter().collect());
        }
        self.turns += 1;
        if self.turns == 40 {
            cx.end(Outcome::DRAW);
        }
    }

    fn imagine((): &(), view: &Glimpse, dice: &mut Dice) -> Option<Self> {
        let (seat, own) = view.own?;
        let mut cards = [dice.below(50); 2];
        cards[seat.index()] = own;
        Some(Self { cards, turns: view.turns })
    }
}

fn check<G: Game>(kit: Kit<G>) -> Checked {
    Checker::new(&*erase(kit), &Arm::default(), 500, &Disk).unwrap().run(20, &|| ()).unwrap()
}

#[track_caller]
fn assert_found<const BUG: u8>(fault: Fault, promise: Promise, words: &str) {
    let found = check(Kit::<Swap<BUG>>::new("Swap", "")).found.unwrap();
    assert!(found.fault == fault && found.detail.contains(words), "{}", found.detail);
    assert_eq!(Checks::strict().run::<Swap<BUG>>(&()).unwrap_err().promise, promise);
}

#[test]
fn games_that_keep_their_secrets_raise_no_alarm() {
    for checked in [check(Kit::<Swap<SOUND>>::new("Swap", "")), check(turnback_tests::kuhn::kit())]
    {
        assert_eq!(checked.found.map(|found| found.detail), None);
        assert!(checked.has_checked_secrets);
    }
}

#[test]
fn each_kind_of_leak_is_found() {
    let (leak, kept) = (Fault::Secret, Promise::KeepsSecrets);
    assert_found::<ANNOUNCES_A_DRAW>(leak, kept, "the public event");
    assert_found::<ANNOUNCES_A_HAND>(leak, kept, "the public event");
    assert_found::<SHOWS_THOSE_WHO_WAIT>(
        leak,
        kept,
        "while it waits, depends on a secret in `peek`",
    );
    assert_found::<OFFERS_WHAT_BEATS>(leak, kept, "is offered false");
}

/// Both players choose a number in secret.
#[turnback::value]
struct Sealed<const IS_TOLD: bool>([Option<u8>; 2]);

#[turnback::value]
struct Chosen(Seats);

impl<const IS_TOLD: bool> View<Sealed<IS_TOLD>> for Chosen {
    fn of(world: &Sealed<IS_TOLD>, _: Viewer) -> Self {
        Self(Seats::all(2) - world.awaited())
    }
}

impl<const IS_TOLD: bool> Game for Sealed<IS_TOLD> {
    const NAME: &str = "sealed";
    type Setup = ();
    type Move = u8;
    type View = Chosen;
    type Event = Option<u8>;

    fn start((): &(), _: &mut Context<Self>) -> Self {
        Self([None; 2])
    }

    fn awaited(&self) -> Seats {
        Seats::all(2).iter().filter(|seat| self.0[seat.index()].is_none()).collect()
    }

    fn candidates(&self, _: Seat) -> impl Iterator<Item = u8> {
        0..9
    }

    fn check(&self, _: Seat, _: &u8) -> Result<(), Rejection> {
        Ok(())
    }

    fn apply(&mut self, seat: Seat, &number: &u8, cx: &mut Context<Self>) {
        self.0[seat.index()] = Some(number);
        cx.announce(IS_TOLD.then_some(number));
        if self.awaited().is_empty() {
            cx.end(Outcome::DRAW);
        }
    }

    fn imagine((): &(), Chosen(seats): &Chosen, dice: &mut Dice) -> Option<Self> {
        Some(Self([0, 1].map(|seat| seats.contains(Seat(seat)).then(|| dice.below(9) as u8))))
    }
}

#[test]
fn a_sealed_move_that_is_announced_is_found() {
    assert!(check(Kit::<Sealed<false>>::new("Sealed", "")).found.is_none());
    assert_eq!(check(Kit::<Sealed<true>>::new("Sealed", "")).found.unwrap().fault, Fault::Secret);
}

#[test]
fn hash_order_in_an_event_is_found() {
    assert_found::<TELLS_IN_HASH_ORDER>(Fault::Replay, Promise::Repeats, "events.");
}

#[test]
fn the_usual_checks_of_the_test_kit_do_not_look_for_leaks() {
    assert_eq!(Checks::default().run::<Swap<ANNOUNCES_A_DRAW>>(&()), Ok(()));
}
