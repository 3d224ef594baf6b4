//! The RTS in text, for replays and for matches between bots.

use std::fmt::Write;

use turnback_ai::About;
use turnback_cli::TextScreen;
use turnback_grid::Cell;
use turnback_rts::{Kind, Rts, RtsView, Side};

pub struct Chart;

impl TextScreen<Rts> for Chart {
    fn show(&self, view: &RtsView, about: &About) -> String {
        let mut text = format!(
            "Turn {} of {}. Capitals are the first seat's, and a digit counts the units on a tile.\n",
            view.turn, view.turns
        );
        for side in &view.sides {
            writeln!(text, "{}: {}", about.seat_name(side.seat), standing(side)).ok();
        }
        let (width, height) = view.walls.size();
        let row = |y| {
            let cells = (0..width as i16).map(|x| Cell::new(x, y));
            cells.flat_map(|cell| [symbol(view, cell), count(view, cell)]).collect::<String>()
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

/// How many units are on a tile, if its symbol does not show them all.
fn count(view: &RtsView, cell: Cell) -> char {
    let here = view.units.iter().filter(|unit| unit.cell == cell && unit.is_alive());
    if here.clone().count() < 2 {
        return ' ';
    }
    let units = here.filter(|unit| unit.kind != Kind::Base).count();
    char::from_digit(units as u32, 10).unwrap_or('+')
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

#[cfg(test)]
mod tests {
    use turnback_core::{GameState, Setup, Viewer};
    use turnback_rts::RtsSetup;

    use super::*;

    #[test]
    fn a_base_shows_how_many_units_stand_on_it() {
        for (workers, shown) in [("1", ['B', '1']), ("6", ['B', '6']), ("10", ['B', '+'])] {
            let setup =
                RtsSetup::from_choices(&[("workers", workers)], &|_: &str| Ok(String::new()));
            let view = GameState::<Rts>::start(&setup.unwrap(), 1).state.view(Viewer::AllSeeing);
            let home = view.sides[0].home;
            assert_eq!([symbol(&view, home), count(&view, home)], shown);
        }
    }
}
