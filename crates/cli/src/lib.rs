//! The commands of `turnback`, for any list of games.

mod args;
mod check;
mod entry;
mod failure;
mod games;
mod online;
mod plain;
mod play;
mod progress;
mod replay;
mod serve;
mod sim;
mod test;
mod text_screen;

use std::io::{self, Write};
use std::process::ExitCode;

use args::{Cli, Command};
pub use args::{MatchArgs, Target, key_and_value};
use clap::{CommandFactory, FromArgMatches};
pub use entry::Entry;
pub use failure::Failure;
pub use progress::Progress;
pub use text_screen::TextScreen;
use turnback_ai::About;
use turnback_core::{Problem, choose};
use turnback_log::{DataFolder, Log};

/// Runs the command that the process was started with, and gives its exit status.
pub fn main(games: &[Entry]) -> ExitCode {
    let (own, mut args) = (games.iter().flat_map(|game| &game.1), std::env::args_os().skip(1));
    let first = args.next().unwrap_or_default();
    if let Some(command) = own.clone().find(|command| first == command.name) {
        return (command.run)(args.collect()).unwrap_or_else(Failure::report);
    }
    let mut parser =
        Cli::command().subcommands(own.map(|it| clap::Command::new(it.name).about(it.about)));
    if let [only] = games {
        parser = of_one_game(parser, only.about());
    }
    let cli = Cli::from_arg_matches(&parser.get_matches_mut()).unwrap_or_else(|error| error.exit());

    let output = &mut io::stdout().lock();
    let window = match games {
        [only] => format!("{} window", only.about().name),
        _ => "turnback-desktop".to_owned(),
    };
    let mut console = Console { output, folder: DataFolder::of_user(), window };
    run(games, cli.command, parser, &mut console)
        .map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// A program with one game goes by that game's name, and need not be told it.
fn of_one_game(parser: clap::Command, about: &About) -> clap::Command {
    let assume = |arg: clap::Arg| {
        if ["game", "target"].contains(&arg.get_id().as_str()) {
            arg.required(false).default_value(about.name)
        } else {
            arg
        }
    };
    parser.name(about.name).about(about.summary).mut_subcommands(|command| command.mut_args(assume))
}

/// Where a command writes.
struct Console<'a> {
    output: &'a mut dyn Write,
    folder: DataFolder,
    /// The command that opens the window.
    window: String,
}

impl Console<'_> {
    fn print_json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.output, value)?;
        writeln!(self.output)
    }
}

fn run(
    games: &[Entry],
    command: Command,
    mut parser: clap::Command,
    console: &mut Console,
) -> Result<(), Failure> {
    let named = |name: &str| choose("game", name, games, |game| game.about().name);
    let of_log = |log: &Log| named(log.game()).map_err(|problem: Problem| log.in_header(problem));
    match command {
        Command::Games { json } => Ok(games::list(games, json, console)?),
        Command::Sim(args) => named(&args.study.game)?.0.study(args.study()?, &args.study, console),
        Command::Tournament(args) => named(&args.game)?.0.study(args.tournament()?, &args, console),
        Command::Merge(args) => sim::merge(&args, console),
        Command::Check(args) => named(&args.game)?.0.check(&args, console),
        Command::Test(args) => test::run(games, &args, console),
        Command::Replay(args) => {
            let log = Log::open(&args.log)?;
            of_log(&log)?.0.replay(&log, &args, console)
        }
        Command::Completions { shell } => {
            let (name, mut script) = (parser.get_name().to_owned(), Vec::new());
            clap_complete::generate(shell, &mut parser, name, &mut script);
            Ok(console.output.write_all(&script)?)
        }
        Command::Serve(args) => serve::run(games, &args, console),
        Command::Play(args) if turnback_net::Invitation::is_url(&args.target.to_string_lossy()) => {
            let visit = online::Visit::join(games, &args, console)?;
            named(&visit.game())?.0.visit(visit, console)
        }
        Command::Play(args) => match Target::find(&args.target, &args.plan, named)? {
            Target::Game(game, plan) => game.0.play(None, &plan, &args, console),
            Target::Log(log) => of_log(&log)?.0.play(Some(&log), &args.plan.plan(), &args, console),
        },
    }
}
