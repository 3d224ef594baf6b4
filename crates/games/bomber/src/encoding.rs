//! Bomber for programs that learn: the map in planes, and one key for every ten ticks.

use turnback_ai::encoding::{Encoding, Field, Layout, Menu, Numbers, Observation, places_after};
use turnback_ai::{Decision, Sight};
use turnback_core::{Dice, Ticks};
use turnback_grid::{Cell, Direction};

use crate::{Bomber, BomberSetup, ERUPTION_PERIOD, FLAME_LIFE, FUSE, Move, Round, Tile, eruption};

const PAUSE: Ticks = Ticks(10);
const STAY: usize = 0;
const BOMB: usize = 5;
/// Falling steel is shown from so long before it lands.
const WARNING: Ticks = Ticks(240);
/// How many power-ups are [basic](crate::Stock::Basic), and how many are not.
const BASIC: usize = 4;
const RARE: usize = 5;

#[derive(Clone)]
pub(crate) struct Planes {
    rows: usize,
    columns: usize,
    seats: usize,
    /// Only a setup that needs the last three fields has them, so that the others keep their size.
    has_extras: bool,
}

impl Planes {
    pub(crate) fn new(setup: &BomberSetup) -> Self {
        // All the maps of a setup are of one size.
        let terrain = Round::new(setup, 1, &mut Dice::new(0)).terrain;
        Self {
            rows: terrain.grid().height().into(),
            columns: terrain.grid().width().into(),
            seats: setup.players.into(),
            has_extras: setup.teams || setup.has_special_floor() || setup.has_rare_power_ups(),
        }
    }

    fn observe_the_usual(&self, sight: &Sight<Bomber>, fields: [Numbers; 7]) {
        let [
            mut terrain,
            mut power_ups,
            mut bombs,
            mut flames,
            mut steel,
            mut fighters,
            mut players,
        ] = fields;
        let view = sight.view();
        let round = &view.round;
        for cell in round.terrain.grid().cells() {
            let tile = round.terrain.at(cell);
            match tile {
                Tile::Rock | Tile::Steel => terrain.add(at(cell, 0), 1),
                Tile::Brick => terrain.add(at(cell, 1), 1),
                Tile::Bonus => terrain.add(at(cell, 2), 1),
                Tile::Item(it) if !it.is_rare() => power_ups.add(at(cell, it as usize), 1),
                _ => {}
            }
            let collapse = round.collapse.filter(|it| it.begins < round.now + WARNING);
            if let Some(collapse) = collapse.filter(|_| !matches!(tile, Tile::Rock | Tile::Steel)) {
                steel.add(
                    at(cell, 0),
                    WARNING.since(collapse.falls_at(&round.terrain, cell).since(round.now)).0,
                );
            }
        }
        for bomb in &round.bombs {
            bombs.add(at(bomb.cell, 0), 1 + FUSE.since(bomb.explodes_at.since(round.now)).0);
            bombs.add(at(bomb.cell, 1), bomb.range);
        }
        for flame in &round.flames {
            let left = (flame.lit_at + FLAME_LIFE).since(round.now);
            flame.cells().for_each(|cell| flames.add(at(cell, 0), left.0));
        }
        for fighter in &round.fighters {
            let place = places_after(sight.seat(), fighter.seat, self.seats);
            fighters.add(at(fighter.cell, place), fighter.is_standing());
            players.add_row(
                place,
                [
                    fighter.is_standing().into(),
                    view.wins[fighter.seat.index()].into(),
                    fighter.range.into(),
                    fighter.bombs.into(),
                    fighter.stride.0.into(),
                    fighter.kicks.into(),
                    fighter.ready_at.since(round.now).0.into(),
                    fighter.waiting_steps.len() as i64,
                ],
            );
        }
    }

    fn observe_extras(&self, sight: &Sight<Bomber>, [mut floor, mut rare, mut gear]: [Numbers; 3]) {
        let view = sight.view();
        let round = &view.round;
        let heat = ERUPTION_PERIOD.since(eruption(round.now).since(round.now)).0.max(1);
        for cell in round.terrain.grid().cells() {
            match round.terrain.at(cell) {
                Tile::Rail(toward) => floor.add(at(cell, toward as usize), 1),
                Tile::Water => floor.add(at(cell, 4), 1),
                Tile::Vent => floor.add(at(cell, 5), heat),
                Tile::Item(it) if it.is_rare() => rare.add(at(cell, it as usize - BASIC), 1),
                _ => {}
            }
        }
        for bomb in &round.bombs {
            rare.add(at(bomb.cell, RARE), bomb.drills);
        }
        let side = round.side_of(sight.seat());
        for fighter in &round.fighters {
            gear.add_row(
                places_after(sight.seat(), fighter.seat, self.seats),
                [
                    side.contains(fighter.seat).into(),
                    fighter.gear.shield.into(),
                    fighter.gear.drill.into(),
                    fighter.gear.line.into(),
                    fighter.gear.safe_until.since(round.now).0.into(),
                    fighter.gear.frozen_until.since(round.now).0.into(),
                    fighter.facing() as i64,
                ],
            );
        }
    }
}

fn at(cell: Cell, plane: usize) -> [usize; 3] {
    [cell.y as usize, cell.x as usize, plane]
}

fn action(play: Move) -> Option<usize> {
    match play {
        Move::Step(toward) => Direction::ALL.iter().position(|&it| it == toward).map(|it| it + 1),
        Move::Bomb => Some(BOMB),
        Move::Hold(_) => None,
    }
}

impl Encoding<Bomber> for Planes {
    fn layout(&self) -> Layout {
        let planes = |name, count, most: u32| {
            Field::new(name, [self.rows, self.columns, count], 0..=most as i16)
        };
        let extras = [
            planes("floor", 6, ERUPTION_PERIOD.0),
            planes("rare", RARE + 1, 1),
            Field::new("gear", [self.seats, 7], 0..=360),
        ];
        let mut layout = Layout::new(
            1,
            [
                planes("terrain", 3, 1),
                planes("power_ups", BASIC, 1),
                planes("bombs", 2, FUSE.0 + 1),
                planes("flames", 1, FLAME_LIFE.0),
                planes("steel", 1, WARNING.0),
                planes("fighters", self.seats, 1),
                Field::new("players", [self.seats, 8], 0..=20),
            ]
            .into_iter()
            .chain(extras.into_iter().filter(|_| self.has_extras)),
        );
        layout.add_actions(["stay", "up", "left", "right", "down", "bomb"]);
        layout
    }

    fn observe(&self, sight: &Sight<Bomber>, observation: Observation) {
        if self.has_extras {
            let [usual @ .., floor, rare, gear] = observation.fields::<10>();
            self.observe_the_usual(sight, usual);
            self.observe_extras(sight, [floor, rare, gear]);
        } else {
            self.observe_the_usual(sight, observation.fields());
        }
    }

    fn offer(&self, sight: &Sight<Bomber>, menu: &mut Menu<Bomber>) {
        menu.end(STAY, Decision::pass().then_rest(PAUSE));
        for (action, play) in sight.offered().filter_map(|play| Some((action(play)?, play))) {
            menu.end(action, Decision::play(play).then_rest(PAUSE));
        }
    }

    fn attempt(&self, _: &Sight<Bomber>, actions: &[usize]) -> Option<Move> {
        Direction::ALL
            .into_iter()
            .map(Move::Step)
            .find(|&play| action(play) == actions.first().copied())
    }
}
