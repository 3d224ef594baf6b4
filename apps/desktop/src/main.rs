//! The `turnback-desktop` program.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use turnback_cli::{Failure, MatchArgs, Progress, Target};
use turnback_core::Problem;
use turnback_log::DataFolder;
use turnback_ui::Entry;

/// Play Turnback's games in a window.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// A game to start at once, a log to open in the debugger, or a scenario to play from
    #[arg(value_name = "GAME|LOG")]
    target: Option<PathBuf>,
    #[command(flatten)]
    flags: MatchArgs,
}

fn main() -> ExitCode {
    run(&Args::parse()).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(Args { target, flags }: &Args) -> Result<(), Failure> {
    let (games, folder, plan) = (turnback_desktop::games(), DataFolder::of_user(), flags.plan());
    let first = match target {
        Some(target) => {
            Some(match Target::find(target, flags, |name| Entry::named(&games, name))? {
                Target::Game(game, plan) => game.open(&plan, &folder)?,
                Target::Log(log) => {
                    let progress = Progress::new();
                    Entry::open_log(&games, &log, &plan.players, |percent| progress.tell(percent))?
                }
            })
        }
        None if *flags == MatchArgs::default() => None,
        None => {
            let remedy = "Name one, as in `turnback-desktop bomber --seed 1`.";
            return Err(Problem::new("--seed, --set and --bots need a game", remedy).into());
        }
    };
    Ok(turnback_ui::run(&games, folder, first)?)
}
