//! Harold Kuhn's poker, with three cards and one bet. Good play wins chips, and few pots.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use turnback_ai::{Bot, Decision, Kit, Sight};
use turnback_core::{Context, Dice, Game, Outcome, Rejection, Seat, Seats, View, Viewer};

/// The lowest card.
pub const JACK: u32 = 0;
const QUEEN: u32 = 1;

/// A hand. Each player has put in one chip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kuhn {
    /// Each seat's card.
    pub cards: [u32; 2],
    /// For each move so far, whether it put in a second chip.
    pub bets: Vec<bool>,
}

/// What a seat knows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hand {
    own: Option<(Seat, u32)>,
    bets: Vec<bool>,
}

impl View<Kuhn> for Hand {
    fn of(world: &Kuhn, viewer: Viewer) -> Self {
        let own = viewer.seat().map(|seat| (seat, world.cards[seat.index()]));
        Self { own, bets: world.bets.clone() }
    }
}

impl Kuhn {
    /// What the first seat has won, once the hand is over.
    fn result(&self) -> Option<i64> {
        let showdown = if self.cards[0] > self.cards[1] { 1 } else { -1 };
        match self.bets[..] {
            [false, false] => Some(showdown),
            [.., true, true] => Some(2 * showdown),
            [true, false] => Some(1),
            [false, true, false] => Some(-1),
            _ => None,
        }
    }
}

fn other_than(card: u32, dice: &mut Dice) -> u32 {
    (card + 1 + dice.below(2)) % 3
}

impl Game for Kuhn {
    const NAME: &str = "kuhn";
    type Setup = ();
    type Move = bool;
    type View = Hand;
    type Event = (Seat, bool);

    fn start((): &(), cx: &mut Context<Self>) -> Self {
        let first = cx.dice().below(3);
        Self { cards: [first, other_than(first, cx.dice())], bets: Vec::new() }
    }

    fn awaited(&self) -> Seats {
        Seat(self.bets.len() as u8 % 2).into()
    }

    fn candidates(&self, _: Seat) -> impl Iterator<Item = bool> {
        [true, false].into_iter()
    }

    fn check(&self, _: Seat, _: &bool) -> Result<(), Rejection> {
        Ok(())
    }

    fn apply(&mut self, seat: Seat, &bet: &bool, cx: &mut Context<Self>) {
        self.bets.push(bet);
        cx.announce((seat, bet));
        if let Some(chips) = self.result() {
            cx.end(Outcome::win(Seat(u8::from(chips < 0))));
        }
    }

    fn scores(&self) -> Option<Vec<i64>> {
        self.result().map(|chips| vec![chips, -chips])
    }

    fn stakes(&self) -> Option<RangeInclusive<i64>> {
        Some(-2..=2)
    }

    fn measures(&self) -> Vec<(String, i64)> {
        vec![("bets".to_owned(), self.bets.iter().map(|&bet| i64::from(bet)).sum())]
    }

    fn imagine((): &(), view: &Hand, dice: &mut Dice) -> Option<Self> {
        let (seat, own) = view.own?;
        let mut cards = [other_than(own, dice); 2];
        cards[seat.index()] = own;
        Some(Self { cards, bets: view.bets.clone() })
    }
}

/// Plays the equilibrium in which the first seat never opens the betting.
struct Perfect(Dice);

impl Bot<Kuhn> for Perfect {
    fn think(&mut self, sight: &Sight<Kuhn>) -> Decision<Kuhn> {
        let Hand { own, bets } = sight.view().into_owned();
        let thirds = match (own.map(|(_, card)| card), bets.last()) {
            (_, None) | (Some(JACK), Some(true)) | (Some(QUEEN), Some(false)) => 0,
            (Some(JACK | QUEEN), _) => 1,
            _ => 3,
        };
        Decision::play(self.0.chance(thirds, 3))
    }
}

/// The game with the bots `perfect` and `mcts`.
pub fn kit() -> Kit<Kuhn> {
    Kit::new("Kuhn poker", "Bet or pass.")
        .with_secrets()
        .with_bot("perfect", "", |(), dice| Perfect(dice))
        .with_mcts(200, |()| ())
}
