//! The pace of a screen that shows a move bit by bit, and so trails its match.

use turnback_core::{Game, Mode, Position};
use turnback_ui::Table;

#[derive(Clone)]
pub struct Trailing {
    step: usize,
    mode: Mode,
    steps_behind: usize,
    /// When the screen last had anything to show.
    still_since: f64,
    is_skipping: bool,
    seconds_per_move: f64,
}

impl Trailing {
    pub fn new(position: &Position) -> Self {
        Self {
            step: position.step,
            mode: position.mode,
            steps_behind: 0,
            still_since: f64::INFINITY,
            is_skipping: false,
            seconds_per_move: 0.0,
        }
    }

    /// Takes note of where the match is, and says whether that is too far to show the way there.
    /// The screen `is_busy` while it still shows something earlier.
    pub fn follow<G: Game>(
        &mut self,
        table: &Table<G>,
        is_rewound: bool,
        is_busy: bool,
        now: f64,
    ) -> bool {
        let position = &table.seen.position;
        let steps = position.step.abs_diff(std::mem::replace(&mut self.step, position.step));
        // A match pauses as it ends, and its last moves are no seek.
        let was_live = std::mem::replace(&mut self.mode, position.mode) == Mode::Live;
        let has_just_ended = was_live && position.has_ended;
        let has_jumped = is_rewound || steps > 1 && self.mode == Mode::Paused && !has_just_ended;
        let is_racing = steps > 4 && matches!(self.mode, Mode::Replaying { .. });
        self.steps_behind = steps + if is_busy { self.steps_behind } else { 0 };
        if steps > 0 || is_busy || self.still_since > now {
            self.still_since = now;
        }
        has_jumped || is_racing
    }

    /// Neither a replay nor people at other computers wait, so the more events are `waiting` to be
    /// shown, the faster they are.
    pub fn seconds_per_move<G: Game>(&mut self, table: &Table<G>, waiting: usize) -> f64 {
        let haste = match self.mode {
            Mode::Replaying { .. } => 1.0 + waiting as f64 / 3.0,
            _ if self.steps_behind > 1 => 1.0 + waiting as f64 / 6.0,
            _ => 1.0,
        };
        self.seconds_per_move =
            if self.is_skipping { 0.0 } else { table.pace.as_secs_f64() / haste };
        self.seconds_per_move
    }

    /// Has everything shown at once until a person has something to decide.
    pub fn skip(&mut self) {
        self.is_skipping = true;
    }

    pub fn is_skipping(&self) -> bool {
        self.is_skipping
    }

    /// The screen shows the present.
    pub fn catch_up(&mut self, has_a_choice: bool) {
        self.is_skipping &= self.mode == Mode::Live && !has_a_choice;
    }

    /// How long until the screen has stood still for so many moves.
    pub fn seconds_until(&self, moves: f64, now: f64) -> f64 {
        self.still_since + moves * self.seconds_per_move - now
    }
}
