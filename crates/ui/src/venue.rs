//! Where a match is played, and all that a stage needs to know which depends on that.

use std::sync::Arc;

use turnback_ai::{About, Player};
use turnback_core::{
    Errand, Game, MatchProjection, Problem, Projection, Rejection, Seat, SeatProjection, SeatView,
    Seats, Undo, Viewer,
};
use turnback_net::protocol::Occupant;
use turnback_net::{Remote, RemoteAction, follow};

use crate::widgets::in_words;

pub(crate) enum Venue<G: Game> {
    Local(MatchProjection<G>, Arc<[Player]>),
    /// On a server, which sends one viewer's view.
    Remote(Projection<Remote, RemoteAction>, SeatProjection<G>),
}

/// Who plays a seat.
pub(crate) struct Role {
    pub(crate) name: String,
    pub(crate) is_a_person: bool,
}

impl<G: Game> Venue<G> {
    pub(crate) fn remote(remote: &Projection<Remote, RemoteAction>) -> Result<Self, Problem> {
        Ok(Self::Remote(remote.clone(), follow(remote)?))
    }

    /// The seats of the people at this computer.
    pub(crate) fn humans(&self) -> Vec<(Seat, SeatProjection<G>)> {
        match self {
            Self::Local(host, players) => {
                let seats = (0..)
                    .map(Seat)
                    .zip(players.iter())
                    .filter(|(_, player)| **player == Player::Human);
                seats.map(|(seat, _)| (seat, host.seat(seat))).collect()
            }
            Self::Remote(remote, own) => {
                remote.get().seat.map(|seat| (seat, own.clone())).into_iter().collect()
            }
        }
    }

    /// The view of someone who holds no seat. A server is not asked for any but its own.
    pub(crate) fn seen_by(&self, viewer: Viewer) -> SeatView<G> {
        match self {
            Self::Local(host, _) => host.get().seen_by(viewer),
            Self::Remote(_, own) => own.get(),
        }
    }

    pub(crate) fn roles(&self, about: &About, humans: Seats) -> Vec<Role> {
        let person = |name| Role { name, is_a_person: true };
        let bot = |name| Role { name, is_a_person: false };
        let own = |seat| match humans.len() {
            1 => "You".to_owned(),
            _ if about.has_secrets => about.seat_name(seat),
            _ => format!("Player {}", 1 + humans.iter().take_while(|&it| it != seat).count()),
        };
        match self {
            Self::Local(_, players) => {
                let role = |(seat, player): (Seat, &Player)| match player {
                    Player::Human => person(own(seat)),
                    Player::Bot(name) => bot(in_words(name)),
                    other => bot(other.to_string()),
                };
                (0..).map(Seat).zip(players.iter()).map(role).collect()
            }
            Self::Remote(remote, _) => {
                let role = |(seat, occupant): (Seat, &Occupant)| match occupant {
                    _ if humans.contains(seat) => person(own(seat)),
                    Occupant::Person { name, .. } => person(name.clone()),
                    Occupant::Bot(name) => bot(in_words(name)),
                    _ => bot("Nobody".to_owned()),
                };
                let lobby = remote.get().lobby;
                (0..=u8::MAX)
                    .map(Seat)
                    .zip(lobby.iter().flat_map(|it| &it.seats))
                    .map(role)
                    .collect()
            }
        }
    }

    /// Runs an errand, whose Undo reaches so far.
    pub(crate) fn run(&self, errand: &Errand, reach: (Seats, Undo)) -> Result<(), Rejection> {
        match self {
            Self::Local(host, _) => host
                .get()
                .controls_for(errand, reach)?
                .into_iter()
                .try_for_each(|it| host.control(it)),
            Self::Remote(..) if *errand == Errand::Quit => Ok(()),
            Self::Remote(..) => {
                Err("an online match is saved as it goes, and cannot turn back".into())
            }
        }
    }
}
