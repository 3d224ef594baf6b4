//! Commands as they arrive. Each is judged by the world at the start of the turn.

use turnback_core::{Context, Seat, printable};
use turnback_grid::Cell;

use crate::unit::Mind;
use crate::{Command, Event, Flaw, Kind, Order, Rts, Task, Unit, UnitId, Why};

const MAX_ORDERS: usize = 8;
const MAX_MARKS: usize = 32;

/// A unit takes one command of each of these kinds in a turn.
#[derive(Clone, Copy)]
enum Slot {
    Move,
    Gather,
    Drop,
    Create,
    Melee,
    Shoot,
}

pub(crate) fn unless(is_fine: bool, why: Why) -> Result<(), Why> {
    if is_fine { Ok(()) } else { Err(why) }
}

impl Rts {
    /// Takes a command from a player, counts it, and explains if it is ignored.
    pub(crate) fn hear(&mut self, seat: Seat, command: &Command, cx: &mut Context<Self>) {
        let verdict = self.admit(seat, command, true, cx);
        let side = &mut self.sides[seat.index()];
        side.given += 1;
        side.tally.commands += u32::from(!matches!(
            command,
            Command::Title(_)
                | Command::Garbled(_, Flaw::NoBatch | Flaw::TooMuch | Flaw::Gone | Flaw::NoCommand)
        ));
        let Err(why) = verdict else { return };
        let is_invalid = match (command, why) {
            (_, Why::Garbled(flaw)) => {
                matches!(flaw, Flaw::BadUnit | Flaw::BadDirection | Flaw::BadValue | Flaw::BadType)
            }
            (Command::Move(..), Why::NotYours) => false,
            (Command::Move(..), Why::WrongKind) => {
                std::mem::replace(&mut side.has_pushed_base, true)
            }
            _ => true,
        };
        side.tally.invalid_commands += u32::from(is_invalid);
        // Whether the other side has a unit with some number is a secret.
        cx.confide(
            seat,
            Event::Ignored(
                seat,
                command.clone(),
                if why == Why::NotYours { Why::NoSuchUnit } else { why },
            ),
        );
    }

    /// Books a command for the coming turn, or carries it out if it takes no time.
    pub(crate) fn admit(
        &mut self,
        seat: Seat,
        command: &Command,
        is_the_players: bool,
        cx: &mut Context<Self>,
    ) -> Result<(), Why> {
        let (id, slot) = match *command {
            Command::Move(id, toward) => {
                let unit = self.own(seat, id)?;
                unless(!self.is_blocked(unit.cell.step(toward)), Why::Blocked)?;
                (self.idle(seat, id)?.id, Slot::Move)
            }
            Command::Gather(id, toward) => {
                let worker = self.idle_worker(seat, id)?;
                unless(worker.load == 0, Why::Loaded)?;
                self.pile_at(worker.cell.step(toward)).ok_or(Why::NoPile)?;
                (id, Slot::Gather)
            }
            Command::Drop(id, toward, _) => {
                let worker = self.idle_worker(seat, id)?;
                unless(worker.load > 0, Why::Unloaded)?;
                self.has_room(worker.cell.step(toward))?;
                (id, Slot::Drop)
            }
            Command::Create(kind) => {
                let side = &self.sides[seat.index()];
                unless(kind != Kind::Base, Why::Garbled(Flaw::BadType))?;
                unless(self.own(seat, side.base)?.task == Task::Idle, Why::Busy)?;
                unless(!self.rules.pays_first || side.bank >= kind.stats().cost, Why::TooDear)?;
                (side.base, Slot::Create)
            }
            Command::Melee(id, _) => (self.idle(seat, id)?.id, Slot::Melee),
            Command::Shoot(id, ..) => (self.idle(seat, id)?.id, Slot::Shoot),
            Command::Identify(id, ref name) => return self.identify(seat, id, name),
            Command::Title(ref name) => return self.identify(seat, None, name),
            Command::Direct(id, priority, ref order) => {
                return self.direct(seat, id, priority, order, cx);
            }
            Command::Halt(id) => {
                self.own(seat, id)?;
                self.units[id.index()].mind = Mind::default();
                return Ok(());
            }
            Command::Mark(ref tag, location) => {
                let marks = &mut self.sides[seat.index()].marks;
                unless(marks.len() < MAX_MARKS || marks.contains_key(tag), Why::TooMany)?;
                marks.insert(tag.clone(), location);
                return Ok(());
            }
            Command::Rally(point) => {
                unless(point.is_none_or(|cell| self.walls.spans(cell)), Why::Blocked)?;
                self.sides[seat.index()].rally = point;
                return Ok(());
            }
            Command::Garbled(_, flaw) => return Err(Why::Garbled(flaw)),
        };
        let booked = &mut self.units[id.index()].booked;
        let bit = 1 << slot as u8;
        unless(*booked & bit == 0, Why::AlreadyTold)?;
        *booked |= bit;
        self.sides[seat.index()].accepted.push((command.clone(), is_the_players));
        Ok(())
    }

    fn own(&self, seat: Seat, id: UnitId) -> Result<&Unit, Why> {
        let unit = self.units.get(id.index()).ok_or(Why::NoSuchUnit)?;
        unless(unit.seat == seat, Why::NotYours)?;
        unless(unit.is_alive(), Why::Dead)?;
        Ok(unit)
    }

    fn idle(&self, seat: Seat, id: UnitId) -> Result<&Unit, Why> {
        let unit = self.own(seat, id)?;
        unless(unit.kind != Kind::Base, Why::WrongKind)?;
        unless(unit.task == Task::Idle, Why::Busy)?;
        Ok(unit)
    }

    fn idle_worker(&self, seat: Seat, id: UnitId) -> Result<&Unit, Why> {
        Some(self.idle(seat, id)?).filter(|unit| unit.kind == Kind::Worker).ok_or(Why::WrongKind)
    }

    /// Whether something can be dropped on a tile.
    pub(crate) fn has_room(&self, cell: Cell) -> Result<(), Why> {
        unless(!self.is_walled(cell) || self.pile_at(cell).is_some(), Why::Blocked)?;
        unless(self.living_at(cell).next().is_none(), Why::Occupied)
    }

    fn identify(&mut self, seat: Seat, id: Option<UnitId>, name: &str) -> Result<(), Why> {
        let name = Some(printable(name.trim())).filter(|name| !name.is_empty()).map(Into::into);
        let Some(id) = id else {
            self.sides[seat.index()].name = name;
            return Ok(());
        };
        let owner = self
            .units
            .get(id.index())
            .filter(|_| self.rules.names_any_unit)
            .map_or(seat, |unit| unit.seat);
        let verdict =
            self.own(owner, id).and_then(|unit| unless(unit.kind != Kind::Base, Why::WrongKind));
        verdict.map_err(|why| if owner == seat { why } else { Why::NotYours })?;
        self.units[id.index()].name = name;
        Ok(())
    }

    pub(crate) fn direct(
        &mut self,
        seat: Seat,
        id: UnitId,
        priority: i32,
        order: &Order,
        cx: &mut Context<Self>,
    ) -> Result<(), Why> {
        let unit = self.own(seat, id)?;
        unless(
            unit.kind == Kind::Worker
                || unit.kind != Kind::Base
                    && !matches!(order, Order::Gather { .. } | Order::Relay { .. }),
            Why::WrongKind,
        )?;
        let mut agenda = unit.mind.agenda.clone();
        self.with_pawn(id, &mut crate::pawn::Scratch::default(), cx.dice(), |_, pawn| {
            agenda.add(priority, order.clone(), pawn);
        });
        unless(agenda.entries().len() <= MAX_ORDERS, Why::TooMany)?;
        let mind = &mut self.units[id.index()].mind;
        mind.agenda = agenda;
        mind.has_news = true;
        Ok(())
    }
}
