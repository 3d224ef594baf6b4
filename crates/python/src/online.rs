//! A Python function as an ordinary client.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use turnback_ai::Billing;
use turnback_ai::encoding::Policy;
use turnback_client::{Invitation, Remote, Ticket, autoplay, connect};
use turnback_core::{Problem, Seat, Store};
use turnback_protocol::{Lobby, Request};
use turnback_rules::{AnyPilot, AnyRules, Games};
use turnback_storage::{DataFolder, Disk};

use crate::boundary::{
    BETWEEN_LOOKS, BrokeOff, array, bad_argument, failed, look_for_a_signal, numbers, raise_later,
};
use crate::facts::Facts;
use crate::options;

const GET_THE_FILES: &str = "A server does not send its host's files. \
                             Get them, and give `game=Game(...)` with the host's options.";

/// The seat, the winners, any scores, and the log or else why it is not saved.
pub(crate) type Ending = (u8, Vec<usize>, Option<Vec<i64>>, Option<PathBuf>, Option<String>);

pub(crate) struct Guest {
    name: String,
    act: Arc<Py<PyAny>>,
    copy: Arc<OwnCopy>,
}

/// The setup by which a guest turns the host's views into numbers.
struct OwnCopy {
    games: Games,
    given: Option<Arc<Facts>>,
    /// A match keeps its setup, so the first lobby settles this.
    vetted: OnceLock<Result<Arc<Facts>, Problem>>,
}

struct Function {
    facts: Arc<Facts>,
    act: Arc<Py<PyAny>>,
}

impl Policy for Function {
    fn act(&self, observation: &[i16], legal: &[usize]) -> Result<usize, String> {
        let mut mask = vec![0_i8; self.facts.layout.actions().len()];
        for &action in legal {
            mask[action] = 1;
        }
        let action = Python::attach(|py| {
            let arguments = (
                array(py, &self.facts.shape, observation.to_vec())?,
                array(py, &[mask.len()], mask)?,
            );
            self.act.call1(py, arguments)?.extract(py)
        });
        action.map_err(|error| {
            // It is raised in place of this failure.
            raise_later(error);
            "Python has raised an error".to_owned()
        })
    }
}

impl OwnCopy {
    fn for_match(&self, lobby: &Lobby) -> Result<Arc<Facts>, Problem> {
        let rules = lobby.game_among(&self.games)?;
        let vet = || {
            let facts = self.given.clone().map_or_else(|| set_up(rules, lobby), Ok)?;
            difference(&facts, lobby).map_or(Ok(facts), |it| Err(Problem::new(it, GET_THE_FILES)))
        };
        self.vetted.get_or_init(vet).clone()
    }
}

fn set_up(rules: &AnyRules, lobby: &Lobby) -> Result<Arc<Facts>, Problem> {
    let variant = rules.set_up(&lobby.options, &Disk).map_err(|problem| {
        Problem::new(format_args!("the match cannot be set up here: {problem}"), GET_THE_FILES)
    })?;
    Ok(Facts::of(variant, lobby.options.clone())?.into())
}

/// How a setup is not the host's, as far as a lobby tells.
fn difference(facts: &Facts, lobby: &Lobby) -> Option<String> {
    let Billing { title, edition, .. } = facts.variant.billing();
    let own = (facts.variant.rules().about().name, &title, usize::from(facts.seats));
    let hosts = (&*lobby.game, lobby.title.as_ref().unwrap_or(&title), lobby.seats.len());
    if own != hosts {
        let named = |(_, title, seats): (&str, &String, usize)| format!("{title} for {seats}");
        return Some(format!("the match is of {}, and not of {}", named(hosts), named(own)));
    }
    if lobby.edition != edition {
        return Some("your files differ from the host's".to_owned());
    }
    let (key, value) = options::difference(facts, &lobby.options)?;
    Some(format!("the host has `{key}={value}`, and your game does not"))
}

impl Guest {
    pub(crate) fn new(
        games: Games,
        name: String,
        act: Py<PyAny>,
        given: Option<Arc<Facts>>,
    ) -> Self {
        let copy = OwnCopy { games, given, vetted: OnceLock::new() };
        Self { name, act: act.into(), copy: copy.into() }
    }

    pub(crate) fn play(self, link: &str) -> PyResult<Ending> {
        let invitation = Invitation::read(link).map_err(bad_argument)?;
        // The connection has a thread of its own, so it lasts while the policy thinks on this one.
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let round = async {
            tokio::select! {
                ended = self.sit(&invitation) => ended,
                problem = interruption() => Err(problem),
            }
        };
        match (runtime.block_on(round), self.copy.vetted.get()) {
            (Ok(remote), _) => ending(&remote),
            (Err(_), Some(Err(refusal))) => Err(bad_argument(refusal.clone())),
            (Err(problem), _) => Err(failed(problem)),
        }
    }

    /// Plays a round in the seat that it has a ticket for under its name, or else in a new one.
    async fn sit(&self, invitation: &Invitation) -> Result<Remote, Problem> {
        let folder = DataFolder::of_user();
        let is_ours = |it: &Ticket| it.is_for(invitation, Some(&self.name));
        let ticket = || Ticket::all(&folder).into_iter().find(is_ours);
        let enter = |first| {
            let remote = Store::new(Remote::default()).0.project(Remote::clone, |action| action);
            let copy = self.copy.clone();
            let suits = move |lobby: &Lobby| copy.for_match(lobby).map(drop);
            let server = invitation.server.clone();
            tokio::spawn(connect(remote.clone(), server, first, folder.clone(), suits));
            remote
        };
        let pilot = |lobby: &Lobby, seat| self.pilot(lobby, seat);
        if let Some(held) = ticket() {
            let remote = enter(held.request());
            let ended = autoplay(remote.clone(), pilot).await;
            // A ticket to a seat that has been freed is gone by now. One who was let in, and then
            // sent away, stays away.
            if remote.get().lobby.is_some() || ticket().is_some() {
                return ended;
            }
        }
        let code = invitation.code.clone();
        let name = self.name.clone();
        autoplay(enter(Request::Join { code, name, watch: false }), pilot).await
    }

    fn pilot(&self, lobby: &Lobby, seat: Seat) -> Result<(AnyRules, AnyPilot), Problem> {
        let facts = self.copy.for_match(lobby)?;
        let variant = facts.variant.clone();
        let function = Function { facts, act: self.act.clone() };
        Ok((variant.rules(), variant.policy_pilot(Arc::new(function), seat)))
    }
}

async fn interruption() -> Problem {
    while !look_for_a_signal() {
        tokio::time::sleep(BETWEEN_LOOKS).await;
    }
    Problem::new("it was interrupted", "")
}

fn ending(remote: &Remote) -> PyResult<Ending> {
    let ended = remote.seat.zip(remote.position()).zip(remote.log.clone());
    let ((seat, position), log) =
        ended.ok_or_else(|| BrokeOff::new_err("the round has not ended"))?;
    let unsaved = log.as_ref().err().map(|problem| format!("the log is not saved: {problem:#}"));
    let log = log.ok();
    let broke_off = || {
        let saved = log.as_ref().map(|path| format!("its log is {}", path.display()));
        let whereabouts = saved.or(unsaved.clone()).unwrap_or_default();
        BrokeOff::new_err(format!("the match broke off; {whereabouts}"))
    };
    let winners = position.outcome.ok_or_else(broke_off)?.winners;
    Ok((seat.0, numbers(winners), position.scores.as_deref().map(<[_]>::to_vec), log, unsaved))
}
