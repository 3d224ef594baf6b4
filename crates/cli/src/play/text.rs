//! Play for a person: the board in text, a prompt, and a typed move.

use turnback_core::{Game, Rejection, printable};

use super::read_line;
use super::table::{Moment, Table};
use crate::entry::Listed;
use crate::{Console, Failure};

pub(super) fn play<G: Game>(
    game: &Listed<G>,
    table: &mut Table<G>,
    console: &mut Console,
) -> Result<(), Failure> {
    let about = game.kit.about();
    writeln!(console.output, "{}. {}\n", about.title, about.summary)?;
    loop {
        let moment = table.settle();
        for line in moment.events.iter().filter_map(|event| game.screen.tell(event, about)) {
            writeln!(console.output, "{line}")?;
        }
        if table.tick() {
            continue;
        }
        writeln!(console.output, "\n{}\n", game.screen.show(&moment.seen.view, about))?;
        if let Some(outcome) = moment.seen.position.outcome {
            writeln!(console.output, "{}.", about.verdict(outcome))?;
        }
        if moment.seen.prompt.is_none() || !ask(game, table, &moment, console)? {
            break;
        }
    }
    if let Some(log) = table.log() {
        writeln!(console.output, "Saved in {}", log.display())?;
    }
    Ok(())
}

/// Asks until a move is made, and says whether to go on.
fn ask<G: Game>(
    game: &Listed<G>,
    table: &Table<G>,
    moment: &Moment<G>,
    console: &mut Console,
) -> Result<bool, Failure> {
    let name = game.kit.about().seat_name(moment.seat.unwrap_or_default());
    writeln!(console.output, "{} Type `quit` to stop.", game.screen.help())?;
    loop {
        write!(console.output, "{name}> ")?;
        console.output.flush()?;
        let Some(line) = read_line(console)? else {
            writeln!(console.output)?;
            return Ok(false);
        };
        match line.to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" | "q" => return Ok(false),
            "help" | "?" => {
                writeln!(console.output, "{} Every move is saved.", game.screen.help())?;
            }
            _ => match game.screen.read(&line).and_then(|play| table.play(moment, None, play)) {
                Ok(()) | Err(Rejection::Stale | Rejection::Over) => return Ok(true),
                Err(refusal) => {
                    writeln!(console.output, "No: {}.", printable(&refusal.to_string()))?;
                }
            },
        }
    }
}
