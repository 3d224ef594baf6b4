//! The RTS in text, for replays and for matches between bots.

use std::fmt::Write;

use turnback_ai::About;
use turnback_cli::TextScreen;
use turnback_grid::Cell;
use turnback_rts::{Rts, RtsView, Side};

pub struct Chart;

impl TextScreen<Rts> for Chart {
    fn show(&self, view: &RtsView, about: &About) -> String {
        let mut text =
            format!("Turn {} of {}. Capitals are the first seat's.\n", view.turn, view.turns);
        for side in &view.sides {
            writeln!(text, "{}: {}", about.seat_name(side.seat), standing(side)).ok();
        }
        let (width, height) = view.walls.size();
        let row = |y| {
            (0..width as i16).flat_map(|x| [symbol(view, Cell::new(x, y)), ' ']).collect::<String>()
        };
        text + &(0..height as i16)
            .map(|y| row(y).trim_end().to_owned())
            .collect::<Vec<_>>()
            .join("\n")
    }
}

pub fn standing(side: &Side) -> String {
    let tally = side.tally;
    format!(
        "bank {}, earned {}, kills {}, losses {}, explored {}%, invalid commands {} of {}",
        side.bank,
        tally.earned,
        tally.kills,
        tally.deaths,
        side.explored_percent(),
        tally.invalid_commands,
        tally.commands
    )
}

fn symbol(view: &RtsView, cell: Cell) -> char {
    let unit = view.units.iter().find(|unit| unit.cell == cell && unit.is_alive());
    match (unit, view.pile_at(cell)) {
        (Some(unit), _) => {
            let letter = unit.kind.name().chars().next().unwrap_or('?');
            if unit.seat.0 == 0 { letter.to_ascii_uppercase() } else { letter }
        }
        (_, Some(pile)) if pile.is_large() => '$',
        (_, Some(_)) => '*',
        _ if view.walls.contains(cell) => '#',
        _ if view.viewer.is_some() && !view.is_over && !view.sides[0].explored.contains(cell) => {
            ' '
        }
        _ => '.',
    }
}
