//! Commands that the match has not had yet: those given in a pause, and builds that wait their turn.

use std::collections::VecDeque;

use turnback_grid::Cell;
use turnback_rts::{Command, Errand, Kind, Order, RtsView, Side, Task, Unit, UnitId};

const MAX_BUILDS: usize = 9;

#[derive(Default)]
pub struct Outbox {
    commands: Vec<Command>,
    builds: VecDeque<Kind>,
    /// The turn that was last shown, and whether play was live then.
    turn: u32,
    was_live: bool,
    /// How many commands have gone in that turn, and whether a build has.
    sent: usize,
    has_built: bool,
}

fn addressee(command: &Command) -> Option<UnitId> {
    if let Command::Direct(id, ..) | Command::Halt(id) = command { Some(*id) } else { None }
}

impl Outbox {
    /// What waits was meant for one moment, so a jump in time drops it.
    pub fn follow(&mut self, view: &RtsView, is_live: bool) {
        if view.turn != self.turn {
            if view.turn < self.turn || view.is_over || !is_live && !self.was_live {
                *self = Self::default();
            }
            self.turn = view.turn;
            self.sent = 0;
            self.has_built = false;
        }
        self.was_live = is_live;
    }

    /// As much as this turn has room for.
    pub fn take(&mut self, view: &RtsView, side: &Side) -> Vec<Command> {
        let is_free =
            !self.has_built && view.unit(side.base).is_some_and(|it| it.task == Task::Idle);
        if let Some(kind) = self.builds.pop_front_if(|it| is_free && it.stats().cost <= side.bank) {
            // Without a rally point a new unit would stay on the base, and never fight.
            if self.rally(side).is_none() {
                self.set_rally(side.home);
            }
            self.commands.push(Command::Create(kind));
            self.has_built = true;
        }
        let count = self.commands.len().min(Command::MAX_PER_TURN - self.sent);
        self.sent += count;
        self.commands.drain(..count).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.commands.is_empty() && self.builds.is_empty()
    }

    pub fn has_orders_for(&self, unit: &Unit) -> bool {
        self.commands.iter().any(|command| addressee(command) == Some(unit.id))
    }

    /// A unit's orders and their priorities, as they will be once it has heard those that wait.
    fn agenda<'a>(&'a self, unit: &'a Unit) -> Vec<(i32, &'a Order)> {
        let mut agenda: Vec<_> =
            unit.orders().iter().map(|it| (it.priority, &it.directive)).collect();
        for command in self.commands.iter().filter(|it| addressee(it) == Some(unit.id)) {
            match command {
                Command::Direct(_, priority, order) => agenda.push((*priority, order)),
                _ => agenda.clear(),
            }
        }
        agenda
    }

    /// The same, less the guard that it keeps when it has nothing else to do.
    pub fn work<'a>(&'a self, unit: &'a Unit) -> impl Iterator<Item = (i32, &'a Order)> {
        self.agenda(unit).into_iter().filter(|&(priority, _)| priority > Errand::GUARD_PRIORITY)
    }

    /// Whether a unit has no work, and no enemy to face.
    pub fn is_idle(&self, unit: &Unit) -> bool {
        unit.kind != Kind::Base && unit.faces().is_none() && self.work(unit).next().is_none()
    }

    /// An errand in place of a unit's orders, or if it `waits` behind them.
    pub fn assign(&mut self, unit: &Unit, errand: Errand, waits: bool) {
        let last = self.work(unit).map(|(priority, _)| priority).min().filter(|_| waits);
        if last.is_none() {
            self.halt(unit);
        }
        let priority = last.map_or(Errand::PRIORITY, |it| (it - 1).max(Errand::GUARD_PRIORITY + 1));
        self.commands.extend([
            Command::Direct(unit.id, priority, errand.order),
            Command::Direct(unit.id, Errand::GUARD_PRIORITY, errand.guard),
        ]);
    }

    /// Has a unit drop its work, and guard the tile that it is on.
    pub fn stop(&mut self, unit: &Unit) {
        self.halt(unit);
        let guard = Errand::guard(unit.kind, unit.next_cell());
        self.commands.push(Command::Direct(unit.id, Errand::GUARD_PRIORITY, guard));
    }

    fn halt(&mut self, unit: &Unit) {
        self.commands.retain(|command| addressee(command) != Some(unit.id));
        self.commands.push(Command::Halt(unit.id));
    }

    pub fn rally(&self, side: &Side) -> Option<Cell> {
        let point = |it: &Command| if let Command::Rally(point) = it { *point } else { None };
        self.commands.iter().find_map(point).or(side.rally)
    }

    pub fn set_rally(&mut self, point: Cell) {
        self.commands.retain(|command| !matches!(command, Command::Rally(_)));
        self.commands.push(Command::Rally(Some(point)));
    }

    pub fn queued(&self, kind: Kind) -> usize {
        self.builds.iter().filter(|&&queued| queued == kind).count()
    }

    /// Whether the bank can pay for one more, after those that are queued.
    pub fn can_build(&self, kind: Kind, side: &Side) -> bool {
        let cost: u32 = self.builds.iter().chain([&kind]).map(|it| it.stats().cost).sum();
        cost <= side.bank && self.builds.len() < MAX_BUILDS
    }

    pub fn build(&mut self, kind: Kind) {
        self.builds.push_back(kind);
    }

    /// Takes the last of a kind out of the queue.
    pub fn cancel(&mut self, kind: Kind) {
        if let Some(place) = self.builds.iter().rposition(|&queued| queued == kind) {
            self.builds.remove(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use turnback_core::{GameState, Seat, Setup, Viewer};
    use turnback_rts::{Rts, RtsSetup};

    use super::*;

    fn view_at(turn: u32) -> RtsView {
        let setup = RtsSetup::from_choices(&[("workers", "100")], &|_: &str| Ok(String::new()));
        let mut view =
            GameState::<Rts>::start(&setup.unwrap(), 1).state.view(Viewer::Seat(Seat(0)));
        view.turn = turn;
        view
    }

    fn errand(x: i16) -> Errand {
        Errand::new(Kind::Worker, Order::move_to(Cell::new(x, 0), 0), Cell::new(x, 0))
    }

    fn take(outbox: &mut Outbox, view: &RtsView) -> Vec<Command> {
        outbox.follow(view, true);
        outbox.take(view, &view.sides[0])
    }

    #[test]
    fn orders_in_a_pause_replace_each_other_or_queue_up() {
        let view = view_at(0);
        let mut outbox = Outbox::default();
        let worker = &view.units[1];
        for (x, waits) in [(1, false), (2, false), (3, true)] {
            outbox.assign(worker, errand(x), waits);
        }
        let work: Vec<_> = outbox.work(worker).map(|(it, order)| (it, order.clone())).collect();
        assert_eq!(work, [(50, errand(2).order), (49, errand(3).order)]);
        assert!(!outbox.is_idle(worker));
        outbox.stop(worker);
        assert!(outbox.is_idle(worker));
        assert_eq!(take(&mut outbox, &view).len(), 2);
    }

    #[test]
    fn what_waits_outlasts_a_pause_but_not_a_jump_in_time() {
        for (frames, is_kept) in [
            (&[(5, false), (6, true)][..], true),
            (&[(5, true), (6, false)], true),
            (&[(4, false), (5, false)], false),
            (&[(9, false)], false),
            (&[(4, true)], false),
        ] {
            let mut outbox = Outbox::default();
            outbox.follow(&view_at(5), false);
            outbox.build(Kind::Tank);
            for &(turn, is_live) in frames {
                outbox.follow(&view_at(turn), is_live);
            }
            assert_eq!(!outbox.is_empty(), is_kept, "{frames:?}");
        }
    }

    #[test]
    fn more_commands_than_a_turn_takes_go_in_the_next() {
        let view = view_at(0);
        let mut outbox = Outbox::default();
        for (worker, x) in view.units[1..].iter().flat_map(|it| (0..5).map(move |x| (it, x))) {
            outbox.assign(worker, errand(x), true);
        }
        let counts = [0, 0, 1].map(|turn| take(&mut outbox, &view_at(turn)).len());
        assert_eq!(counts, [Command::MAX_PER_TURN, 0, 100]);
    }

    #[test]
    fn builds_go_one_at_a_time_and_the_first_brings_a_rally_point() {
        let view = view_at(0);
        let mut outbox = Outbox::default();
        let side = &view.sides[0];
        while outbox.can_build(Kind::Tank, side) {
            outbox.build(Kind::Tank);
        }
        outbox.cancel(Kind::Tank);
        assert_eq!(outbox.queued(Kind::Tank), 4);
        let first = [Command::Rally(Some(side.home)), Command::Create(Kind::Tank)];
        assert_eq!(take(&mut outbox, &view), first);
        assert_eq!(take(&mut outbox, &view), []);
    }
}
