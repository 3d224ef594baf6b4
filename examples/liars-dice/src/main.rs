//! Liar's dice with sealed bids, in one file.
//!
//! Everyone rolls in secret, and then all bid at once on how many dice on the whole table show a face.
//! A bid that is too high costs a die. If every bid holds, the most timid does.

use turnback::{
    Context, Dice, Game, Kit, Outcome, Program, Rejection, Seat, Seats, View, Viewer, require,
};

const SEATS: u8 = 3;
const DICE_EACH: usize = 3;

/// The tag of the one timer, and how long it runs.
const BIDDING: u32 = 0;
const BIDDING_MILLIS: u32 = 90_000;

#[turnback::value]
struct LiarsDice {
    cups: Vec<Vec<u8>>,
    bids: Vec<Option<Bid>>,
}

/// "At least `count` dice show `face`."
#[turnback::value]
#[derive(Copy, Eq, PartialOrd, Ord)]
struct Bid {
    count: usize,
    face: u8,
}

#[turnback::value]
enum Event {
    Sealed(Seat),
    Lifted { seat: Seat, cup: Vec<u8>, bid: Bid, loses: bool },
}

impl Game for LiarsDice {
    const NAME: &str = "liars-dice";
    type Setup = ();
    type Move = Bid;
    type View = Peek;
    type Event = Event;

    fn seats((): &()) -> u8 {
        SEATS
    }

    fn start((): &(), cx: &mut Context<Self>) -> Self {
        cx.set_timer(BIDDING, BIDDING_MILLIS);
        let cups = (0..SEATS).map(|_| roll(DICE_EACH, cx.dice())).collect();
        Self { cups, bids: vec![None; SEATS.into()] }
    }

    fn awaited(&self) -> Seats {
        self.survivors().iter().filter(|seat| self.bids[seat.index()].is_none()).collect()
    }

    fn candidates(&self, _: Seat) -> impl Iterator<Item = Bid> {
        (1..=9).flat_map(|count| (1..=6).map(move |face| Bid { count, face }))
    }

    fn check(&self, _: Seat, bid: &Bid) -> Result<(), Rejection> {
        require((1..=6).contains(&bid.face), "a die has faces 1 to 6")?;
        require((1..=self.cups.concat().len()).contains(&bid.count), "there are not so many dice")
    }

    fn apply(&mut self, seat: Seat, bid: &Bid, cx: &mut Context<Self>) {
        self.bids[seat.index()] = Some(*bid);
        cx.announce(Event::Sealed(seat));
        if self.awaited().is_empty() {
            self.lift_cups(cx);
        }
    }

    /// Whoever has not bid in time makes the most timid bid.
    fn timeout(&mut self, _: u32, cx: &mut Context<Self>) {
        for seat in self.awaited().iter() {
            self.apply(seat, &Bid { count: 1, face: 1 }, cx);
        }
    }

    /// A world that this seat cannot tell from the true one.
    fn imagine((): &(), view: &Peek, dice: &mut Dice) -> Option<Self> {
        let mut cups: Vec<_> = view.dice_left.iter().map(|&count| roll(count, dice)).collect();
        cups[view.seat?.index()] = view.own_dice.clone();
        let mut guess = || Bid { count: 1, face: roll(1, dice)[0] };
        let bids = (0..SEATS).map(|seat| view.sealed.contains(Seat(seat)).then(&mut guess));
        Some(Self { cups, bids: bids.collect() })
    }
}

impl LiarsDice {
    fn survivors(&self) -> Seats {
        Seats::all(SEATS).iter().filter(|seat| !self.cups[seat.index()].is_empty()).collect()
    }

    fn lift_cups(&mut self, cx: &mut Context<Self>) {
        let table = self.cups.concat();
        let bids: Vec<Bid> = self.bids.iter().flatten().copied().collect();
        let holds = |bid: &Bid| table.iter().filter(|&&die| die == bid.face).count() >= bid.count;
        let all_hold = bids.iter().all(holds);
        let most_timid = bids.iter().min();

        for seat in self.survivors().iter() {
            let Some(bid) = self.bids[seat.index()].take() else { continue };
            let loses = if all_hold { most_timid == Some(&bid) } else { !holds(&bid) };
            let cup = self.cups[seat.index()].clone();
            self.cups[seat.index()] = roll(cup.len() - usize::from(loses), cx.dice());
            cx.announce(Event::Lifted { seat, cup, bid, loses });
        }

        if self.survivors().len() < 2 {
            cx.end(Outcome::win(self.survivors()));
        } else {
            cx.set_timer(BIDDING, BIDDING_MILLIS);
        }
    }
}

fn roll(count: usize, dice: &mut Dice) -> Vec<u8> {
    (0..count).map(|_| 1 + dice.below(6) as u8).collect()
}

/// All that one viewer may know.
#[turnback::value]
struct Peek {
    seat: Option<Seat>,
    own_dice: Vec<u8>,
    dice_left: Vec<usize>,
    sealed: Seats,
}

impl View<LiarsDice> for Peek {
    fn of(world: &LiarsDice, viewer: Viewer) -> Self {
        let seat = viewer.seat();
        let has_bid = |seat: &Seat| world.bids[seat.index()].is_some();
        Self {
            seat,
            own_dice: seat.map(|seat| world.cups[seat.index()].clone()).unwrap_or_default(),
            dice_left: world.cups.iter().map(Vec::len).collect(),
            sealed: Seats::all(SEATS).iter().filter(has_bid).collect(),
        }
    }
}

struct Words;

impl turnback::Narrator<LiarsDice> for Words {
    fn play(&self, _: &Peek, bid: &Bid) -> Option<String> {
        Some(format!("{} × {}", bid.count, bid.face))
    }

    fn event(&self, _: &Peek, event: &Event) -> Option<String> {
        Some(match event {
            Event::Sealed(seat) => format!("Player {} seals a bid.", seat.0 + 1),
            Event::Lifted { seat, cup, bid: Bid { count, face }, loses } => {
                let fate = if *loses { "loses a die" } else { "is safe" };
                format!("Player {} had {cup:?}, bid {count} × {face}, and {fate}.", seat.0 + 1)
            }
        })
    }
}

fn main() -> std::process::ExitCode {
    let kit = Kit::new("Liar's dice", "Bid on dice that you cannot see. Be bold, but be right.")
        .with_secrets()
        .with_narrator(Words)
        .with_mcts(500, |()| ());
    let program = Program::new(kit).with_version(env!("CARGO_PKG_VERSION"));
    #[cfg(feature = "felt")]
    let program = program.with_screen::<felt::Felt>();
    program.run()
}

/// A screen of the game's own, in place of the plain one.
#[cfg(feature = "felt")]
mod felt {
    use turnback::window::{Screen, Table, egui};

    use crate::LiarsDice;

    #[derive(Default)]
    pub struct Felt;

    impl Screen<LiarsDice> for Felt {
        fn show(&mut self, ui: &mut egui::Ui, table: &Table<LiarsDice>) {
            ui.heading(format!("Under your cup: {:?}", table.seen.view.own_dice));
            let Some(mover) = table.mover() else { return };
            for row in table.seen.offered.chunks(6) {
                ui.horizontal(|ui| {
                    for bid in row {
                        if ui.button(format!("{} × {}", bid.count, bid.face)).clicked() {
                            mover.play(*bid);
                        }
                    }
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use turnback::Action;
    use turnback::testing::{Checks, Trial};

    use super::*;

    #[test]
    fn a_bid_can_be_taken_back_though_the_game_gives_no_facts() {
        use turnback::timeline::{Timeline, Undo};
        let mut timeline = Timeline::<LiarsDice>::new((), 1).unwrap();
        timeline.append(Action::Play(Seat(0), Bid { count: 1, face: 1 })).unwrap();
        assert_eq!(timeline.undo_point(Seat(0).into(), Undo::Freely), Ok(0));
    }

    #[test]
    fn when_every_bid_holds_the_most_timid_loses() {
        let bid = |seat, count, face| Action::Play(Seat(seat), Bid { count, face });
        Trial::new(LiarsDice { cups: vec![vec![4], vec![4], vec![]], bids: vec![None; 3] })
            .refuses(&bid(0, 3, 4), "not so many dice")
            .after(&bid(0, 1, 4))
            .rolling([5])
            .send(&bid(1, 2, 4), |next| {
                next.world = LiarsDice { cups: vec![vec![], vec![6], vec![]], bids: vec![None; 3] };
                next.outcome = Some(Outcome::win(Seat(1)));
            });
    }

    #[test]
    fn whoever_runs_out_of_time_bids_one_one() {
        let world = LiarsDice { cups: vec![vec![4], vec![4], vec![]], bids: vec![None; 3] };
        let trial = Trial::new(world).with_timer(BIDDING, BIDDING_MILLIS);
        let late = trial.timeout(BIDDING);
        let trial = trial.after(&Action::Play(Seat(0), Bid { count: 1, face: 4 })).after(&late);
        assert_eq!(trial.state().outcome(), Some(Outcome::win(Seat(0))));
    }

    #[test]
    fn the_rules_are_sound() {
        Checks::strict().run::<LiarsDice>(&()).unwrap();
    }
}
