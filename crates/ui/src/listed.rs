//! Where a game's types are erased, so that one list can hold them all.

use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use egui::{Painter, Rect};
use turnback_ai::{About, Kit, Player};
use turnback_core::{
    Action, Files, Game, MatchProjection, Problem, Projection, Rejection, Setup, Store, Timeline,
    TimelineAction,
};
use turnback_inspect::{Inspect, Inspector, Parting, Refusal, parting, rerun};
use turnback_lab::{Lab, Ledger, Study};
use turnback_log::{DataFolder, Disk, Log, ReadError};
use turnback_net::protocol::Creation;
use turnback_net::{Hosted, Remote, RemoteAction};
use turnback_runtime::{Plan, Ready, Session};

use crate::Screen;
use crate::entry::Parts;
use crate::erased::{self, AnyTimeline};
use crate::stage::{AnyStage, Stage};
use crate::state::{AppAction, AppState, FollowUp, MatchId, OpenMatch};
use crate::venue::Venue;

/// What the shell needs of a game's kit and screen. Each timeline must be one of this game.
pub(crate) trait AnyGame: Send + Sync {
    fn about(&self) -> &About;
    fn planned(&self, plan: &Plan, folder: &DataFolder) -> Result<Parts, Problem>;
    fn logged(
        &self,
        log: &Log,
        players: &[String],
        progress: &mut dyn FnMut(u8),
    ) -> Result<Parts, ReadError>;
    /// Any timeline as a match of its own, with a new log.
    fn adopted(&self, timeline: &AnyTimeline, players: &[Player], folder: &DataFolder) -> Parts;
    /// The start of a match, with its files read through `files`.
    fn set_up(
        &self,
        choices: &[(String, String)],
        files: &dyn Files,
    ) -> Result<AnyTimeline, Problem>;
    fn has_same_setup(&self, first: &AnyTimeline, second: &AnyTimeline) -> bool;
    /// The same setup with new dice.
    fn reseeded(&self, timeline: &AnyTimeline, seed: u64) -> Result<AnyTimeline, Problem>;
    /// Writes a timeline to a new log.
    fn save(
        &self,
        timeline: &AnyTimeline,
        players: &[Player],
        folder: &DataFolder,
    ) -> Result<PathBuf, Problem>;
    fn inspect(&self, timeline: &AnyTimeline) -> Box<dyn Inspect>;
    fn parting(&self, first: &AnyTimeline, second: &AnyTimeline) -> Option<Parting>;
    /// The same actions under other options, with any files that they name read afresh.
    fn rerun(
        &self,
        timeline: &AnyTimeline,
        choices: &[(String, String)],
    ) -> Result<(AnyTimeline, Option<Parting>), Problem>;
    fn paint_still(&self, painter: &Painter, rect: Rect, timeline: &AnyTimeline, step: usize);
    fn stage(&self, store: &Store<AppState>, open: &OpenMatch) -> Box<dyn AnyStage>;
    /// The bot that takes a seat for which nobody has been chosen, under some options.
    fn opponent(&self, choices: &[(String, String)]) -> Result<&'static str, Problem>;
    fn lab(&self, study: Study) -> Result<Arc<dyn AnyLab>, Problem>;
    fn hosted(&self) -> Hosted;
    /// What asks a server for a match with these options, and how many seats that has.
    fn creation(&self, choices: &[(String, String)]) -> Result<(Creation, u8), Problem>;
    fn remote_stage(
        &self,
        remote: &Projection<Remote, RemoteAction>,
    ) -> Result<Box<dyn AnyStage>, Problem>;
}

/// A [`Lab`] of some game.
pub(crate) trait AnyLab: Send + Sync {
    fn run(
        &self,
        stop: &AtomicBool,
        progress: &(dyn Fn(&Ledger) + Sync),
    ) -> Result<Ledger, Problem>;
    fn history(&self, arm: usize, game: u64) -> Result<(AnyTimeline, &[Player]), Problem>;
}

impl<G: Game> AnyLab for Lab<G> {
    fn run(
        &self,
        stop: &AtomicBool,
        progress: &(dyn Fn(&Ledger) + Sync),
    ) -> Result<Ledger, Problem> {
        self.run(stop, progress)
    }

    fn history(&self, arm: usize, game: u64) -> Result<(AnyTimeline, &[Player]), Problem> {
        self.history(arm, game).map(|(timeline, players)| (AnyTimeline::new(timeline), players))
    }
}

pub(crate) struct Listed<G: Game, S> {
    kit: Kit<G>,
    screen: PhantomData<fn() -> S>,
}

impl<G: Game, S> Listed<G, S> {
    pub(crate) fn new(kit: Kit<G>) -> Self {
        Self { kit: kit.with_clock(turnback_runtime::uptime), screen: PhantomData }
    }

    fn erase(&self, ready: Ready<G>) -> Parts {
        let (kit, opponent) = (self.kit.clone(), self.kit.opponent(ready.timeline.setup()));
        let pilots = ready.pilots(&kit).into_iter().chain(ready.stand_ins(&kit)).collect();
        let Ready { timeline, players, writer, warning, .. } = ready;
        Parts {
            timeline: AnyTimeline::new(timeline.clone()),
            players,
            opponent,
            warning,
            start_session: Box::new(move |store, id, hooks| {
                Session::start(&host(kit, store, id, timeline), pilots, writer, hooks)
            }),
        }
    }
}

/// The projection of a match, which tells the debugger of each move that its rules refuse.
fn host<G: Game>(
    kit: Kit<G>,
    store: &Store<AppState>,
    id: MatchId,
    timeline: Timeline<G>,
) -> MatchProjection<G> {
    let (host, store) = (erased::project(store, id, timeline), store.clone());
    host.clone().witnessed(move |action, why| {
        if let (
            TimelineAction::Answer(seat, answer),
            Rejection::Illegal(_) | Rejection::NotAwaited(_),
        ) = (action, why)
        {
            let now = host.get();
            let action = Inspector::new(kit.clone(), now.clone())
                .describe(now.state(), &Action::Play(seat, answer.play));
            let refusal = Refusal { step: now.state().step(), action, reason: why.to_string() };
            store.dispatch(AppAction::Done(FollowUp::Refused(id, refusal))).ok();
        }
    })
}

impl<G: Game, S: Screen<G>> AnyGame for Listed<G, S> {
    fn about(&self) -> &About {
        self.kit.about()
    }

    fn planned(&self, plan: &Plan, folder: &DataFolder) -> Result<Parts, Problem> {
        Ok(self.erase(Ready::planned(&self.kit, plan, folder)?))
    }

    fn logged(
        &self,
        log: &Log,
        players: &[String],
        progress: &mut dyn FnMut(u8),
    ) -> Result<Parts, ReadError> {
        Ok(self.erase(Ready::logged(&self.kit, log, players, progress)?))
    }

    fn adopted(&self, timeline: &AnyTimeline, players: &[Player], folder: &DataFolder) -> Parts {
        let timeline = timeline.typed::<G>().clone();
        // Other options may have made more seats, or fewer.
        let mut players = players.to_vec();
        players.resize(
            G::seats(timeline.setup()).into(),
            Player::Bot(self.kit.opponent(timeline.setup())),
        );
        self.erase(Ready::new(timeline, players, folder))
    }

    fn set_up(
        &self,
        choices: &[(String, String)],
        files: &dyn Files,
    ) -> Result<AnyTimeline, Problem> {
        Ok(AnyTimeline::new(Timeline::<G>::new(G::Setup::from_choices(choices, files)?, 0)?))
    }

    fn has_same_setup(&self, first: &AnyTimeline, second: &AnyTimeline) -> bool {
        first.typed::<G>().setup() == second.typed::<G>().setup()
    }

    fn reseeded(&self, timeline: &AnyTimeline, seed: u64) -> Result<AnyTimeline, Problem> {
        let setup = timeline.typed::<G>().setup().clone();
        Ok(AnyTimeline::new(Timeline::<G>::new(setup, seed)?.with_choices(timeline.choices())))
    }

    fn save(
        &self,
        timeline: &AnyTimeline,
        players: &[Player],
        folder: &DataFolder,
    ) -> Result<PathBuf, Problem> {
        let mut writer = folder.new_log(G::NAME, players);
        writer.close(timeline.typed::<G>())?;
        Ok(writer.path().to_owned())
    }

    fn inspect(&self, timeline: &AnyTimeline) -> Box<dyn Inspect> {
        Box::new(Inspector::new(self.kit.clone(), timeline.typed::<G>().clone()))
    }

    fn parting(&self, first: &AnyTimeline, second: &AnyTimeline) -> Option<Parting> {
        parting(&self.kit, first.typed(), second.typed())
    }

    fn rerun(
        &self,
        timeline: &AnyTimeline,
        choices: &[(String, String)],
    ) -> Result<(AnyTimeline, Option<Parting>), Problem> {
        let (again, parting) =
            rerun(&self.kit, timeline.typed(), G::Setup::from_choices(choices, &Disk)?)?;
        Ok((AnyTimeline::new(again.with_choices(choices)), parting))
    }

    fn paint_still(&self, painter: &Painter, rect: Rect, timeline: &AnyTimeline, step: usize) {
        S::paint_still(
            painter,
            rect,
            &timeline.typed::<G>().line().state_at(step).view(self.about().onlooker),
        );
    }

    fn stage(&self, store: &Store<AppState>, open: &OpenMatch) -> Box<dyn AnyStage> {
        let host = host(self.kit.clone(), store, open.id, open.timeline.typed::<G>().clone());
        Box::new(Stage::<G, S>::new(Venue::Local(host, open.players.clone()), self.kit.clone()))
    }

    fn opponent(&self, choices: &[(String, String)]) -> Result<&'static str, Problem> {
        Ok(self.kit.opponent(&G::Setup::from_choices(choices, &Disk)?))
    }

    fn lab(&self, study: Study) -> Result<Arc<dyn AnyLab>, Problem> {
        Ok(Arc::new(Lab::new(&self.kit, study, &Disk)?))
    }

    fn hosted(&self) -> Hosted {
        Hosted::new(self.kit.clone())
    }

    fn creation(&self, choices: &[(String, String)]) -> Result<(Creation, u8), Problem> {
        Ok((Creation::of::<G>(choices, &Disk)?, G::seats(&G::Setup::from_choices(choices, &Disk)?)))
    }

    fn remote_stage(
        &self,
        remote: &Projection<Remote, RemoteAction>,
    ) -> Result<Box<dyn AnyStage>, Problem> {
        Ok(Box::new(Stage::<G, S>::new(Venue::remote(remote)?, self.kit.clone())))
    }
}
