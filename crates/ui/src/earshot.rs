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
        // Play may take its last steps and pause between two frames, and that is no seek.
        let has_stopped = last_mode == Mode::Live || runs(last_mode) && position.has_ended;
        let has_run_out = has_stopped && step == last_step;
        let stands = self.is_heard && step == last;
        self.is_heard =
            branch == last_branch && step >= last && (runs(mode) || has_run_out || stands);
        self.is_heard
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Whether the last of some frames is heard. Each has its mode, its step and the last step.
    fn is_heard(frames: &[(&str, usize, usize)]) -> bool {
        let mut earshot = Earshot::default();
        let follow = |&(mode, step, last_step): &(&str, usize, usize)| {
            let position = json!({
                "mode": mode, "step": step, "last_step": last_step, "branch": 0, "awaited": [],
                "live_speed_percent": 100, "ticks": 0, "last_ticks": 0, "has_ended": false,
            });
            earshot.follow(&serde_json::from_value(position).unwrap())
        };
        frames.iter().map(follow).collect::<Vec<_>>()[frames.len() - 1]
    }

    #[test]
    fn a_pause_is_no_seek_even_if_a_tick_came_just_before_it() {
        assert!(is_heard(&[("live", 4, 4), ("live", 5, 5), ("paused", 5, 5)]));
        assert!(is_heard(&[("live", 5, 5), ("paused", 6, 6), ("paused", 6, 6)]));
        assert!(!is_heard(&[("live", 5, 5), ("paused", 2, 6)]));
        assert!(!is_heard(&[("live", 5, 5), ("paused", 2, 6), ("paused", 6, 6)]));
    }
}
