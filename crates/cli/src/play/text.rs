//! Play for a person: the board in text, a prompt, and a typed move.

use turnback_core::{Game, Rejection, printable};

use super::read_line;
use super::table::{Moment, Table};
use crate::entry::Listed;
use crate::{Console, Failure};

/// Bots can reach a stalemate, so a real-time match between them is left after this much game time.
const MAX_UNATTENDED_SECONDS: u32 = 30 * 60;

/// More than a terminal shows at once.
const COVER_LINES: usize = 100;

pub(super) fn play<G: Game>(
    game: &Listed<G>,
    table: &mut Table<G>,
    console: &mut Console,
) -> Result<(), Failure> {
    let about = game.kit.about();
    writeln!(console.output, "{}. {}\n", about.title, about.summary)?;
    let mut seconds_left = MAX_UNATTENDED_SECONDS;
    let mut at_keyboard = None;
    loop {
        let moment = table.settle();
        let is_hidden = about.has_secrets && table.is_shared() && moment.seen.prompt.is_some();
        if let Some(seat) =
            moment.seat.filter(|&seat| is_hidden && at_keyboard.replace(seat) != Some(seat))
            && !hand_over(&about.seat_name(seat), console)?
        {
            break;
        }
        for line in game.screen.tell(&moment.events, &moment.seen.view, about) {
            writeln!(console.output, "{line}")?;
        }
        if game
            .screen
            .forced(&moment.seen.view)
            .is_some_and(|play| table.play(&moment, None, play).is_ok())
        {
            continue;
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
            writeln!(console.output, "{}.", game.kit.verdict(&moment.seen.view, outcome))?;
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

/// Scrolls one person's secrets away before the next one looks, and says whether to go on.
fn hand_over(name: &str, console: &mut Console) -> Result<bool, Failure> {
    write!(
        console.output,
        "{}Pass the keyboard to {name}, then press Enter.",
        "\n".repeat(COVER_LINES)
    )?;
    console.output.flush()?;
    let line = read_line(console)?;
    writeln!(console.output)?;
    Ok(line.is_some_and(|line| !is_quit(&line)))
}

fn is_quit(line: &str) -> bool {
    ["quit", "exit", "q"].iter().any(|word| line.eq_ignore_ascii_case(word))
}

/// Asks until a move is made, and says whether to go on.
fn ask<G: Game>(
    game: &Listed<G>,
    table: &mut Table<G>,
    moment: &Moment<G>,
    console: &mut Console,
) -> Result<bool, Failure> {
    let name = game.kit.about().seat_name(moment.seat.unwrap_or_default());
    writeln!(console.output, "{} Type `undo` to go back, or `quit` to stop.", game.screen.help())?;
    loop {
        write!(console.output, "{name}> ")?;
        console.output.flush()?;
        let Some(line) = read_line(console)? else {
            writeln!(console.output)?;
            return Ok(false);
        };
        match line.to_lowercase().as_str() {
            "" => {}
            word if is_quit(word) => return Ok(false),
            "help" | "?" => {
                writeln!(console.output, "{} Every move is saved.", game.screen.help())?;
            }
            word => match if word == "undo" {
                table.undo(moment, game.kit.about())
            } else {
                game.screen
                    .read(&line, &moment.seen.view)
                    .and_then(|play| table.play(moment, None, play))
            } {
                Ok(()) | Err(Rejection::Stale | Rejection::Over) => return Ok(true),
                Err(refusal) => {
                    writeln!(console.output, "No: {}.", printable(&refusal.to_string()))?;
                }
            },
        }
    }
}
