//! `turnback play`: the terminal as a frontend, for people or for programs.

mod json;
mod keyboard;
mod table;
mod text;

use std::io::{BufRead, Read};

use table::Table;
use turnback_ai::Player;
use turnback_core::{Game, Problem, catch_panic};
use turnback_log::{Disk, Log, LogWriter};
use turnback_net::protocol::Creation;
use turnback_runtime::{Plan, Ready};

use crate::args::PlayArgs;
use crate::entry::Listed;
use crate::failure::warn;
use crate::online::{self, Visit};
use crate::{Console, Failure, Progress};

const MAX_LINE_BYTES: u64 = 1 << 20;

pub(crate) fn needs_a_window(game: &str, remedy: &str) -> Problem {
    Problem::new(format_args!("{game} is played in real time, which a terminal cannot do"), remedy)
}

pub(crate) fn run<G: Game>(
    game: &Listed<G>,
    log: Option<&Log>,
    plan: &Plan,
    args: &PlayArgs,
    console: &mut Console,
) -> Result<(), Failure> {
    if let Some(server) = &args.server {
        if log.is_some() {
            let remedy = "Name a game, to make a new match.";
            return Err(Problem::new("a log cannot be played on online", remedy).into());
        }
        if G::TICKS_PER_SECOND.is_some() {
            return Err(online::real_time(G::NAME).into());
        }
        let creation = Creation::of::<G>(&plan.choices, &Disk)?;
        return online::play(game, Visit::create(server, creation, args, console)?, console);
    }
    let mut ready = match log {
        Some(log) => {
            let progress = Progress::new();
            Ready::logged(&game.kit, log, &plan.players, |percent| progress.tell(percent))?
        }
        None => Ready::planned(&game.kit, plan, &console.folder)?,
    };
    if G::TICKS_PER_SECOND.is_some() && !args.json && ready.players.contains(&Player::Human) {
        let window = &console.window;
        let remedy = format!("Play it in `{window}`, or add --json to drive it a tick at a time.");
        return Err(needs_a_window(G::NAME, &remedy).into());
    }
    if let Some(path) = &args.log {
        ready.writer = LogWriter::at(path.clone(), &ready.players)?;
    }
    ready.warning.iter().for_each(warn);

    let mut table = Table::new(&game.kit, ready)?;
    let played = catch_panic(|| {
        if args.json {
            json::play(game.kit.about(), &mut table, console)
        } else {
            text::play(game, &mut table, console)
        }
    });
    if let Err(message) = &played {
        table.abort(format!("the view panicked: {message}"));
    }
    table.close()?;
    played.unwrap_or(Ok(()))
}

/// The next line without the space around it, or `None` at the end of the input.
pub(crate) fn read_line() -> Result<Option<String>, Failure> {
    let mut line = Vec::new();
    let length = std::io::stdin().lock().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)?;
    if length as u64 > MAX_LINE_BYTES {
        return Err(Problem::new("a line of input is over 1 MiB", "Give one move a line.").into());
    }
    let text = String::from_utf8_lossy(&line);
    Ok((length > 0).then(|| text.trim_start_matches('\u{feff}').trim().to_owned()))
}
