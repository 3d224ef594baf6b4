use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use turnback_core::{
    Context, Dice, Game, GameState, Outcome, Rejection, Seat, Seats, View, Viewer,
};

use crate::{Decision, Kit, Means, Sight};

/// A prize is behind one of four doors. Move 0 bets on the first, and move 1 on any of the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Doors(u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Shut;

impl View<Doors> for Shut {
    fn of(_: &Doors, _: Viewer) -> Self {
        Self
    }
}

impl Game for Doors {
    const NAME: &str = "doors";
    type Setup = ();
    type Move = u32;
    type View = Shut;
    type Event = ();

    fn start((): &(), cx: &mut Context<Self>) -> Self {
        Self(cx.dice().below(4))
    }
    fn awaited(&self) -> Seats {
        Seat(0).into()
    }
    fn candidates(&self, _: Seat) -> impl Iterator<Item = u32> {
        0..2
    }
    fn check(&self, _: Seat, _: &u32) -> Result<(), Rejection> {
        Ok(())
    }
    fn apply(&mut self, _: Seat, &bet: &u32, cx: &mut Context<Self>) {
        cx.end(Outcome::win(Seat(u8::from(bet != self.0.min(1)))));
    }
    fn imagine((): &(), _: &Shut, dice: &mut Dice) -> Option<Self> {
        Some(Self(dice.below(4)))
    }
    fn facts(&self) -> impl Serialize {
        self.0
    }
}

fn kit() -> Kit<Doors> {
    Kit::new("Doors", "").with_mcts(1000, |()| ())
}

fn visits(kit: &Kit<Doors>, name: &str) -> u32 {
    let (state, mut bot) =
        (GameState::new(Doors(0), Dice::new(0)), kit.build(name, &(), 0, Seat(0)).unwrap());
    bot.weigh(&Sight::of(&state, Seat(0))).iter().filter_map(|it| it.visits).sum()
}

#[test]
fn it_plays_the_odds_of_its_view_and_not_the_secret() {
    let state = GameState::new(Doors(0), Dice::new(0));
    let (sight, bot) =
        (Sight::of(&state, Seat(0)), || kit().build("mcts", &(), 0, Seat(0)).unwrap());
    assert_eq!(bot().think(&sight), Decision::play(1));
    let weights = bot().weigh(&sight);
    assert!(
        weights.iter().all(|it| it.score.abs_diff([2500, 7500][it.play as usize]) < 500),
        "{weights:?}"
    );
    assert_eq!(weights, bot().weigh(&sight));
}

#[test]
fn a_budget_is_of_iterations_or_of_time() {
    static MILLIS: AtomicU64 = AtomicU64::new(0);
    let uptime = || Duration::from_millis(MILLIS.fetch_add(1, Ordering::Relaxed));
    let timed = kit().with_means(Means { uptime: Some(uptime), ..Means::NONE });
    assert_eq!(
        [visits(&kit(), "mcts"), visits(&kit(), "MCTS:60"), visits(&timed, "mcts:25ms")],
        [1000, 60, 50]
    );
    for name in ["mcts:0", "mcts:lots", "mcts:25ms", "mcts:99999999999"] {
        assert!(kit().cast(&(), &[name]).is_err(), "{name}");
    }
}

/// Move 0 wins with a roll of a die, five times in six. Move 1 leaves the rival a last move, which loses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Gamble(Seat);

impl Game for Gamble {
    const NAME: &str = "gamble";
    type Setup = ();
    type Move = u32;
    type View = Self;
    type Event = ();

    fn start((): &(), _: &mut Context<Self>) -> Self {
        Self(Seat(0))
    }
    fn awaited(&self) -> Seats {
        self.0.into()
    }
    fn candidates(&self, _: Seat) -> impl Iterator<Item = u32> {
        0..2
    }
    fn check(&self, _: Seat, _: &u32) -> Result<(), Rejection> {
        Ok(())
    }
    fn apply(&mut self, seat: Seat, &play: &u32, cx: &mut Context<Self>) {
        self.0 = Seat(1);
        if seat == Seat(1) {
            cx.end(Outcome::win(Seat(0)));
        } else if play == 0 {
            let winner = Seat(cx.dice().chance(1, 6).into());
            cx.end(Outcome::win(winner));
        }
    }
}

#[test]
fn a_lucky_roll_is_no_proof_and_a_line_without_dice_is() {
    let kit = Kit::<Gamble>::new("Gamble", "").with_mcts(1000, |()| ());
    let state = GameState::<Gamble>::start(&(), 0).state;
    for seed in 0..20 {
        let mut search = kit.adviser(&(), seed, Seat(0)).unwrap();
        let findings = search.study(&Sight::of(&state, Seat(0)), search.budget());
        let proofs: Vec<_> =
            findings.iter().map(|it| (it.play, it.proof.map(|it| it.moves))).collect();
        assert_eq!(proofs, [(1, Some(1)), (0, None)], "seed {seed}");
    }
}
