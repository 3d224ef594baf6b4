//! Play for a person: the board in text, a prompt, and a typed move.

use turnback_core::{Game, Rejection, printable};

use super::read_line;
use super::table::{Moment, Table};
use crate::entry::Listed;
use crate::{Console, Failure};

/// Bots can reach a stalemate, so a real-time match between them is left after this much game time.
const MAX_UNATTENDED_SECONDS: u32 = 30 * 60;

pub(super) fn play<G: Game>(
    game: &Listed<G>,
    table: &mut Table<G>,
    console: &mut Console,
) -> Result<(), Failure> {
    let about = game.kit.about();
    writeln!(console.output, "{}. {}\n", about.title, about.summary)?;
    let mut seconds_left = MAX_UNATTENDED_SECONDS;
    loop {
        let moment = table.settle();
        for line in moment.events.iter().filter_map(|event| game.screen.tell(event, about)) {
            writeln!(console.output, "{line}")?;
        }
        if let Some(rate) = G::TICKS_PER_SECOND
            && !moment.seen.position.has_ended
            && seconds_left > 0
        {
            table.tick(rate);
            seconds_left -= 1;
            continue;
        }
        writeln!(console.output, "\n{}\n", game.screen.show(&moment.seen.view, about))?;
        if let Some(outcome) = moment.seen.position.outcome {
            writeln!(console.output, "{}.", about.verdict(outcome))?;
        } else if seconds_left == 0 {
            writeln!(
                console.output,
                "Nobody has won after {} minutes of play.",
                MAX_UNATTENDED_SECONDS / 60
            )?;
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
