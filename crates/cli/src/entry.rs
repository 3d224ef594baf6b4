//! Where a game's types are erased, so that one list can hold them all.

use std::ffi::OsString;
use std::process::ExitCode;

use turnback_ai::{About, Kit};
use turnback_core::{Game, Mismatch, Problem};
use turnback_lab::Study;
use turnback_log::{Disk, Log};
use turnback_net::Hosted;
use turnback_runtime::Plan;

use crate::args::{CheckArgs, PlayArgs, ReplayArgs, StudyArgs};
use crate::online::{self, Visit};
use crate::{Console, Failure, TextScreen, check, play, replay, sim};

/// A game that the command line can run.
pub struct Entry(pub(crate) Box<dyn Commands>, pub(crate) Vec<OwnCommand>);

/// A command that only one game has.
#[derive(Clone, Copy, Debug)]
pub struct OwnCommand {
    /// Its name.
    pub name: &'static str,
    /// What it does, for the list of commands.
    pub about: &'static str,
    /// Runs it, given the arguments after its name.
    pub run: fn(Vec<OsString>) -> Result<ExitCode, Failure>,
}

impl Entry {
    /// Lists a game with its bots, and its look in a terminal.
    pub fn new<G: Game>(kit: Kit<G>, screen: impl TextScreen<G> + 'static) -> Self {
        let kit = kit.with_clock(turnback_runtime::uptime);
        Self(Box::new(Listed { kit, screen: Box::new(screen) }), Vec::new())
    }

    /// Adds a command of the game's own.
    pub fn with_command(mut self, command: OwnCommand) -> Self {
        self.1.push(command);
        self
    }

    pub(crate) fn about(&self) -> &About {
        self.0.about()
    }
}

pub(crate) struct Listed<G: Game> {
    pub(crate) kit: Kit<G>,
    pub(crate) screen: Box<dyn TextScreen<G>>,
}

pub(crate) trait Commands {
    fn about(&self) -> &About;
    fn play(
        &self,
        log: Option<&Log>,
        plan: &Plan,
        args: &PlayArgs,
        console: &mut Console,
    ) -> Result<(), Failure>;
    fn replay(&self, log: &Log, args: &ReplayArgs, console: &mut Console) -> Result<(), Failure>;
    fn study(&self, study: Study, args: &StudyArgs, console: &mut Console) -> Result<(), Failure>;
    fn check(&self, args: &CheckArgs, console: &mut Console) -> Result<(), Failure>;
    fn test(&self, path: &str) -> Result<Vec<Mismatch>, Problem>;
    fn hosted(&self) -> Hosted;
    fn visit(&self, visit: Visit, console: &mut Console) -> Result<(), Failure>;
}

impl<G: Game> Commands for Listed<G> {
    fn about(&self) -> &About {
        self.kit.about()
    }

    fn play(
        &self,
        log: Option<&Log>,
        plan: &Plan,
        args: &PlayArgs,
        console: &mut Console,
    ) -> Result<(), Failure> {
        play::run(self, log, plan, args, console)
    }

    fn replay(&self, log: &Log, args: &ReplayArgs, console: &mut Console) -> Result<(), Failure> {
        replay::run(self, log, args, console)
    }

    fn study(&self, study: Study, args: &StudyArgs, console: &mut Console) -> Result<(), Failure> {
        sim::run(&self.kit, study, args, console)
    }

    fn check(&self, args: &CheckArgs, console: &mut Console) -> Result<(), Failure> {
        check::run(&self.kit, args, console)
    }

    fn test(&self, path: &str) -> Result<Vec<Mismatch>, Problem> {
        self.kit.test(path, &Disk)
    }

    fn hosted(&self) -> Hosted {
        Hosted::new(self.kit.clone())
    }

    fn visit(&self, visit: Visit, console: &mut Console) -> Result<(), Failure> {
        online::play(self, visit, console)
    }
}
