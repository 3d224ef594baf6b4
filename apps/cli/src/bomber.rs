//! Bomber in text, for replays and for matches between bots.

use turnback_ai::About;
use turnback_bomber::Bomber;
use turnback_cli::TextScreen;
use turnback_core::Seat;

pub struct Picture;

impl TextScreen<Bomber> for Picture {
    fn show(&self, view: &Bomber, about: &About) -> String {
        let scores = view
            .wins
            .iter()
            .zip(0..)
            .map(|(wins, seat)| format!("{} {wins}", about.seat_name(Seat(seat))));
        let score = scores.collect::<Vec<_>>().join(", ");
        format!(
            "Round {}, tick {}. Won: {score}.\n{}",
            view.round_number, view.round.now.0, view.round
        )
    }
}
