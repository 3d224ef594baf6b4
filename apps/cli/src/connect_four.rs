//! Connect-four in text. People count its columns from 1.

use turnback_ai::About;
use turnback_cli::TextScreen;
use turnback_connect_four::ConnectFour;
use turnback_core::{Rejection, Seat, SeatView};

pub struct Board;

impl TextScreen<ConnectFour> for Board {
    fn show(&self, view: &ConnectFour, about: &About) -> String {
        let initial = |&seat: &Seat| about.seat_name(seat).chars().next();
        let mut text = String::new();
        for row in (0..6).rev() {
            text.push('|');
            for discs in &view.columns {
                text.extend([' ', discs.get(row).and_then(initial).unwrap_or('.')]);
            }
            text.push_str(" |\n");
        }
        text + "  1 2 3 4 5 6 7"
    }

    fn help(&self, _: &SeatView<ConnectFour>) -> String {
        "Choose a column from 1 to 7.".to_owned()
    }

    fn read(&self, line: &str, _: &SeatView<ConnectFour>) -> Result<usize, Rejection> {
        let column = line.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        column.ok_or_else(|| "a move is a number from 1 to 7".into())
    }
}
