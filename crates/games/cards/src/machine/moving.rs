//! Cards that move together, and the events that they then raise.

use smallvec::SmallVec;

use super::Machine;
use crate::event::{Happened, Names};
use crate::frame::Role;
use crate::ids::{CardId, PileId, Slot};
use crate::item::{Item, Value};
use crate::program::{End, Expr, GONE, MOVE, SHIFT, Visibility, Zones};
use crate::read::{Hearers, Scope};
use crate::table::Ghost;
use crate::viewers::Viewers;

/// A card that is about to move.
#[derive(Clone, Copy)]
struct Passage {
    card: CardId,
    origin: PileId,
    destination: PileId,
}

type Cargo = SmallVec<[Passage; 8]>;
pub(super) type CardList = SmallVec<[CardId; 16]>;

/// The variables of the routine [`SHIFT`]: the cargo as a flat list, and whether it goes on top.
const BOARDED: Slot = Slot(0);
const IS_TO_TOP: Slot = Slot(1);

impl Passage {
    /// The parameters of the verb `move`. A place outside all zones is none.
    fn parameters(self) -> [Value; 3] {
        let zone = |pile: PileId| Item::from((pile > GONE).then_some(Item::Zone(pile))).listed();
        [Item::Card(self.card).listed(), zone(self.origin), zone(self.destination)]
    }
}

impl Machine<'_, '_> {
    pub(super) fn move_cards(&mut self, cards: &Expr, to: &Expr, end: End) {
        let cargo = self.cargo(cards, to);
        let verb = &self.program[MOVE];
        if !self.program.is_heard(verb.instead) && !self.program.is_heard(verb.before) {
            return self.shift(&cargo, end);
        }
        // Each card runs the gauntlet in a frame of its own, and those that get through move together.
        let me = self.frame().me;
        self.open(SHIFT, [Value::new(), Item::from(end == End::Top).listed()]);
        self.running = self.table.frames.len() - 1;
        for passage in cargo.iter().rev() {
            let route = [Item::Zone(passage.origin), Item::Zone(passage.destination)];
            self.open_verb(
                MOVE,
                me,
                passage.parameters().into_iter().chain([Value::from_slice(&route)]),
            );
        }
    }

    fn cargo(&self, cards: &Expr, to: &Expr) -> Cargo {
        self.read(|reader, scope| {
            let cards = reader.value(cards, scope);
            let mut is_listed = SmallVec::<[bool; 64]>::new();
            is_listed.resize(if cards.len() > 1 { self.table.cards.len() } else { 0 }, false);
            let mut cargo = Cargo::new();
            for card in cards.iter().filter_map(|item| item.card()) {
                let is_new =
                    is_listed.get_mut(card.index()).is_none_or(|it| !std::mem::replace(it, true));
                let origin = self.table[card].pile;
                let destination = reader.one(to, &Scope { it: card.into(), ..*scope }).pile();
                if let Some(destination) = destination.filter(|_| is_new && origin != GONE) {
                    cargo.push(Passage { card, origin, destination });
                }
            }
            cargo
        })
    }

    /// A card has got past all that comes before its move.
    pub(super) fn board(&mut self) {
        let frame = self.frame();
        let locals = &self.table.locals[frame.base as usize..];
        let passage: Value = locals[1].iter().chain(&locals[4]).copied().collect();
        let boarded = self.table.frames[frame.parent as usize].base as usize + BOARDED.index();
        self.table.locals[boarded].extend(passage);
    }

    pub(super) fn shift_boarded(&mut self) {
        let end = if self.local(IS_TO_TOP)[0].is_yes() { End::Top } else { End::Bottom };
        let boarded = std::mem::take(self.local(BOARDED));
        let passage = |items: &[Item]| {
            Some(Passage {
                card: items[0].card()?,
                origin: items[1].pile()?,
                destination: items[2].pile()?,
            })
        };
        let is_still_there = |it: &Passage| self.table[it.card].pile == it.origin;
        let cargo: Cargo = boarded.chunks(3).filter_map(passage).filter(is_still_there).collect();
        self.shift(&cargo, end);
    }

    /// Moves cards together, and then has each raise its event.
    fn shift(&mut self, cargo: &[Passage], end: End) {
        let is_heard = self.may_be_heard_moving(cargo);
        let (leavers, ghosts) = if is_heard { self.last_look(cargo) } else { Default::default() };
        let mut causes = SmallVec::<[u32; 8]>::new();
        let mut cards = CardList::new();
        for run in cargo.chunk_by(|a, b| (a.origin, a.destination) == (b.origin, b.destination)) {
            cards.clear();
            for passage in run {
                cards.push(passage.card);
            }
            let event = self.carry(&cards, run[0].origin, run[0].destination, end);
            if is_heard {
                causes.resize(causes.len() + run.len(), event);
            }
        }
        if is_heard {
            self.raise_moves(cargo, &causes, leavers, ghosts);
        }
    }

    /// Whether any ability might come after a move. For most moves none does.
    fn may_be_heard_moving(&self, cargo: &[Passage]) -> bool {
        let reader = self.reader();
        let after = self.program[MOVE].after;
        let hook = &self.program[after];
        hook.is_heard
            && (hook.has_bluffs
                || reader.may_be_heard(after)
                || cargo.iter().any(|it| reader.may_hear(it.card, after)))
    }

    /// The abilities that cards will no longer have once they have moved, and how they last were.
    fn last_look(&self, cargo: &[Passage]) -> (Hearers, Vec<Ghost>) {
        let reader = self.reader();
        let after = self.program[MOVE].after;
        let mut leavers = Hearers::new();
        let mut ghosts = Vec::new();
        for &Passage { card, origin, destination } in cargo {
            let (origin, destination) = (&self.program[origin], &self.program[destination]);
            if reader.may_hear(card, after) {
                let mut theirs = Hearers::new();
                reader.add_abilities(&mut theirs, card, after, Zones::only(origin.zone));
                theirs.retain(|it| !self.program[it.ability].zones.has(destination.zone));
                leavers.extend(theirs);
            }
            if origin.is_live && origin.sight == Visibility::Open && !destination.is_live {
                let read = |&it| (it, reader.property_value(it, card.into(), &Scope::default()));
                let values = self.program.changeable.iter().map(read).collect();
                ghosts.push(Ghost { card: card.into(), holder: self.table[card].holder, values });
            }
        }
        (leavers, ghosts)
    }

    fn raise_moves(
        &mut self,
        cargo: &[Passage],
        causes: &[u32],
        leavers: Hearers,
        ghosts: Vec<Ghost>,
    ) {
        let frames = self.table.frames.len();
        let earlier_ghosts = self.table.ghosts.len();
        self.table.ghosts.extend(ghosts);
        let after = self.program[MOVE].after;
        let mut hearers = self.reader().hearers(after);
        hearers.extend(leavers);

        hearers.sort_by_key(|hearer| hearer.since);
        let mut triggers = Vec::new();
        for (passage, &cause) in cargo.iter().zip(causes) {
            let [moved, origin, destination] = passage.parameters();
            let arguments = [Item::from(self.me()).listed(), moved, origin, destination];
            let responders = self.reader().responders(after, &hearers, &arguments, true);
            triggers.extend(responders.into_iter().map(|it| (it, arguments.clone(), cause)));
        }
        for (responder, arguments, cause) in triggers.into_iter().rev() {
            let frame = self.set_off(responder, &arguments, Role::Trigger);
            (frame.cause, frame.within.is_recalling) = (Some(cause), true);
        }
        // Ghosts that nothing will read would tell that some unseen card was listening.
        if self.table.frames.len() == frames {
            self.table.ghosts.truncate(earlier_ghosts);
        }
    }

    /// Forgets how cards last were, once nothing can ask.
    pub(super) fn lay_ghosts(&mut self) {
        let table = &mut *self.table;
        let blocks = table.pending.iter().flat_map(|it| &it.blocks).chain(&table.resolving);
        if !table.ghosts.is_empty()
            && !table.frames.iter().any(|frame| frame.within.is_recalling)
            && !blocks.into_iter().any(|block| block.is_recalling)
        {
            table.ghosts.clear();
        }
    }

    /// Takes cards from one pile to another, and gives the number of the event.
    fn carry(&mut self, cards: &[CardId], origin: PileId, destination: PileId, end: End) -> u32 {
        let (from, to) = (&self.program[origin], &self.program[destination]);
        let followed = self.table.follow(self.program, cards, origin, destination);
        if followed.is_news {
            self.cx.reveal();
        }
        for &card in cards.iter().rev() {
            let depth = self.table[origin].take_out(card);
            self.meter.spend(1 + depth / 16);
        }
        self.table[destination].put(cards, end);
        if to.sight == Visibility::Private && (followed.stays_blurred || end == End::Bottom) {
            self.table[destination].blur();
        }
        let is_renewed =
            origin != destination && !(from.is_live && to.is_live && to.sight == Visibility::Open);
        let holder = to.seat.or(self.frame().me);
        for &card in cards {
            let since = if to.sight == Visibility::Open { self.table.tick() } else { 0 };
            let moved = &mut self.table[card];
            (moved.pile, moved.hidden_from, moved.since) = (destination, to.hidden_from, since);
            if origin != destination {
                moved.holder = holder;
            }
            if is_renewed {
                self.renew(card);
            }
        }
        let unsure =
            if to.sight == Visibility::Open { Viewers::NONE } else { self.table.unsure_of(cards) };
        let is_order_secret = followed.stays_blurred && !to.hidden_from.but(unsure).is_empty();
        let (from, to) = (self.program.place(origin), self.program.place(destination));
        let count = cards.len() as u16;
        let cards = self.names(cards, is_order_secret);
        self.tell(Happened::Moved { from, to, count, cards }, unsure)
    }

    /// The order of the cards in a hand is nobody else's business.
    pub(super) fn names(&self, cards: &[CardId], is_order_secret: bool) -> Names {
        let mut names = Names::with_capacity(cards.len());
        for &card in cards {
            names.push(self.reader().card_name(card));
        }
        if is_order_secret {
            names.sort_unstable();
        }
        names
    }

    /// A card that changes zone is new.
    fn renew(&mut self, card: CardId) {
        let table = &mut *self.table;
        let renewed = &mut table[card];
        renewed.marks.clear();
        renewed.identity.face = renewed.printed.take().unwrap_or(renewed.identity.face);
        let lose = |value: &mut Value| value.retain(|item| *item != card.into());
        table.ghosts.retain(|ghost| ghost.card != card.into());
        self.meter.spend(table.lasting.len() + table.pending.len());
        table.lasting.retain_mut(|lasting| {
            lasting.locals.iter_mut().for_each(lose);
            !lasting.is_spent(self.program)
        });
        for block in table.pending.iter_mut().flat_map(|entry| &mut entry.blocks) {
            let targets = &self.program[block.routine].targets;
            for target in targets {
                lose(&mut block.locals[target.slot.index()]);
            }
        }
    }
}
