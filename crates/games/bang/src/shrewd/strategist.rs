//! Guides the search bot with what `shrewd` knows: who is likely to be who, which moves are worth a
//! look, and how people play on. Like it, this names no card.

use turnback_ai::{Decision, Guide, Sight, WIN};
use turnback_core::{Dice, GameState, Seat};

use super::Shrewd;
use super::judge::Judge;
use super::suspicion::{Regard, Roles, stances};
use super::worth::{Appraiser, CARD};
use crate::queue::Work;
use crate::{Aim, Bang, BangSetup, BangView, KindId, Move, Zone};

/// How many of a question's options are searched, and the most steps of a playout.
const WIDTH: usize = 8;
const MAX_STEPS: usize = 400;
/// What it is worth to be in the game, and to have each life, beside a [`CARD`].
const PRESENCE: i32 = 500;
const LIFE: i32 = 260;

pub(crate) struct Strategist {
    shrewd: Shrewd,
    me: Seat,
    regard: Regard,
    guesses: Vec<(i32, Roles)>,
    /// In the playout: whose turn it last was, and how often it has moved on from the searcher's seat.
    turn: Option<Seat>,
    turns: usize,
    asked_in: Seat,
}

impl Strategist {
    pub(crate) fn new(setup: &BangSetup) -> Self {
        let (regard, guesses) = Default::default();
        Self {
            shrewd: Shrewd::new(setup),
            me: Seat(0),
            regard,
            guesses,
            turn: None,
            turns: 0,
            asked_in: Seat(0),
        }
    }

    fn stances(world: &Bang, seat: Seat) -> Regard {
        let players = &world.board.players;
        let roles: Roles =
            std::array::from_fn(|it| players.get(it).map(|it| it.role).unwrap_or_default());
        stances(world.setup.catalog(), world.board.in_game, &roles[..players.len()], seat)
    }

    /// Each option after its worth to the seat that is asked. The others are taken to know who is who.
    fn rated<'a>(&'a self, world: &'a Bang) -> impl Iterator<Item = (i32, Move)> + 'a {
        let options = &world.queue.options[..];
        let judge = world.queue.question.filter(|_| options.len() > 1).map(|question| {
            let regard = if question.seat == self.me {
                self.regard
            } else {
                Self::stances(world, question.seat)
            };
            let appraiser =
                Appraiser::new(world.referee(), question.seat, regard, &self.shrewd.standing);
            let offered = world.queue.tasks.last().and_then(|task| match task.work {
                Work::Offer(_, character) => Some(character),
                _ => None,
            });
            Judge { appraiser, question, options, offered }
        });
        options.iter().map(move |&option| (judge.as_ref().map_or(0, |it| it.rate(option)), option))
    }

    /// How hard a player is to beat.
    fn strength(&self, world: &Bang, seat: Seat) -> i32 {
        let board = &world.board;
        let standing = &self.shrewd.standing;
        if !board.in_game.contains(seat) {
            return 0;
        }
        let life = board.player(seat).life.clamp(0, 20);
        let in_play = board
            .pile(Zone::Table(seat))
            .iter()
            .map(|&it| standing[world.referee().face(it).kind.index()]);
        let hand = board.pile(Zone::Hand(seat)).len().min(20) as i32;
        PRESENCE + LIFE * life + CARD * hand + in_play.sum::<i32>()
    }
}

/// Whether two moves differ only in which of two like cards they use.
fn are_alike(world: &Bang, a: Move, b: Move) -> bool {
    let kind = |card| -> KindId { world.referee().face(card).kind };
    match (a, b) {
        (Move::Act { ability, card, aim }, Move::Act { ability: other, card: with, aim: at }) => {
            (ability, card.map(kind), aim) == (other, with.map(kind), at)
        }
        (Move::Pick(Aim::Card(a)), Move::Pick(Aim::Card(b))) => {
            (kind(a), world.board.zone_of(a)) == (kind(b), world.board.zone_of(b))
        }
        _ => false,
    }
}

impl Guide<Bang> for Strategist {
    const VISITS_TO_GROW: u32 = 200;
    const CURIOSITY: u32 = WIN / 10;
    const TRUST: u32 = 30;

    fn observe(&mut self, sight: &Sight<Bang>) {
        let view = sight.view();
        self.me = sight.seat();
        self.regard = self.shrewd.catch_up(sight, &view).1;
        self.asked_in = view.turn;
        self.guesses = self.shrewd.suspicion.guesses(self.shrewd.setup.catalog(), &view);
    }

    fn imagine(&mut self, setup: &BangSetup, view: &BangView, dice: &mut Dice) -> Option<Bang> {
        let mut roll =
            dice.below(self.guesses.iter().map(|(weight, _)| *weight as u32).sum()) as i32;
        let (_, roles) = self.guesses.iter().find(|(weight, _)| {
            roll -= weight;
            roll < 0
        })?;
        let hidden = view.players.iter().zip(roles).filter(|(player, _)| player.role.is_none());
        view.imagine(setup, hidden.map(|(_, &role)| role).rev().collect(), dice)
    }

    fn choices(&mut self, state: &GameState<Bang>, seat: Seat, choices: &mut Vec<Decision<Bang>>) {
        let world = state.world();
        if seat != self.me {
            return;
        }
        if self.shrewd.has_done_enough(&world.queue.options) {
            return choices.push(Decision::play(Move::Pass));
        }
        let mut rated: Vec<_> = self.rated(world).collect();
        rated.sort_by_key(|&(worth, _)| worth);
        let mut kept: Vec<Move> = Vec::new();
        for (_, option) in rated.into_iter().rev() {
            if kept.len() < WIDTH && !kept.iter().any(|&other| are_alike(world, option, other)) {
                kept.push(option);
            }
        }
        choices.extend(kept.into_iter().map(Decision::play));
    }

    fn begin_playout(&mut self, _: &mut Dice) {
        self.turn = None;
        self.turns = 0;
    }

    fn play(&mut self, state: &GameState<Bang>, _: Seat, _: &mut Dice) -> Decision<Bang> {
        let best = self.rated(state.world()).max_by_key(|&(worth, _)| worth);
        best.map_or_else(Decision::pass, |(_, option)| Decision::play(option))
    }

    fn is_far_enough(&mut self, state: &GameState<Bang>) -> bool {
        let board = &state.world().board;
        // It stops the second time that the turn moves on from the searcher's seat.
        let after_me = board.in_game.round_from(Seat(self.me.0 + 1)).next();
        let last = self.turn.replace(board.turn.seat).unwrap_or(self.asked_in);
        self.turns += usize::from(last != board.turn.seat && Some(board.turn.seat) == after_me);
        self.turns > 1 || state.step() > MAX_STEPS
    }

    fn worth(&self, state: &GameState<Bang>, seat: Seat) -> u32 {
        if let Some(outcome) = state.outcome() {
            return WIN * u32::from(outcome.winners.contains(seat));
        }
        let world = state.world();
        let regard = Self::stances(state.world(), seat);
        // As in Lanchester's law, a side's chances go with the square of its strength.
        let mut ours = 1;
        let mut theirs = 1;
        for other in world.board.in_game.iter() {
            let weighed = regard[other.index()] * self.strength(world, other).max(1) / 100;
            *(if weighed > 0 { &mut ours } else { &mut theirs }) += i64::from(weighed.abs());
        }
        (i64::from(WIN) * ours * ours / (ours * ours + theirs * theirs)) as u32
    }
}
