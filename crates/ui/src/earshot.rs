//! Whether a match is being played before one's eyes, and so is heard. A seek is silent.

use turnback_core::{Mode, Position};

/// A faster replay would be a din.
const LOUDEST_REPLAY_PERCENT: i32 = 200;

#[derive(Default)]
pub(crate) struct Earshot {
    /// The mode, the branch and the step of the last frame.
    last: Option<(Mode, usize, usize)>,
    is_heard: bool,
}

impl Earshot {
    /// Takes note of where the match is, and says whether the way there is heard.
    pub(crate) fn follow(&mut self, position: &Position) -> bool {
        let Position { mode, branch, step, last_step, .. } = *position;
        let Some((last_mode, last_branch, last)) = self.last.replace((mode, branch, step)) else {
            return false;
        };
        let runs = |mode| match mode {
            Mode::Replaying { speed_percent } => {
                (1..=LOUDEST_REPLAY_PERCENT).contains(&speed_percent)
            }
            _ => mode == Mode::Live,
        };
        // A match pauses as it ends, and a screen may still be showing how that came about.
        let has_run_out = runs(last_mode) && step == last_step && position.has_ended;
        let stands = self.is_heard && step == last;
        self.is_heard =
            branch == last_branch && step >= last && (runs(mode) || has_run_out || stands);
        self.is_heard
    }
}
