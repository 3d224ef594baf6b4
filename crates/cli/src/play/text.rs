//! Play for a person: the board or the story in text, a prompt, and a typed move.

use std::path::Path;

use turnback_core::{Cursor, Errand, Game, Problem, Rejection, printable};
use turnback_log::save_together;

use super::keyboard::Keyboard;
use super::table::{Moment, Table};
use crate::entry::Listed;
use crate::{Console, Failure};

/// Bots can reach a stalemate, so a real-time match between them is left after this much game time.
const MAX_UNATTENDED_SECONDS: u32 = 30 * 60;
/// More than a terminal shows at once.
const COVER_LINES: usize = 100;
const FORGET_SCROLLBACK: &str = "\x1b[3J";
/// Longer lines of prose are hard to read.
const MAX_COLUMNS: usize = 88;

pub(super) fn play<G: Game>(
    game: &Listed<G>,
    table: &mut Table<G>,
    console: &mut Console,
) -> Result<(), Failure> {
    let (about, is_prose) = (game.kit.about(), game.screen.is_prose());
    if !is_prose {
        writeln!(console.output, "{}. {}\n", about.title, about.summary)?;
    }
    let (mut seconds_left, mut at_keyboard, mut keyboard) =
        (MAX_UNATTENDED_SECONDS, None, Keyboard::new());
    loop {
        let moment = table.settle();
        let is_hidden = about.has_secrets && table.is_shared() && moment.seen.prompt.is_some();
        if let Some(seat) =
            moment.seat.filter(|&seat| is_hidden && at_keyboard.replace(seat) != Some(seat))
        {
            // One person's secrets scroll away before the next one looks.
            write!(console.output, "{}", "\n".repeat(COVER_LINES))?;
            if keyboard.is_a_persons() {
                write!(console.output, "{FORGET_SCROLLBACK}")?;
            }
            let answer = keyboard.ask(
                &format!("Pass the keyboard to {}, then press Enter.", about.seat_name(seat)),
                true,
                console,
            )?;
            if answer.is_none_or(|line| Errand::read(&line) == Some(Errand::Quit)) {
                break;
            }
        }
        write!(console.output, "{}", told(game, &moment.events, &moment))?;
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
        if !is_prose {
            writeln!(console.output, "\n{}\n", game.screen.show(&moment.seen.view, about))?;
        }
        // A story that has ended can still be undone.
        let stays = is_prose && table.is_attended() && moment.seen.position.outcome.is_some();
        match moment.seen.position.outcome {
            Some(_) if stays => {
                writeln!(console.output, "You can UNDO, RESTORE, RESTART or QUIT.\n")?;
            }
            Some(outcome) => {
                writeln!(console.output, "{}.", game.kit.verdict(&moment.seen.view, outcome))?;
            }
            None if seconds_left == 0 => writeln!(
                console.output,
                "Nobody has won after {} minutes of play.",
                MAX_UNATTENDED_SECONDS / 60
            )?,
            None => {}
        }
        if moment.seen.prompt.is_none() && !stays
            || !ask(game, table, &moment, &mut keyboard, console)?
        {
            break;
        }
    }
    if let Some(log) = table.log() {
        writeln!(console.output, "Saved in {}", log.display())?;
    }
    Ok(())
}

fn told<G: Game>(game: &Listed<G>, events: &[G::Event], moment: &Moment<G>) -> String {
    let lines = game.screen.tell(events, &moment.seen.view, game.kit.about()).into_iter();
    let columns = textwrap::termwidth().min(MAX_COLUMNS);
    lines
        .map(|line| {
            if game.screen.is_prose() {
                textwrap::fill(&line, columns) + "\n\n"
            } else {
                line + "\n"
            }
        })
        .collect()
}

/// Asks until something is done, and says whether to go on.
fn ask<G: Game>(
    game: &Listed<G>,
    table: &mut Table<G>,
    moment: &Moment<G>,
    keyboard: &mut Keyboard,
    console: &mut Console,
) -> Result<bool, Failure> {
    let (about, is_prose) = (game.kit.about(), game.screen.is_prose());
    let name =
        if is_prose { String::new() } else { about.seat_name(moment.seat.unwrap_or_default()) };
    if !is_prose {
        writeln!(
            console.output,
            "{} Type `undo` to go back, or `quit` to stop.",
            game.screen.help(&moment.seen)
        )?;
    }
    loop {
        let Some(line) = keyboard.ask(&format!("{name}> "), is_prose, console)? else {
            return Ok(false);
        };
        let verdict = match (Errand::read(&line), &*line.to_lowercase()) {
            (_, "") => continue,
            (Some(Errand::Quit), _) => return Ok(false),
            (_, "exit") if !is_prose => return Ok(false),
            (_, "help" | "?") if !is_prose => {
                writeln!(
                    console.output,
                    "{} Every move is saved.",
                    game.screen.help(&moment.seen)
                )?;
                continue;
            }
            (Some(Errand::Transcript), _) => {
                let receipt = write_transcript(game, table, moment)
                    .unwrap_or_else(|problem| format!("{problem:#}"));
                writeln!(console.output, "{receipt}\n")?;
                continue;
            }
            (Some(errand), _) => table.run(&errand, moment, about).map(|()| Some(errand.receipt())),
            (None, _) => game
                .screen
                .read(&line, &moment.seen)
                .and_then(|play| table.play(moment, None, play))
                .map(|()| None),
        };
        match verdict {
            Ok(Some(receipt)) => {
                writeln!(console.output, "{}\n", printable(&receipt))?;
                return Ok(true);
            }
            Ok(None) => return Ok(true),
            // Only a timer changes the match while a line is being typed.
            Err(Rejection::Stale | Rejection::Over | Rejection::NotAwaited(_)) => {
                if !moment.seen.position.has_ended {
                    writeln!(console.output, "No: time ran out before that move.")?;
                }
                return Ok(true);
            }
            Err(refusal) => writeln!(
                console.output,
                "No: {}.",
                printable(refusal.to_string().trim_end_matches('.'))
            )?,
        }
    }
}

/// Writes all that has been told beside the log, and says where.
fn write_transcript<G: Game>(
    game: &Listed<G>,
    table: &Table<G>,
    moment: &Moment<G>,
) -> Result<String, Problem> {
    let text = told(game, &moment.seen.feed.read(&mut Cursor::default()).events, moment);
    let log = table.log().unwrap_or(Path::new("transcript"));
    let name = format!(
        "{}-{}.txt",
        log.file_stem().unwrap_or_default().display(),
        moment.seen.position.step
    );
    let folder =
        log.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    Ok(format!(
        "The transcript is in {}",
        save_together(folder, [(&*name, &*text)].into_iter())?[0].display()
    ))
}
