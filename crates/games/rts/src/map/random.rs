//! New maps. Each looks the same from either base, and all its ground is connected.

use serde::{Deserialize, Serialize};
use turnback_core::Dice;
use turnback_grid::{Cell, CellSet, Direction, Flood, Grid};

use super::Map;

/// A map has a pair of piles for so many tiles.
const TILES_PER_PAIR: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Style {
    /// Open ground with clumps of rock.
    Meadow,
    Caves,
    /// A lattice of walls with doors.
    Rooms,
    /// Long ridges with passes.
    Canyons,
}

impl Style {
    const ALL: [(&str, Self); 4] = [
        ("meadow", Self::Meadow),
        ("caves", Self::Caves),
        ("rooms", Self::Rooms),
        ("canyons", Self::Canyons),
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(own, _)| *own == name).map(|(_, style)| style)
    }
}

/// Whatever is done to a tile is done to the one opposite.
struct Draft<'a> {
    size: i16,
    walls: CellSet,
    dice: &'a mut Dice,
}

impl Map {
    pub(crate) fn random(style: Option<Style>, size: u16, dice: &mut Dice) -> Self {
        let style =
            style.unwrap_or_else(|| Style::ALL[dice.below(Style::ALL.len() as u32) as usize].1);
        let mut draft = Draft { size: size as i16, walls: CellSet::new((size, size)), dice };
        match style {
            Style::Meadow => draft.scatter(size * size / 70, 6, 50),
            Style::Canyons => draft.scatter(size / 4, size * 2 / 3, 8),
            Style::Caves => draft.erode(),
            Style::Rooms => draft.partition(),
        }
        let home = draft.settle();
        let mut map = Self {
            walls: CellSet::default(),
            bases: vec![home, draft.opposite(home)],
            small_piles: Vec::new(),
            large_piles: Vec::new(),
        };
        draft.lay_piles(&mut map);
        Self { walls: draft.walls, ..map }
    }
}

impl Draft<'_> {
    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Grid::filled(self.size as u16, self.size as u16, ()).cells()
    }

    fn opposite(&self, cell: Cell) -> Cell {
        Cell::new(self.size - 1 - cell.x, self.size - 1 - cell.y)
    }

    fn set(&mut self, cell: Cell, is_wall: bool) {
        self.walls.set(cell, is_wall);
        self.walls.set(self.opposite(cell), is_wall);
    }

    fn clear_around(&mut self, centre: Cell, radius: i16) {
        for cell in square(centre, radius) {
            self.set(cell, false);
        }
    }

    fn below(&mut self, limit: i16) -> i16 {
        self.dice.below(limit as u32) as i16
    }

    /// A tile that is at least `margin` from every edge.
    fn anywhere(&mut self, margin: i16) -> Cell {
        Cell::new(
            margin + self.below(self.size - 2 * margin),
            margin + self.below(self.size - 2 * margin),
        )
    }

    /// Random walks of rock, which turn so often in a hundred steps.
    fn scatter(&mut self, count: u16, length: u16, turn_percent: u32) {
        for _ in 0..count {
            let mut cell = self.anywhere(0);
            let mut heading = Direction::ALL[self.below(4) as usize];
            for _ in 0..length {
                self.set(cell, true);
                let swerve = Direction::ALL[self.below(4) as usize];
                heading = if self.dice.chance(turn_percent, 100) { swerve } else { heading };
                cell = cell.step(if self.dice.chance(1, 4) { swerve } else { heading });
            }
        }
    }

    /// Noise, smoothed until each tile is like most of its neighbours.
    fn erode(&mut self) {
        for cell in self.cells() {
            let is_wall = self.dice.chance(42, 100);
            self.set(cell, is_wall);
        }
        for _ in 0..3 {
            let before = self.walls.clone();
            for cell in self.cells() {
                self.set(cell, square(cell, 1).filter(|&near| before.contains(near)).count() >= 5);
            }
        }
    }

    fn partition(&mut self) {
        let span = 6 + self.below(3);
        let lines: Vec<_> = (span..self.size / 2 - 2)
            .step_by(span as usize)
            .flat_map(|line| [line, self.size - 1 - line])
            .collect();
        let lines = if lines.is_empty() { vec![self.size / 3] } else { lines };
        for (line, start) in lines
            .into_iter()
            .flat_map(|line| (0..self.size).step_by(span as usize).map(move |start| (line, start)))
            .collect::<Vec<_>>()
        {
            for is_across in [false, true] {
                let door = start + 1 + self.below(span - 3);
                for along in start..start + span {
                    let cell =
                        if is_across { Cell::new(along, line) } else { Cell::new(line, along) };
                    self.set(cell, !(door..door + 2).contains(&along));
                }
            }
        }
    }

    /// Finds a place for a base, joins it to the other, and fills in what they cannot reach.
    fn settle(&mut self) -> Cell {
        let mut home = self.anywhere(2);
        while home.distance(self.opposite(home)) < self.size as u16 * 3 / 4 {
            home = self.anywhere(2);
        }
        self.clear_around(home, 2);
        let rival = self.opposite(home);
        let mut flood = Flood::default();
        let mut digger = home;
        while flood.seek(&self.walls, home, |cell| cell == rival).is_none() {
            let nearer: Vec<_> = Direction::ALL
                .map(|side| digger.step(side))
                .into_iter()
                .filter(|next| next.distance(rival) < digger.distance(rival))
                .collect();
            digger = *self.dice.pick(&nearer).unwrap_or(&rival);
            self.set(digger, false);
        }
        flood.seek(&self.walls, home, |_| false);
        for cell in self.cells().filter(|&cell| flood.steps_to(cell).is_none()) {
            self.set(cell, true);
        }
        home
    }

    /// Every pile has open ground all round it, so that none can block a way.
    fn lay_piles(&mut self, map: &mut Map) {
        let home = map.bases[0];
        let is_inland = |cell: &Cell| cell.x.min(cell.y) > 0 && cell.x.max(cell.y) < self.size - 1;
        let mut ground: Vec<_> =
            self.cells().filter(is_inland).filter(|&cell| !self.walls.contains(cell)).collect();
        self.dice.shuffle(&mut ground);
        let mut taken = CellSet::new(self.walls.size());
        for &base in &map.bases {
            taken.insert_square(base, 1);
        }
        for pair in 0..(self.size * self.size) as u32 / TILES_PER_PAIR {
            // The first is in sight of home and the next are near, so there is work from the start.
            let (is_large, distances) = match pair {
                0 => (false, 2..=2),
                1 => (false, 3..=5),
                2 => (true, 4..=6),
                _ => (pair % 2 == 0, 5..=u16::MAX),
            };
            let fits = |cell: &&Cell| {
                !taken.contains(**cell)
                    && distances.contains(
                        &cell
                            .square_distance(home)
                            .min(self.opposite(**cell).square_distance(home)),
                    )
                    && cell.square_distance(self.opposite(**cell)) > 1
            };
            let Some(&cell) = ground.iter().find(fits) else { continue };
            self.clear_around(cell, 1);
            for cell in [cell, self.opposite(cell)] {
                taken.insert_square(cell, 1);
                if is_large { &mut map.large_piles } else { &mut map.small_piles }.push(cell);
            }
        }
    }
}

fn square(centre: Cell, radius: i16) -> impl Iterator<Item = Cell> {
    (-radius..=radius).flat_map(move |dy| {
        (-radius..=radius).map(move |dx| Cell::new(centre.x + dx, centre.y + dy))
    })
}
