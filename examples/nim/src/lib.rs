//! Nim with three heaps, as a Python package. One encoding makes it every kind of environment.

use turnback::ai::encoding::{Encoding, Field, Layout, Menu, Observation};
use turnback::ai::{Decision, Sight};
use turnback::{Context, Game, Kit, Outcome, Rejection, Seat, Seats, require};

const HEAPS: [u8; 3] = [3, 5, 7];
const MOST: u8 = 7;

#[turnback::value]
struct Nim {
    heaps: [u8; 3],
    turn: Seat,
}

#[turnback::value]
struct Take {
    heap: usize,
    sticks: u8,
}

impl Game for Nim {
    const NAME: &str = "nim";
    type Setup = ();
    type Move = Take;
    type View = Self;
    type Event = ();

    fn start((): &(), _: &mut Context<Self>) -> Self {
        Self { heaps: HEAPS, turn: Seat(0) }
    }

    fn awaited(&self) -> Seats {
        self.turn.into()
    }

    fn candidates(&self, _: Seat) -> impl Iterator<Item = Take> {
        (0..HEAPS.len()).flat_map(|heap| (1..=MOST).map(move |sticks| Take { heap, sticks }))
    }

    fn check(&self, _: Seat, take: &Take) -> Result<(), Rejection> {
        let &left = self.heaps.get(take.heap).ok_or("there is no such heap")?;
        require((1..=left).contains(&take.sticks), "that heap has not so many sticks")
    }

    fn apply(&mut self, seat: Seat, take: &Take, cx: &mut Context<Self>) {
        self.heaps[take.heap] -= take.sticks;
        self.turn = seat.next(2);
        if self.heaps == [0; 3] {
            cx.end(Outcome::win(seat));
        }
    }
}

/// A move is two actions: a heap, and then how many sticks.
#[derive(Clone)]
struct Sticks;

impl Encoding<Nim> for Sticks {
    fn layout(&self) -> Layout {
        let mut layout = Layout::new(1, [Field::new("heaps", [3], 0..=MOST.into())]).in_parts(2);
        layout.add_actions(["first heap", "second heap", "third heap"]);
        layout.add_actions((1..=MOST).map(|sticks| format!("take {sticks}")));
        layout
    }

    fn observe(&self, sight: &Sight<Nim>, observation: Observation) {
        let [mut heaps] = observation.fields();
        heaps.add_list(sight.view().heaps.map(i64::from));
    }

    fn offer(&self, sight: &Sight<Nim>, menu: &mut Menu<Nim>) {
        for take in sight.offered() {
            let count = HEAPS.len() + usize::from(take.sticks - 1);
            menu.spell(&[take.heap, count], Decision::play(take));
        }
    }
}

fn kit() -> Kit<Nim> {
    Kit::new("Nim", "Take sticks from one heap. Whoever takes the last wins.")
        .with_encoding(|()| Sticks)
        .with_mcts(2000, |()| ())
}

turnback_python::module!(nim, kit());
