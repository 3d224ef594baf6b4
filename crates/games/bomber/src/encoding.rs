//! Bomber for programs that learn: the map in planes, and one key for every ten ticks.

use turnback_ai::encoding::{Encoding, Field, Layout, Menu, Observation, places_after};
use turnback_ai::{Decision, Sight};
use turnback_core::{Dice, Ticks};
use turnback_grid::{Cell, Direction};

use crate::{Bomber, BomberSetup, FLAME_LIFE, FUSE, Move, Round, Tile};

const PAUSE: Ticks = Ticks(10);
const STAY: usize = 0;
const BOMB: usize = 5;
/// Falling steel is shown from so long before it lands.
const WARNING: Ticks = Ticks(240);

#[derive(Clone)]
pub(crate) struct Planes {
    rows: usize,
    columns: usize,
    seats: usize,
}

impl Planes {
    pub(crate) fn new(setup: &BomberSetup) -> Self {
        // All the maps of a setup are of one size.
        let terrain = Round::new(setup, &mut Dice::new(0)).terrain;
        Self {
            rows: terrain.grid().height().into(),
            columns: terrain.grid().width().into(),
            seats: setup.players.into(),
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
        let mut layout = Layout::new(
            1,
            [
                planes("terrain", 3, 1),
                planes("power_ups", 4, 1),
                planes("bombs", 2, FUSE.0 + 1),
                planes("flames", 1, FLAME_LIFE.0),
                planes("steel", 1, WARNING.0),
                planes("fighters", self.seats, 1),
                Field::new("players", [self.seats, 8], 0..=20),
            ],
        );
        layout.add_actions(["stay", "up", "left", "right", "down", "bomb"]);
        layout
    }

    fn observe(&self, sight: &Sight<Bomber>, observation: Observation) {
        let [
            mut terrain,
            mut power_ups,
            mut bombs,
            mut flames,
            mut steel,
            mut fighters,
            mut players,
        ] = observation.fields();
        let view = sight.view();
        let round = &view.round;
        for cell in round.terrain.grid().cells() {
            let tile = round.terrain.at(cell);
            match tile {
                Tile::Ground => {}
                Tile::Rock | Tile::Steel => terrain.add(at(cell, 0), 1),
                Tile::Brick => terrain.add(at(cell, 1), 1),
                Tile::Bonus => terrain.add(at(cell, 2), 1),
                Tile::Item(power_up) => power_ups.add(at(cell, power_up as usize), 1),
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
