//! Where and when a fighter would be knocked out, found by running the real hazards ahead.
//!
//! Time is cut into beats of one stride. In each beat a fighter stays or moves by one cell.

use turnback_core::Ticks;
use turnback_grid::{Cell, Direction, Grid};

use crate::{ERUPTION_LIFE, FLAME_LIFE, FUSE, Fighter, Flame, Round, Tile, eruption};

/// Allows for a move that reaches the match a little late.
const MARGIN: Ticks = Ticks(2);

/// A set of beats, one bit each, starting with the beat that begins now.
type Beats = u64;

pub(super) struct Danger<'a> {
    round: &'a Round,
    /// Where the fighter is now. It is never in its own way.
    origin: Cell,
    stride: Ticks,
    fire: Grid<Beats>,
    /// When the vents next burn.
    eruption: Beats,
    /// The first beat by which every bomb that is ticking has burnt out.
    horizon: u32,
}

impl<'a> Danger<'a> {
    pub(super) fn to(fighter: &Fighter, round: &'a Round) -> Self {
        let grid = round.terrain.grid();
        let stride = fighter.stride_at(round.now);
        let mut danger = Self {
            round,
            origin: fighter.cell,
            stride,
            fire: Grid::filled(grid.width(), grid.height(), 0),
            eruption: 0,
            horizon: (FUSE + FLAME_LIFE + MARGIN).0 / stride.0 + 1,
        };
        danger.eruption = danger.beats_of(eruption(round.now), ERUPTION_LIFE);

        let mut flames = round.flames.clone();
        flames_to_come(round.clone(), &mut flames);
        if round.bombs.iter().any(|bomb| matches!(round.terrain.at(bomb.cell), Tile::Rail(_))) {
            // A bomb on a rail waits for whoever is in its way, and they may well step aside.
            let mut emptied = round.clone();
            emptied.fighters.clear();
            flames_to_come(emptied, &mut flames);
        }
        for flame in flames.into_iter().filter(|flame| round.can_hurt(flame.owner, fighter)) {
            let beats = danger.beats_of(flame.lit_at, FLAME_LIFE);
            flame.cells().for_each(|cell| danger.fire[cell] |= beats);
        }
        danger
    }

    /// The beats in which a fire burns.
    fn beats_of(&self, lit_at: Ticks, life: Ticks) -> Beats {
        let last_burning = lit_at + life.since(Ticks(1));
        self.beats_from(lit_at.since(MARGIN)) & !(self.beats_from(last_burning) << 1)
    }

    /// The beat in which a tick falls, and all later ones.
    fn beats_from(&self, tick: Ticks) -> Beats {
        Beats::MAX.checked_shl(tick.since(self.round.now).0 / self.stride.0).unwrap_or(0)
    }

    fn deadly_beats(&self, cell: Cell) -> Beats {
        let falls_at = self.round.collapse.map(|it| it.falls_at(&self.round.terrain, cell));
        let crushed = falls_at.map_or(0, |tick| self.beats_from(tick.since(MARGIN)));
        let vented = if self.round.terrain.at(cell) == Tile::Vent { self.eruption } else { 0 };
        (self.fire[cell] | crushed | vented) & !(Beats::MAX << self.horizon)
    }

    /// Whether nothing that is coming will touch a cell.
    pub(super) fn is_calm(&self, cell: Cell) -> bool {
        self.deadly_beats(cell) == 0
    }

    /// Whether a cell is safe to walk through as the last of so many steps, with a beat to spare.
    pub(super) fn is_passable(&self, cell: Cell, steps: u16) -> bool {
        self.deadly_beats(cell).checked_shr(u32::from(steps) - 1).unwrap_or(0).trailing_zeros() >= 2
    }

    /// Whether a fighter that spends this beat in a cell can outlive all that is coming.
    pub(super) fn has_escape(&self, cell: Cell) -> bool {
        self.beats_to_live(cell) == self.horizon
    }

    /// How long a fighter that spends this beat in a cell can last, at best.
    pub(super) fn beats_to_live(&self, cell: Cell) -> u32 {
        self.search(cell, 0, &mut Grid::filled(self.fire.width(), self.fire.height(), 0))
    }

    fn search(&self, cell: Cell, beat: u32, tried: &mut Grid<Beats>) -> u32 {
        let to_come = self.deadly_beats(cell) >> beat;
        if to_come == 0 {
            return self.horizon;
        }
        if to_come & 1 == 1 || tried[cell] >> beat & 1 == 1 {
            return beat;
        }
        tried[cell] |= 1 << beat;
        let around = Direction::ALL.into_iter().map(|side| cell.step(side));
        let is_free = |&next: &Cell| {
            self.round.is_free(next) || next == self.origin && !self.round.has_bomb_at(next)
        };
        let mut longest = beat;
        for next in around.filter(is_free).chain([cell]) {
            longest = longest.max(self.search(next, beat + 1, tried));
            if longest == self.horizon {
                break;
            }
        }
        longest
    }
}

fn flames_to_come(mut ahead: Round, flames: &mut Vec<Flame>) {
    while !ahead.bombs.is_empty() {
        ahead.run_hazards(|_, _| ());
        flames.extend(ahead.flames.iter().filter(|flame| flame.lit_at == ahead.now));
        ahead.now += Ticks(1);
    }
}
