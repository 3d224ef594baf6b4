//! What a bot that learns is told of a table: what each role has, as that bears on one role.

use std::hash::Hasher;

use turnback_ai::learning::{Features, Manner, Names, Yardstick};
use turnback_core::{GameState, Seat};

use crate::{Bang, BangSetup, Kind, KindId, Move, Topic, Zone};

/// Life up to this has a feature for each amount, as the last ones count most.
const LIVES: usize = 6;

/// The features of one player, for a seat of some role.
struct Holdings {
    /// By life, from 0.
    lives: Vec<u32>,
    hand: u32,
    has_the_turn: u32,
    /// By kind: a character, or a card in play.
    kinds: Vec<u32>,
}

/// The features for a seat of one role.
struct Outlook {
    role: KindId,
    /// By how many are in the game.
    survivors: Vec<u32>,
    /// By kind.
    in_hand: Vec<u32>,
    own: Holdings,
    /// By the other player's role, in the order of the outlooks.
    others: Vec<Holdings>,
    /// For each of those, by how many of them are in the game.
    counts: Vec<Vec<u32>>,
}

pub(crate) struct Standings {
    names: Names,
    outlooks: Vec<Outlook>,
}

impl Standings {
    pub(crate) fn new(setup: &BangSetup) -> Self {
        let legend = &setup.catalog().legend;
        let mut roles = legend.deal.clone();
        roles.sort_unstable();
        roles.dedup();
        let mut names = Names::default();
        let mut outlook = |&role: &KindId| {
            let mut place =
                |name: String| names.place(format!("as {}: {name}", legend.kind(role).name));
            let mut holdings = |whose: &str| Holdings {
                lives: (0..=LIVES).map(|life| place(format!("{whose} at life {life}"))).collect(),
                hand: place(format!("{whose} cards in hand")),
                has_the_turn: place(format!("{whose} to play")),
                kinds: legend
                    .kinds
                    .iter()
                    .map(|kind| place(format!("{whose} with {}", kind.name)))
                    .collect(),
            };
            let own = holdings("oneself");
            let others = roles.iter().map(|&other| holdings(&legend.kind(other).name)).collect();
            let mut counts = |whom: &str| {
                (0..=legend.deal.len()).map(|it| place(format!("{it} of {whom} left"))).collect()
            };
            let survivors = counts("all");
            let counts = roles.iter().map(|&other| counts(&legend.kind(other).name)).collect();
            let held = |kind: &Kind| place(format!("holding {}", kind.name));
            Outlook {
                role,
                survivors,
                in_hand: legend.kinds.iter().map(held).collect(),
                own,
                others,
                counts,
            }
        };
        let outlooks = roles.iter().map(&mut outlook).collect();
        Self { names, outlooks }
    }

    fn place(&self, role: KindId) -> Option<usize> {
        self.outlooks.iter().position(|outlook| outlook.role == role)
    }
}

impl Holdings {
    fn add(&self, world: &Bang, seat: Seat, features: &mut Features) {
        let board = &world.board;
        let player = board.player(seat);
        let in_play =
            board.pile(Zone::Table(seat)).iter().map(|&card| world.referee().face(card).kind);
        features
            .extend(in_play.chain([player.character]).map(|kind| (self.kinds[kind.index()], 1)));
        let lives = &self.lives[..=player.life.clamp(0, LIVES as i32) as usize];
        features.extend(lives.iter().map(|&life| (life, 1)));
        features.push((self.hand, board.pile(Zone::Hand(seat)).len() as i32));
        features.push((self.has_the_turn, (board.turn.seat == seat).into()));
    }
}

impl Yardstick<Bang> for Standings {
    fn names(&self) -> Vec<String> {
        self.names.list()
    }

    fn edition(&self) -> u32 {
        let mut hasher = fnv::FnvHasher::default();
        self.names().iter().for_each(|name| hasher.write(name.as_bytes()));
        hasher.finish() as u32
    }

    fn manner(&self) -> Manner {
        Manner::Teams
    }

    fn measure(&self, state: &GameState<Bang>, seat: Seat, features: &mut Features) {
        let world = state.world();
        let board = &world.board;
        let Some(place) = self.place(board.player(seat).role) else { return };
        let outlook = &self.outlooks[place];
        features.push((outlook.survivors[board.in_game.len()], 1));
        for (role, counts) in self.outlooks.iter().map(|it| it.role).zip(&outlook.counts) {
            features.push((
                counts[board.in_game.iter().filter(|&it| board.player(it).role == role).count()],
                1,
            ));
        }
        for other in board.in_game.iter() {
            let of_role = self.place(board.player(other).role).map(|place| &outlook.others[place]);
            let holdings = if other == seat { Some(&outlook.own) } else { of_role };
            if let Some(holdings) = holdings {
                holdings.add(world, other, features);
            }
        }
        let hand = board.pile(Zone::Hand(seat)).iter();
        features.extend(
            hand.map(|&card| (outlook.in_hand[world.referee().face(card).kind.index()], 1)),
        );
    }

    /// How many are out.
    fn age(&self, world: &Bang) -> u32 {
        (world.board.players.len() - world.board.in_game.len()) as u32
    }

    fn is_settled(&self, world: &Bang, _: Seat) -> bool {
        world.queue.question.is_none_or(|question| question.topic == Topic::Turn)
    }

    fn pass(&self) -> Option<Move> {
        Some(Move::Pass)
    }
}
