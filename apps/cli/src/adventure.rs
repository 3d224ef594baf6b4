//! The adventure in a terminal.

use std::fmt::Write;

use turnback_adventure::{Adventure, AdventureView, Sort};
use turnback_ai::About;
use turnback_cli::TextScreen;
use turnback_core::{Rejection, SeatView};

pub struct Page;

impl TextScreen<Adventure> for Page {
    /// For the all-seeing it lists what the player has never come across.
    fn show(&self, view: &AdventureView, _: &About) -> String {
        let list =
            |ids: &[String]| if ids.is_empty() { "nothing".to_owned() } else { ids.join(", ") };
        let mut text = format!(
            "{}, at {}. Clock {}, health {}, score {} of {}.\nHolding: {}.\nIn sight: {}.",
            view.title,
            view.location,
            view.clock,
            view.health.0,
            view.score.0,
            view.score.1,
            list(&view.holding),
            list(&view.visible)
        );
        for (sort, name) in
            [(Sort::Room, "Rooms"), (Sort::Item, "Items"), (Sort::Character, "Characters")]
        {
            let missed: Vec<_> = view
                .truth
                .iter()
                .filter(|it| it.seen.sort == sort && !it.is_known)
                .map(|it| it.seen.id.clone())
                .collect();
            if !missed.is_empty() {
                write!(text, "\n{name} never seen: {}.", list(&missed)).ok();
            }
        }
        text
    }

    fn is_prose(&self) -> bool {
        true
    }

    fn read(&self, line: &str, _: &SeatView<Adventure>) -> Result<String, Rejection> {
        Ok(turnback_core::composed(line))
    }
}
