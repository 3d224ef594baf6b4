//! A game's own look in the window.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
pub use egui;
use turnback_cli::{Failure, MatchArgs, Progress, Target};
use turnback_core::Problem;
use turnback_log::DataFolder;
use turnback_ui::Entry;
pub use turnback_ui::{Button, Human, Pad, Screen, Table, theme};

/// Play in a window.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// A game to start at once, a log to open in the debugger, or a scenario to play from
    #[arg(value_name = "GAME|LOG")]
    target: Option<PathBuf>,
    #[command(flatten)]
    flags: MatchArgs,
}

/// Opens the window of a program with any list of games, as its arguments ask.
#[doc(hidden)]
pub fn open(games: &[Entry], program: &str, args: Vec<OsString>) -> ExitCode {
    let matches = Args::command()
        .name(program.to_owned())
        .get_matches_from([program.into()].into_iter().chain(args));
    let args = Args::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    run(games, &args).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(games: &[Entry], Args { target, flags }: &Args) -> Result<(), Failure> {
    let (folder, plan) = (DataFolder::of_user(), flags.plan());
    // A program with one game need not be told which.
    let only = if let [only] = games { Some(PathBuf::from(only.name())) } else { None };
    let first = match target.as_ref().or(only.as_ref().filter(|_| *flags != MatchArgs::default())) {
        Some(target) => {
            Some(match Target::find(target, flags, |name| Entry::named(games, name))? {
                Target::Game(game, plan) => game.open(&plan, &folder)?,
                Target::Log(log) => {
                    let progress = Progress::new();
                    Entry::open_log(games, &log, &plan.players, |percent| progress.tell(percent))?
                }
            })
        }
        None if *flags == MatchArgs::default() => None,
        None => {
            let remedy = format!(
                "Name one before them, such as `{}`.",
                games.first().map_or("", Entry::name)
            );
            return Err(Problem::new("--seed, --set and --bots need a game", remedy).into());
        }
    };
    Ok(turnback_ui::run(games, folder, first)?)
}
