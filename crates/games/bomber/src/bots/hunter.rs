//! A bot that knows when each cell will burn. It picks the most rewarding calm cell, takes the
//! safest step towards it, and drops a bomb only when it has a way out.

mod urges;

use turnback_ai::directive::{Agenda, Basic, Location, Spot};
use turnback_ai::{Bot, Decision, Sight};
use turnback_core::{Dice, Ticks};
use turnback_grid::{Cell, Direction, Flood};
use urges::{Body, Urge};

use super::danger::Danger;
use super::{mate, nearest_rival, rivals};
use crate::{Bomb, Bomber, FUSE, Fighter, Flame, Move, Round, TICKS_PER_SECOND, Tile};

// What a cell is worth, in units of which a step on the way there costs `STEP_COST`.
const STEP_COST: i32 = 4;
const POWER_UP_WORTH: i32 = 70;
const DIGGING_WORTH: i32 = 24;
const BRICK_WORTH: i32 = 6;
const ATTACK_WORTH: i32 = 36;
/// More than a step costs, so that it closes in when there is nothing better to do.
const CLOSING_WORTH: i32 = 5;

/// A rival this near could cut off its way out.
const NEAR: u16 = 5;
/// How far it expects such a rival to come before dropping a bomb.
const AMBUSH_STEPS: u16 = 2;
/// A way that ends within this many steps is a dead end.
const POCKET_DEPTH: u16 = 5;
/// How long before the steel reaches a cell it starts to lose its appeal.
const STEEL_WARNING: Ticks = Ticks(12 * TICKS_PER_SECOND);
/// How long it keeps away from a cell where it arrived and found nothing to do.
const BOREDOM: Ticks = Ticks(4 * TICKS_PER_SECOND);
/// With no bricks to break, it is wary for this long and then bold for as long, by turns. Caution
/// alone could stall a round for ever.
const PATIENCE: Ticks = Ticks(10 * TICKS_PER_SECOND);

/// How well a hunter plays.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    /// The pause between its steps while it is in no danger.
    dawdle: Ticks,
    /// How long a rival's bomb ticks before it notices.
    reaction: Ticks,
    /// How often it bombs a rival that is in reach.
    attack_percent: u32,
    /// Whether it spots the traps that it can set, and those that could be set for it.
    is_cunning: bool,
}

impl Level {
    pub(crate) const EASY: Self =
        Self { dawdle: Ticks(16), reaction: Ticks(85), attack_percent: 25, is_cunning: false };
    pub(crate) const NORMAL: Self =
        Self { dawdle: Ticks(3), reaction: Ticks(40), attack_percent: 50, is_cunning: false };
    pub(crate) const HARD: Self =
        Self { dawdle: Ticks(0), reaction: Ticks(0), attack_percent: 70, is_cunning: true };
}

pub(crate) struct Hunter {
    level: Level,
    dice: Dice,
    flood: Flood,
    /// Cells that it is bored of, and since when.
    dull: Vec<(Cell, Ticks)>,
    last_dug: Ticks,
    agenda: Agenda<Urge>,
}

impl Bot<Bomber> for Hunter {
    fn think(&mut self, sight: &Sight<Bomber>) -> Decision<Bomber> {
        let mut round = sight.view().into_owned().round;
        let me = round.fighters[sight.seat().index()].clone();
        let now = round.now;
        if let Some(busy) = me.busy_for(now) {
            return Decision::pass().then_rest(busy);
        }
        let side = round.side_of(me.seat);
        round.bombs.retain(|bomb| {
            side.contains(bomb.owner) || now + FUSE >= bomb.explodes_at + self.level.reaction
        });
        // Or it would step where a bomb is about to be, and kick that by mistake.
        round.run_rails();
        // A new round turns the clock back.
        self.dull.retain(|&(_, since)| since <= now && now < since + BOREDOM);
        self.last_dug = self.last_dug.min(now);

        let danger = Danger::to(&me, &round);
        let goal = self.goal(&round, &me, &danger);
        let mut agenda = std::mem::take(&mut self.agenda);
        let mut body =
            Body { hunter: self, round: &round, me: &me, danger: &danger, goal, play: None };
        agenda.retain(|urge| !matches!(urge, Urge::Basic(_)));
        agenda.add(30, Urge::Bomb, &body);
        agenda.add(20, Urge::Survive, &body);
        if let Some(at) = goal {
            agenda.add(10, Urge::Basic(Basic::Move(Spot::At(Location { at, radius: 0 }))), &body);
        }
        agenda.update(&mut body);
        let play = body.play;
        self.agenda = agenda;

        let step = match play {
            Some(Move::Bomb) => return Decision::play(Move::Bomb),
            Some(Move::Step(toward)) => Some(toward),
            _ => None,
        };
        if goal == Some(me.cell) {
            self.dull.push((me.cell, now));
        }
        let is_at_ease = danger.is_calm(destination(&me, step));
        let rest = me.stride_at(now) + if is_at_ease { self.level.dawdle } else { Ticks(0) };
        play.map_or_else(Decision::pass, Decision::play).then_rest(rest)
    }
}

impl Hunter {
    pub(crate) fn new(level: Level, dice: Dice) -> Self {
        Self {
            level,
            dice,
            flood: Flood::default(),
            dull: Vec::new(),
            last_dug: Ticks(0),
            agenda: Agenda::default(),
        }
    }

    /// The calm cell that is most worth the walk.
    fn goal(&mut self, round: &Round, me: &Fighter, danger: &Danger) -> Option<Cell> {
        let is_open =
            |cell, _: &Tile, steps| round.is_free(cell) && danger.is_passable(cell, steps);
        self.flood.fill(round.terrain.grid(), me.cell, is_open);
        let calm = self.flood.reached().iter().copied().filter(|&cell| danger.is_calm(cell));
        calm.max_by_key(|&cell| {
            let steps = i32::from(self.flood.steps_to(cell).unwrap_or_default());
            let is_dull = self.dull.iter().any(|&(dull, _)| dull == cell);
            // The dice settle ties, as any fixed order would favour one corner.
            (worth(round, me, danger, cell, is_dull) - STEP_COST * steps, self.dice.below(64))
        })
    }

    fn wants_to_bomb(
        &mut self,
        round: &Round,
        me: &Fighter,
        danger: &Danger,
        goal: Option<Cell>,
    ) -> bool {
        let Some(furthest) = round.bomb_sites(me).last() else { return false };
        if furthest != me.cell {
            // A line spends every bomb, so it is only for a rival that it would reach.
            let mut flames = round.bomb_sites(me).map(|cell| flame_from(round, me, cell));
            return flames.any(|it| rivals(round, me).any(|rival| it.covers(rival.cell)));
        }
        let flame = flame_from(round, me, me.cell);
        let digs = goal == Some(me.cell) && bricks_broken(flame, danger) > 0;
        let is_in_reach =
            |rival: &Fighter| flame.covers(rival.cell) || rival.cell.distance(me.cell) <= 2;
        let attacks =
            rivals(round, me).any(is_in_reach) && self.dice.chance(self.level.attack_percent, 100);
        digs || attacks || self.level.is_cunning && would_trap(round, me)
    }

    fn can_get_away(&self, round: &Round, me: &Fighter) -> bool {
        let bombed = after_bombing(round, me);
        let has_escape = |round: &Round| {
            // One that keeps the beat spends it on the bomb. Any other can step off at once.
            let first_steps = steps(round, me).filter(|step| step.is_none() || !me.keeps_the_beat);
            let danger = Danger::to(me, round);
            first_steps.map(|step| destination(me, step)).any(|cell| danger.has_escape(cell))
        };
        has_escape(&bombed) && self.ambushes(&bombed, me).iter().all(has_escape)
    }

    /// The step that keeps it alive, then the one that dodges the most ambushes and keeps out of
    /// dead ends, then the one towards its goal. `None` is to stay.
    fn safest_step(
        &mut self,
        round: &Round,
        me: &Fighter,
        danger: &Danger,
        goal: Option<Cell>,
    ) -> Option<Direction> {
        let ambushes = self.ambushes(round, me);
        let ambushes: Vec<_> = ambushes.iter().map(|round| Danger::to(me, round)).collect();
        let towards_goal = goal.map(|goal| self.flood.first_step_to(goal));
        steps(round, me).max_by_key(|&step| {
            let cell = destination(me, step);
            let dodged = ambushes.iter().filter(|danger| danger.has_escape(cell)).count();
            let has_room = ambushes.is_empty() || !is_dead_end(round, me, step);
            let is_on_course = Some(step) == towards_goal;
            (
                danger.beats_to_live(cell),
                dodged,
                has_room,
                is_on_course,
                danger.is_calm(cell),
                self.dice.below(64),
            )
        })?
    }

    /// The round as it would be with each bomb that a near rival could soon drop.
    fn ambushes(&self, round: &Round, me: &Fighter) -> Vec<Round> {
        let is_wary = self.level.is_cunning
            && (round.now.since(self.last_dug).0 / PATIENCE.0).is_multiple_of(2);
        let mut ambushes = Vec::new();
        let mut reach = Flood::default();
        for rival in rivals(round, me).filter(|it| is_wary && it.cell.distance(me.cell) <= NEAR) {
            let is_open = |cell, _: &Tile, steps| {
                steps <= AMBUSH_STEPS && (round.is_free(cell) || cell == me.cell)
            };
            reach.fill(round.terrain.grid(), rival.cell, is_open);
            ambushes.extend(reach.reached().iter().map(|&cell| with_bomb(round, rival, cell)));
        }
        ambushes
    }
}

fn worth(round: &Round, me: &Fighter, danger: &Danger, cell: Cell, is_dull: bool) -> i32 {
    let mut worth = 0;
    if let Some(collapse) = round.collapse {
        let time_left = collapse.falls_at(&round.terrain, cell).since(round.now);
        worth -= STEEL_WARNING.since(time_left).0 as i32 / 3;
    }
    if let Some(rival) = nearest_rival(round, me) {
        worth -= CLOSING_WORTH * i32::from(cell.distance(rival.cell));
    }
    if matches!(round.terrain.at(cell), Tile::Item(_)) {
        worth += POWER_UP_WORTH;
    }
    if is_dull {
        return worth - DIGGING_WORTH;
    }
    let flame = flame_from(round, me, cell);
    if let bricks @ 1.. = bricks_broken(flame, danger) {
        worth += DIGGING_WORTH + BRICK_WORTH * bricks;
    }
    if rivals(round, me).any(|rival| rival.cell != cell && flame.covers(rival.cell)) {
        worth += ATTACK_WORTH;
    }
    worth
}

/// Whether a step leads into a pocket that a rival could seal by following.
fn is_dead_end(round: &Round, me: &Fighter, step: Option<Direction>) -> bool {
    let mut room = Flood::default();
    let is_open =
        |cell, _: &Tile, steps| steps <= POCKET_DEPTH && cell != me.cell && round.is_free(cell);
    room.fill(round.terrain.grid(), destination(me, step), is_open);
    room.reached().last().and_then(|&furthest| room.steps_to(furthest)) < Some(POCKET_DEPTH)
}

/// Whether a bomb here and now would leave a rival with no way out.
fn would_trap(round: &Round, me: &Fighter) -> bool {
    let bombed = after_bombing(round, me);
    rivals(round, me).filter(|rival| rival.cell.distance(me.cell) <= NEAR + me.range).any(|rival| {
        Danger::to(rival, round).has_escape(rival.cell)
            && !Danger::to(rival, &bombed).has_escape(rival.cell)
    })
}

/// Whether a bomb here and now would leave its team-mate with no way out, or put it in a line of
/// fire. A team-mate may be slow to notice, so it is never made to run.
fn would_endanger_mate(round: &Round, me: &Fighter) -> bool {
    mate(round, me).is_some_and(|mate| {
        let bombed = after_bombing(round, me);
        let (before, after) = (Danger::to(mate, round), Danger::to(mate, &bombed));
        before.is_calm(mate.cell) && !after.is_calm(mate.cell)
            || before.has_escape(mate.cell) && !after.has_escape(mate.cell)
    })
}

/// How many bricks a flame would break that no other is going to.
fn bricks_broken(flame: Flame, danger: &Danger) -> i32 {
    flame.broken_cells().filter(|&cell| danger.is_calm(cell)).count() as i32
}

fn flame_from(round: &Round, fighter: &Fighter, cell: Cell) -> Flame {
    let cell = round.end_of_the_ride(cell);
    Flame::of(&Bomb { cell, ..Bomb::dropped_by(fighter, round.now) }, &round.terrain, round.now)
}

fn after_bombing(round: &Round, fighter: &Fighter) -> Round {
    let mut round = round.clone();
    round.lay_bombs(fighter.seat.index());
    round.run_rails();
    round
}

fn with_bomb(round: &Round, fighter: &Fighter, cell: Cell) -> Round {
    let mut round = round.clone();
    round.bombs.push(Bomb { cell, ..Bomb::dropped_by(fighter, round.now) });
    round
}

/// Staying, and each step that is free.
fn steps(round: &Round, fighter: &Fighter) -> impl Iterator<Item = Option<Direction>> {
    let free = Direction::ALL.into_iter().filter(|&side| round.is_free(fighter.cell.step(side)));
    free.map(Some).chain([None])
}

fn destination(fighter: &Fighter, step: Option<Direction>) -> Cell {
    step.map_or(fighter.cell, |toward| fighter.cell.step(toward))
}
