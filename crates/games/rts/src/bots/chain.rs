//! A chain of workers who stand two tiles apart and pass loads along by dropping them. It moves
//! five crystal a turn over any distance, where a worker on foot may take a hundred turns over ten.

use turnback_grid::{Cell, Flood};

use crate::{Kind, Order, Pile, RtsView, UnitId};

/// A load of ten, in one turn to gather and one to drop.
const CRYSTAL_PER_TURN: u32 = 5;
/// How many it takes on foot to keep up with a chain that ends two tiles from the base.
const PORTERS: u32 = 4;

pub(super) struct Chain {
    /// The nearest to the base first.
    pub(super) links: Vec<Link>,
    /// If it is not done by this turn, something is in its way.
    pub(super) deadline: u32,
}

pub(super) struct Link {
    pub(super) post: Cell,
    pub(super) from: Cell,
    pub(super) to: Option<Cell>,
    pub(super) worker: Option<UnitId>,
}

/// What a chain to a pile would take and give.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub(super) pile: Cell,
    beside: Cell,
    pub(super) workers: u32,
    pub(super) crystal: u32,
    pub(super) turns: u32,
}

impl Link {
    pub(super) fn order(&self) -> Option<Order> {
        Some(Order::Relay {
            post: self.post,
            from: self.post.side_of(self.from)?,
            to: self.to.and_then(|to| self.post.side_of(to)),
        })
    }
}

impl Prospect {
    /// `beside` is the tile next to the pile that is fewest `steps` from the base.
    pub(super) fn of(view: &RtsView, pile: &Pile, beside: Cell, steps: u32) -> Self {
        let walk = steps * Kind::Worker.stats().step_turns;
        let crystal = pile
            .total
            .min(CRYSTAL_PER_TURN * (view.turns - view.turn).saturating_sub(walk + steps));
        // Every post is on a tile of one colour, as on a chessboard, and the base may be of the other.
        let falls_short = !view.rules.banks_beside_base && steps % 2 == 1;
        let workers = steps / 2 + if falls_short { PORTERS } else { 1 };
        Self {
            pile: pile.cell,
            beside,
            workers,
            crystal,
            turns: walk + steps + crystal / CRYSTAL_PER_TURN,
        }
    }

    /// Crystal for a worker in a thousand turns.
    pub(super) fn rate(&self) -> u32 {
        1000 * self.crystal / (self.workers * self.turns).max(1)
    }

    /// `from_home` is filled from the base.
    pub(super) fn chain(&self, view: &RtsView, from_home: &Flood) -> Chain {
        let home = from_home.reached()[0];
        let way: Vec<_> = [self.pile]
            .into_iter()
            .chain(from_home.way_back_from(self.beside))
            .chain([home])
            .collect();
        let mut links = Vec::new();
        for (place, &[from, post]) in way.as_chunks().0.iter().enumerate() {
            let banks = post.square_distance(home) <= view.rules.bank_radius();
            let to = way.get(2 * place + 2).copied().filter(|_| !banks);
            if to != Some(home) {
                links.insert(0, Link { post, from, to, worker: None });
            }
            if banks {
                break;
            }
        }
        Chain { links, deadline: view.turn + 2 * self.turns + 100 }
    }
}

impl Chain {
    /// The tiles that it stands on and drops on.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.links.iter().flat_map(|link| [link.post, link.from])
    }

    /// Lets go of the links at the far end that have nothing left to pass on.
    pub(super) fn shorten(&mut self, view: &RtsView) {
        let is_spent = |link: &mut Link| {
            let has_load = link
                .worker
                .and_then(|id| view.unit(id))
                .is_some_and(|worker| worker.load > 0 && worker.cell == link.post);
            view.turn > self.deadline || view.pile_at(link.from).is_none() && !has_load
        };
        while self.links.pop_if(is_spent).is_some() {}
    }
}
