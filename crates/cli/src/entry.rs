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
use crate::plain::Plain;
use crate::{Console, Failure, TextScreen, check, play, replay, sim};

/// A game that the command line can run.
pub struct Entry(pub(crate) Box<dyn Commands>, pub(crate) Vec<OwnCommand>);

/// A command that only one game or program has.
pub(crate) struct OwnCommand {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) run: Box<dyn Fn(Vec<OsString>) -> Result<ExitCode, Failure>>,
}

impl Entry {
    /// Lists a game with its bots, and its look in a terminal.
    pub fn new<G: Game>(kit: Kit<G>, screen: impl TextScreen<G> + 'static) -> Self {
        let kit = kit.with_clock(turnback_runtime::uptime);
        Self(Box::new(Listed { kit, screen: Box::new(screen) }), Vec::new())
    }

    /// Lists a game that has no look of its own: its view is printed field by field.
    pub fn plain<G: Game>(kit: Kit<G>) -> Self {
        Self::new(kit.clone(), Plain(kit))
    }

    /// Adds a command of the game's own, which is given the arguments after its name.
    pub fn with_command(
        mut self,
        name: &'static str,
        about: &'static str,
        run: impl Fn(Vec<OsString>) -> Result<ExitCode, Failure> + 'static,
    ) -> Self {
        self.1.push(OwnCommand { name, about, run: Box::new(run) });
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
