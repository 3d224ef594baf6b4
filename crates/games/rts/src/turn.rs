//! One turn: standing orders, attacks, gathers and drops, moves, builds, and the end of the match.

mod combat;
mod hauling;

use std::cmp::Reverse;

use turnback_core::{Context, Outcome, Seat, Seats};

use crate::pawn::Scratch;
use crate::{Books, Command, Event, Rts, Side, Task, UnitId, Why};

/// A side's books are kept about so many times in a match.
const BOOK_ENTRIES: u32 = 60;

/// A command that was accepted for this turn.
struct Booked {
    seat: Seat,
    command: Command,
    is_the_players: bool,
}

impl Booked {
    /// Tells the player if a command of its own has fizzled.
    fn report(&self, verdict: Result<(), Why>, cx: &mut Context<Rts>) {
        if let (Err(why), true) = (verdict, self.is_the_players) {
            cx.confide(self.seat, Event::Ignored(self.seat, self.command.clone(), why));
        }
    }
}

impl Rts {
    pub(crate) fn play_turn(&mut self, cx: &mut Context<Self>) {
        self.follow_orders(cx);
        self.turn += 1;
        self.touched.clear();
        self.blows.clear();
        let mut booked = Vec::new();
        for side in &mut self.sides {
            let seat = side.seat;
            booked.extend(side.accepted.drain(..).map(|(command, is_the_players)| Booked {
                seat,
                command,
                is_the_players,
            }));
            side.given = 0;
        }

        let dead = self.fight(&booked, cx);
        self.gather(&booked, cx);
        self.drop_loads(&booked, cx);
        self.spill(&dead);
        self.begin_tasks(&booked);
        self.finish_moves();
        self.finish_builds(cx);

        let has_a_base_fallen = self.sides.iter().any(|side| !self.stands(side));
        self.is_over = self.turn == self.turns || has_a_base_fallen && self.rules.ends_with_base;
        if self.is_over {
            cx.end(self.outcome());
        } else {
            self.look_out(cx);
        }
        if self.is_over || self.turn.is_multiple_of(self.turns.div_ceil(BOOK_ENTRIES)) {
            self.keep_books();
        }
    }

    /// Each unit that can act, or that has new orders, turns its orders into commands.
    fn follow_orders(&mut self, cx: &mut Context<Self>) {
        let mut scratch = Scratch::default();
        for index in 0..self.units.len() {
            let unit = &self.units[index];
            if unit.orders().is_empty() || unit.task != Task::Idle && !unit.mind.has_news {
                continue;
            }
            let id = unit.id;
            let seat = unit.seat;
            for order in
                self.with_pawn(id, &mut scratch, cx.dice(), |agenda, pawn| pawn.obey(agenda))
            {
                cx.confide(seat, Event::GaveUp(id, order));
            }
            for command in scratch.commands.drain(..) {
                self.admit(seat, &command, false, cx).ok();
            }
        }
    }

    fn begin_tasks(&mut self, booked: &[Booked]) {
        let last_turn = self.turn - 1;
        for Booked { seat, command, .. } in booked {
            let side = &mut self.sides[seat.index()];
            let (id, task) = match *command {
                Command::Move(id, toward) => (
                    id,
                    Task::Moving {
                        toward,
                        until: last_turn + self.units[id.index()].kind.stats().step_turns,
                    },
                ),
                Command::Create(kind) => {
                    side.bank = side.bank.saturating_sub(if self.rules.pays_first {
                        kind.stats().cost
                    } else {
                        0
                    });
                    (
                        side.base,
                        Task::Building { kind, until: last_turn + kind.stats().build_turns },
                    )
                }
                _ => continue,
            };
            let unit = &mut self.units[id.index()];
            if unit.is_alive() {
                unit.task = task;
                unit.changed_at = self.turn;
            }
        }
    }

    fn finish_moves(&mut self) {
        for index in 0..self.units.len() {
            let unit = &mut self.units[index];
            unit.booked = 0;
            let Task::Moving { until, .. } = unit.task else { continue };
            unit.changed_at = self.turn;
            if until == self.turn {
                self.touched.extend([unit.cell, unit.next_cell()]);
                unit.cell = unit.next_cell();
                unit.task = Task::Idle;
                let id = unit.id;
                self.bank_load(id);
            }
        }
    }

    fn finish_builds(&mut self, cx: &mut Context<Self>) {
        for index in 0..self.sides.len() {
            let side = &mut self.sides[index];
            let seat = side.seat;
            let home = side.home;
            let base = &mut self.units[side.base.index()];
            let Task::Building { kind, until } = base.task else { continue };
            if until > self.turn {
                continue;
            }
            base.task = Task::Idle;
            base.changed_at = self.turn;
            if let Some(rest) =
                side.bank.checked_sub(if self.rules.pays_first { 0 } else { kind.stats().cost })
            {
                side.bank = rest;
                let id = self.spawn(seat, kind, home);
                cx.confide(seat, Event::Built(id));
                self.rally(id, cx);
            } else {
                cx.confide(seat, Event::Ignored(seat, Command::Create(kind), Why::TooDear));
            }
        }
    }

    /// Each side looks, and is told if it has found the other's base.
    fn look_out(&mut self, cx: &mut Context<Self>) {
        let seekers: Seats =
            self.sides.iter().filter(|side| side.rival_base.is_none()).map(|it| it.seat).collect();
        self.look();
        for side in self.sides.iter().filter(|side| seekers.contains(side.seat)) {
            if let Some((_, cell)) = side.rival_base {
                cx.confide(side.seat, Event::Found(side.seat, cell));
            }
        }
    }

    fn stands(&self, side: &Side) -> bool {
        self.units[side.base.index()].is_alive()
    }

    /// Of the sides whose base stands, the richer wins.
    fn outcome(&self) -> Outcome {
        let merit = |side: &Side| {
            let tie_break = if self.rules.explorer_wins_ties {
                (side.explored.count(), Reverse(0))
            } else {
                (0, Reverse(side.seat.0))
            };
            (side.bank, tie_break)
        };
        let standing = self.sides.iter().filter(|side| self.stands(side));
        let best = standing.clone().map(merit).max();
        let leaders: Seats =
            standing.filter(|side| Some(merit(side)) == best).map(|side| side.seat).collect();
        if leaders.len() == 1 { Outcome::win(leaders) } else { Outcome::DRAW }
    }

    pub(crate) fn keep_books(&mut self) {
        for side in &mut self.sides {
            side.history.push(Books {
                turn: self.turn,
                bank: side.bank,
                earned: side.tally.earned,
            });
        }
    }

    /// A worker that is near enough to a base that stands puts its load in the bank.
    fn bank_load(&mut self, id: UnitId) {
        let unit = &self.units[id.index()];
        let side = &self.sides[unit.seat.index()];
        if unit.load > 0
            && unit.cell.square_distance(side.home) <= self.rules.bank_radius()
            && self.stands(side)
        {
            let side = &mut self.sides[unit.seat.index()];
            let load = std::mem::take(&mut self.units[id.index()].load);
            side.bank += load;
            side.tally.earned += load;
            self.units[side.base.index()].changed_at = self.turn;
        }
    }
}
