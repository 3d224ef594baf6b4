//! The debugger's part of a match's state, and its reducer.

use std::path::PathBuf;
use std::sync::Arc;

use turnback_ai::Player;
use turnback_core::{Control, Mismatch, Problem, Rejection, Seat, Viewer, printable};
use turnback_host::Input;
use turnback_inspect::{Filter, Parting, Refusal};
use turnback_rules::{AnyMatch, MatchAction};

use super::OpenMatch;

const MAX_REFUSALS: usize = 50;

#[derive(Clone, Default)]
pub(crate) struct Debugging {
    pub(crate) is_open: bool,
    pub(crate) lens: Lens,
    /// The latest first.
    pub(crate) refusals: Vec<Refusal>,
    pub(crate) comparison: Option<Arc<Comparison>>,
    /// What came of the last thing that the user asked for.
    pub(crate) news: Option<Result<String, Problem>>,
    pub(crate) test: Option<ExportedTest>,
}

/// The test that was exported last, until it is dismissed.
#[derive(Clone)]
pub(crate) struct ExportedTest {
    pub(crate) path: PathBuf,
    /// Where the user finds it, in words.
    pub(crate) place: String,
    pub(crate) text: String,
    pub(crate) is_open: bool,
    /// The lines that did not hold, if it has been run as it is.
    pub(crate) run: Option<Result<Vec<Mismatch>, Problem>>,
}

impl ExportedTest {
    /// Whether it can be run without a compiler.
    pub(crate) fn is_a_scenario(&self) -> bool {
        self.path.extension().is_none_or(|ending| ending != "rs")
    }
}

/// How the user has chosen to look at the match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lens {
    pub(crate) tab: Tab,
    /// Whose view the game's screen shows, unless it is as the match was played.
    pub(crate) viewer: Option<Viewer>,
    pub(crate) filter: Filter,
    /// Paths of the state.
    pub(crate) watches: Vec<String>,
    pub(crate) speed_percent: i32,
}

impl Default for Lens {
    fn default() -> Self {
        Self {
            tab: Tab::Step,
            viewer: None,
            filter: Filter::default(),
            watches: Vec::new(),
            speed_percent: 100,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tab {
    Step,
    State,
    Watch,
    Try,
    Branches,
    Compare,
}

/// Another run of the match, to be shown beside it.
pub(crate) struct Comparison {
    /// The branch that it was compared with.
    pub(crate) branch: usize,
    pub(crate) title: String,
    pub(crate) other: AnyMatch,
    pub(crate) parting: Option<Parting>,
}

pub(crate) enum DebugAction {
    Show(bool),
    Adjust(Lens),
    /// Take a seat from its bot, or give it back.
    Swap(Seat),
    /// Apply an action that is written in JSON.
    Inject(String),
    /// Play on from the end of the branch.
    RunOn,
    Ask(DebugJob),
    Compared(Comparison),
    /// The exported test is now this.
    Test(Option<ExportedTest>),
    /// What came of running the test with this text.
    Ran(String, Result<Vec<Mismatch>, Problem>),
    Tell(Option<Result<String, Problem>>),
}

/// Work that takes time or touches the disk.
pub(crate) enum DebugJob {
    Export {
        step: usize,
    },
    /// Save an exported test with any edits, and run it.
    Run(ExportedTest),
    Save {
        branch: usize,
    },
    Compare {
        branch: usize,
    },
    Rerun(Vec<(String, String)>),
}

impl OpenMatch {
    pub(in crate::state) fn open_debugger(&mut self) {
        if !self.debugging.is_open {
            self.step_away();
            self.debugging_mut().is_open = true;
        }
    }

    pub(super) fn close_debugger(&mut self) {
        if self.debugging.is_open {
            self.debugging_mut().is_open = false;
            self.come_back();
        }
    }

    pub(in crate::state) fn debug(
        &mut self,
        action: DebugAction,
    ) -> Result<Option<DebugJob>, Rejection> {
        match action {
            DebugAction::Show(true) => self.open_debugger(),
            DebugAction::Show(false) => self.close_debugger(),
            DebugAction::Adjust(lens) => {
                let debugging = self.debugging_mut();
                debugging.news.take_if(|_| lens.tab != debugging.lens.tab);
                debugging.lens = lens;
            }
            DebugAction::Swap(seat) => {
                // The pause makes stale whatever the bot is thinking of.
                self.control(Control::Pause)?;
                let bot = Player::Bot(self.bots[seat.index()]);
                let player = if self.humans().contains(seat) { bot } else { Player::Human };
                self.send(Input::Reseat(seat, player))?;
            }
            DebugAction::Inject(json) => {
                let failure = self.inject(&json).err();
                self.debugging_mut().news = failure.map(Err);
            }
            DebugAction::RunOn => self.play_from(usize::MAX)?,
            DebugAction::Ask(job) => {
                self.debugging_mut().news = Some(Ok("Working…".to_owned()));
                return Ok(Some(job));
            }
            DebugAction::Compared(comparison) => {
                if let Some(parting) = &comparison.parting {
                    self.control(Control::Seek(parting.step))?;
                }
                let debugging = self.debugging_mut();
                debugging.lens.tab = Tab::Compare;
                debugging.news = None;
                debugging.comparison = Some(Arc::new(comparison));
            }
            DebugAction::Test(test) => {
                self.debugging_mut().news = None;
                self.debugging_mut().test = test;
            }
            DebugAction::Ran(script, run) => {
                let debugging = self.debugging_mut();
                debugging.news = None;
                let test = debugging.test.as_mut().filter(|test| test.text == script);
                test.ok_or(Rejection::Stale)?.run = Some(run);
            }
            DebugAction::Tell(news) => self.debugging_mut().news = news,
        }
        Ok(None)
    }

    fn debugging_mut(&mut self) -> &mut Debugging {
        Arc::make_mut(&mut self.debugging)
    }

    fn inject(&mut self, json: &str) -> Result<(), Problem> {
        let action = self.timeline().read_action(json).map_err(|error| {
            Problem::new(
                format_args!("that is no action of this game: {error}"),
                "Press Edit beside an action on offer, and change that.",
            )
        })?;
        self.send(Input::Match(MatchAction::Inject(action))).map_err(|why| {
            let step = self.timeline().position().step;
            self.note_refusal(Refusal {
                step,
                action: printable(json.trim()),
                reason: why.to_string(),
            });
            Problem::new(format_args!("the rules refuse that: {why}"), "Nothing has changed.")
        })
    }

    pub(super) fn note_refusal(&mut self, refusal: Refusal) {
        let refusals = &mut self.debugging_mut().refusals;
        refusals.truncate(MAX_REFUSALS - 1);
        refusals.insert(0, refusal);
    }
}
