//! A program's games, their looks in a terminal, and the command that it was asked for.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};
use turnback_ai::About;
use turnback_client::Invitation;
use turnback_core::Game;
use turnback_lab::format_of;
use turnback_rules::{AnyRules, Games};
use turnback_storage::{DataFolder, Disk};

use crate::args::{Cli, Command, PlayArgs};
use crate::bulk::Merger;
use crate::output::Heedless;
use crate::plain::PlainText;
use crate::play::Online;
use crate::text_screen::{AnyTextScreen, TerminalGame, erase};
use crate::{
    Console, Failure, Target, TextScreen, check, games, play, replay, review, serve, sim, test,
    train,
};

/// The commands, for some games.
pub struct CommandLine {
    games: Games,
    screens: BTreeMap<&'static str, Box<dyn AnyTextScreen>>,
    own_commands: Vec<OwnCommand>,
    /// By the format of their shards.
    mergers: BTreeMap<&'static str, Merger>,
    version: String,
    window: Option<String>,
}

/// A command that only one program has.
struct OwnCommand {
    name: &'static str,
    about: &'static str,
    run: Box<dyn Fn(Vec<OsString>) -> Result<ExitCode, Failure>>,
}

impl CommandLine {
    /// Until a game is given a look of its own, its view is printed field by field.
    pub fn new(games: Games, version: &str) -> Self {
        Self {
            games,
            screens: BTreeMap::new(),
            own_commands: Vec::new(),
            mergers: BTreeMap::new(),
            version: version.to_owned(),
            window: None,
        }
    }

    /// Gives one of the games a look of its own.
    pub fn with_screen<G: Game>(mut self, screen: impl TextScreen<G> + 'static) -> Self {
        self.screens.insert(G::NAME, erase(screen));
        self
    }

    /// Has `--version` say this.
    pub fn with_version(self, version: &str) -> Self {
        Self { version: version.to_owned(), ..self }
    }

    /// Names the command that opens the same games in a window, for messages to suggest.
    pub fn with_window(self, command: &str) -> Self {
        Self { window: Some(command.to_owned()), ..self }
    }

    /// Adds a command, which is given the arguments after its name.
    pub fn with_command(
        mut self,
        name: &'static str,
        about: &'static str,
        run: impl Fn(Vec<OsString>) -> Result<ExitCode, Failure> + 'static,
    ) -> Self {
        self.own_commands.push(OwnCommand { name, about, run: Box::new(run) });
        self
    }

    /// Has `merge` take the shards that such a command writes.
    pub fn with_merger(mut self, format: &'static str, merger: Merger) -> Self {
        self.mergers.insert(format, merger);
        self
    }

    /// Runs the command that the process was started with, and gives its exit status.
    pub fn run(&self) -> ExitCode {
        let mut args = std::env::args_os().skip(1);
        let first = args.next().unwrap_or_default();
        if let Some(command) = self.own_commands.iter().find(|command| first == command.name) {
            return (command.run)(args.collect()).unwrap_or_else(Failure::report);
        }
        let matches = self.parser().get_matches();
        let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let mut stdout = io::stdout().lock();
        let mut console = Console {
            // A match that nobody reads might never end, so it alone stops at a closed pipe.
            output: match cli.command {
                Command::Play(_) => &mut stdout,
                _ => &mut Heedless(stdout),
            },
            folder: DataFolder::of_user(),
            window: self.window.as_deref(),
        };
        self.carry_out(cli.command, &mut console)
            .map_or_else(Failure::report, |()| ExitCode::SUCCESS)
    }

    fn parser(&self) -> clap::Command {
        let own = self.own_commands.iter().map(|it| clap::Command::new(it.name).about(it.about));
        let parser = Cli::command().version(&self.version).subcommands(own);
        match &self.games[..] {
            [only] => of_one_game(parser, only.about()),
            _ => parser,
        }
    }

    fn carry_out(&self, command: Command, console: &mut Console) -> Result<(), Failure> {
        let games = &self.games;
        match command {
            Command::Games { json } => Ok(games::list(games, json, console)?),
            Command::Sim(mut args) => {
                let rules = args.study.plan.game(&args.study.game, games)?;
                sim::run(rules, args.study()?, &args.study, console)
            }
            Command::Tournament(mut args) => {
                let rules = args.study.plan.game(&args.study.game, games)?;
                sim::run(rules, args.study()?, &args.study, console)
            }
            Command::Merge(args) => {
                let format = format_of(&Disk::read_text(&args.shards[0])?).unwrap_or_default();
                match self.mergers.get(&*format) {
                    Some(merge) => merge(&args.shards, args.out.as_deref(), &args.output),
                    None => sim::merge(&args, console),
                }
            }
            Command::Check(mut args) => {
                check::run(args.plan.game(&args.game, games)?, &args, console)
            }
            Command::Train(mut args) => {
                train::run(args.plan.game(&args.game, games)?, &args, console)
            }
            Command::Test(args) => test::run(games, &args, console),
            Command::Serve(args) => serve::run(games, &args, console),
            Command::Play(args) => self.play(&args, console),
            Command::Replay(args) => {
                let log = replay::open(&args.log, console)?;
                replay::run(self.with_its_look(log.game_among(games)?), &log, &args, console)
            }
            Command::Review(args) => {
                let log = replay::open(&args.log, console)?;
                review::run(log.game_among(games)?, &log, &args, console)
            }
            Command::Completions { shell } => {
                let mut parser = self.parser();
                let name = parser.get_name().to_owned();
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut parser, name, &mut script);
                Ok(console.output.write_all(&script)?)
            }
        }
    }

    fn play(&self, args: &PlayArgs, console: &mut Console) -> Result<(), Failure> {
        if Invitation::is_url(&args.target.to_string_lossy()) {
            let online = Online::join(&self.games, args, console)?;
            let game = self.with_its_look(self.games.named(&online.game())?);
            return play::online(game, online, console);
        }
        match Target::find(&args.target, &args.plan, &self.games, |name| self.games.named(name))? {
            Target::Game(rules, plan) => {
                play::new_match(self.with_its_look(rules), &self.games, &plan, args, console)
            }
            Target::Log(log) => play::saved_match(
                self.with_its_look(log.game_among(&self.games)?),
                &log,
                args,
                console,
            ),
        }
    }

    fn with_its_look<'a>(&'a self, rules: &'a AnyRules) -> TerminalGame<'a> {
        let own = self.screens.get(rules.about().name);
        TerminalGame { rules, screen: own.map_or(&PlainText, |screen| &**screen) }
    }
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
