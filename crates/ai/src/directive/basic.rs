//! The directives that suit any game, and what they need of a body.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Channel, Claims, Directive, Progress};

/// A place and all that is within a distance of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location<P> {
    /// Its middle.
    pub at: P,
    /// How far it reaches.
    #[serde(default)]
    pub radius: u16,
}

/// A location, or the tag of one. A tag is looked up at each update, so it can be moved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Spot<P> {
    /// This location.
    At(Location<P>),
    /// Whichever has this tag.
    Tagged(String),
}

impl<P: Copy> Spot<P> {
    /// The location, unless the agent knows no such tag.
    pub fn find(&self, agent: &impl Agent<Place = P>) -> Option<Location<P>> {
        match self {
            Self::At(location) => Some(*location),
            Self::Tagged(tag) => agent.tagged(tag),
        }
    }
}

/// What a body knows of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting<P> {
    /// It is in sight here.
    At(P),
    /// It is out of sight.
    Hidden,
    /// It is dead or no more.
    Gone,
}

/// A body that directives can steer. One that cannot do a thing leaves its method as it is.
pub trait Agent {
    /// A point of the world.
    type Place: Copy + PartialEq;
    /// Another body.
    type Target: Copy + PartialEq;

    /// Where it is.
    fn place(&self) -> Self::Place;

    /// How far it is from a place, in the units of a [`Location`]'s radius.
    fn distance_to(&self, place: Self::Place) -> u16;

    /// Starts towards a location, and says whether there is a way.
    fn head_for(&mut self, location: Location<Self::Place>) -> bool;

    /// Whether it is within a location.
    fn is_in(&self, location: Location<Self::Place>) -> bool {
        self.distance_to(location.at) <= location.radius
    }

    /// The location with a tag.
    fn tagged(&self, _tag: &str) -> Option<Location<Self::Place>> {
        None
    }

    /// A random place within a location.
    fn somewhere_in(&mut self, location: Location<Self::Place>) -> Self::Place {
        location.at
    }

    /// Looks for a target.
    fn look_for(&self, _target: Self::Target) -> Sighting<Self::Place> {
        Sighting::Gone
    }

    /// How far its weapon reaches.
    fn reach(&self) -> u16 {
        0
    }

    /// Strikes at a target that is in sight and within reach, if its weapon is ready.
    fn strike(&mut self, _target: Self::Target) {}

    /// Turns towards a place.
    fn face(&mut self, _place: Self::Place) {}

    /// Shows the animation with this number, until the next update.
    fn animate(&mut self, _id: u16) {}
}

/// A directive for any [`Agent`] with places `P` and targets `T`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant explains its fields")]
#[non_exhaustive]
pub enum Basic<P, T> {
    /// Goes to a location. It is done on arrival, whatever brought the body there.
    Move(Spot<P>),
    /// Strikes a target until it is gone, and chases it if nothing else moves the body. It fails
    /// on reaching the place where the target was last seen without finding it.
    Attack { target: T, last_seen: Option<P> },
    /// Goes from one random `goal` within a location to another, for ever.
    Wander { around: Spot<P>, goal: Option<P> },
    /// Shows an animation for so many updates. The count stands still while another is shown.
    Animate { id: u16, updates: u32 },
    /// Keeps within a distance of a target, until that is gone.
    Follow { target: T, distance: u16, last_seen: Option<P> },
    /// Faces a target, until that is gone.
    Watch { target: T, last_seen: Option<P> },
}

impl<A: Agent> Directive<A> for Basic<A::Place, A::Target> {
    fn absorb(&mut self, newer: &Self, agent: &A) -> bool {
        let centre = |spot: &Spot<_>| spot.find(agent).map(|location| location.at);
        let is_same = match (&mut *self, newer) {
            (Self::Animate { id, updates }, Self::Animate { id: other, updates: more })
                if id == other =>
            {
                *updates = updates.saturating_add(*more);
                return true;
            }
            (Self::Move(own), Self::Move(other))
            | (Self::Wander { around: own, .. }, Self::Wander { around: other, .. }) => {
                centre(own) == centre(other)
            }
            (Self::Attack { target, .. }, Self::Attack { target: other, .. })
            | (Self::Follow { target, .. }, Self::Follow { target: other, .. })
            | (Self::Watch { target, .. }, Self::Watch { target: other, .. }) => target == other,
            _ => false,
        };
        if is_same {
            self.clone_from(newer);
        }
        is_same
    }

    fn update(&mut self, agent: &mut A, claims: &mut Claims) -> Progress {
        let progress = match self {
            Self::Move(spot) => spot.find(agent).and_then(|location| go(agent, claims, location)),
            Self::Wander { around, goal } => {
                around.find(agent).map(|around| wander(agent, claims, around, goal))
            }
            Self::Animate { updates: 0, .. } => Some(Progress::Done),
            Self::Animate { id, updates } => {
                if claims.take(Channel::Anim) {
                    agent.animate(*id);
                    *updates -= 1;
                }
                Some(Progress::Going)
            }
            Self::Attack { target, .. }
            | Self::Follow { target, .. }
            | Self::Watch { target, .. }
                if agent.look_for(*target) == Sighting::Gone =>
            {
                Some(Progress::Done)
            }
            Self::Attack { target, last_seen } => attack(agent, claims, *target, last_seen),
            Self::Follow { target, distance, last_seen } => {
                let radius = if track(agent, claims, *target, last_seen) { *distance } else { 0 };
                last_seen.and_then(|at| go(agent, claims, Location { at, radius }));
                Some(Progress::Going)
            }
            Self::Watch { target, last_seen } => {
                track(agent, claims, *target, last_seen);
                Some(Progress::Going)
            }
        };
        progress.unwrap_or(Progress::Failed)
    }
}

/// `None` if there is no way.
fn go<A: Agent>(
    agent: &mut A,
    claims: &mut Claims,
    location: Location<A::Place>,
) -> Option<Progress> {
    if agent.is_in(location) {
        return Some(Progress::Done);
    }
    (!claims.take(Channel::Move) || agent.head_for(location)).then_some(Progress::Going)
}

/// Notes where a target is, faces that if nothing more urgent has its eye, and says whether it is in sight.
fn track<A: Agent>(
    agent: &mut A,
    claims: &mut Claims,
    target: A::Target,
    last_seen: &mut Option<A::Place>,
) -> bool {
    let seen = if let Sighting::At(place) = agent.look_for(target) { Some(place) } else { None };
    *last_seen = seen.or(*last_seen);
    if let Some(place) = *last_seen
        && claims.is_free(Channel::Attack)
        && claims.take(Channel::Alert)
    {
        agent.face(place);
    }
    seen.is_some()
}

fn attack<A: Agent>(
    agent: &mut A,
    claims: &mut Claims,
    target: A::Target,
    last_seen: &mut Option<A::Place>,
) -> Option<Progress> {
    let is_in_sight = track(agent, claims, target, last_seen);
    let within_reach = Location { at: (*last_seen)?, radius: agent.reach() };
    if !claims.take(Channel::Attack) {
        return Some(Progress::Going);
    }
    if !agent.is_in(within_reach) {
        return go(agent, claims, within_reach);
    }
    // It stands its ground, or a lesser directive would lead it out of reach.
    claims.take(Channel::Move);
    is_in_sight.then(|| {
        agent.strike(target);
        Progress::Going
    })
}

fn wander<A: Agent>(
    agent: &mut A,
    claims: &mut Claims,
    around: Location<A::Place>,
    goal: &mut Option<A::Place>,
) -> Progress {
    if claims.take(Channel::Move) {
        let at = goal
            .filter(|&goal| goal != agent.place())
            .unwrap_or_else(|| agent.somewhere_in(around));
        *goal = agent.head_for(Location { at, radius: 0 }).then_some(at);
    }
    Progress::Going
}

impl<P: fmt::Display> fmt::Display for Spot<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::At(Location { at, .. }) => at.fmt(f),
            Self::Tagged(tag) => write!(f, "“{}”", turnback_core::printable(tag)),
        }
    }
}

impl<P: fmt::Display, T: fmt::Display> fmt::Display for Basic<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Move(spot) => write!(f, "move to {spot}"),
            Self::Attack { target, .. } => write!(f, "attack {target}"),
            Self::Wander { around, .. } => write!(f, "wander around {around}"),
            Self::Animate { id, .. } => write!(f, "show animation {id}"),
            Self::Follow { target, .. } => write!(f, "follow {target}"),
            Self::Watch { target, .. } => write!(f, "watch {target}"),
        }
    }
}
