//! Bomber in text, for replays and for matches between bots.

use turnback_ai::About;
use turnback_bomber::{Bomber, Event};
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

    fn tell(&self, events: &[Event], _: &Bomber, about: &About) -> Vec<String> {
        events.iter().filter_map(|&event| in_words(event, about)).collect()
    }
}

fn in_words(event: Event, about: &About) -> Option<String> {
    let name = |seat| about.seat_name(seat);
    Some(match event {
        Event::KnockedOut { seat, by: None } => format!("{} is crushed.", name(seat)),
        Event::KnockedOut { seat, by: Some(by) } if by == seat => {
            format!("{} is caught in its own blast.", name(seat))
        }
        Event::KnockedOut { seat, by: Some(by) } => {
            format!("{} knocks out {}.", name(by), name(seat))
        }
        Event::RoundEnded { winner: Some(seat) } => format!("{} takes the round.", name(seat)),
        Event::RoundEnded { winner: None } => "The round is drawn.".to_owned(),
        _ => return None,
    })
}
