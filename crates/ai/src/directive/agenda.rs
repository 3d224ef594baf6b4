//! A body's directives, and the channels that they compete for.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// A part of a body that one directive at a time can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Channel {
    /// Where it goes.
    Move,
    /// What it faces.
    Alert,
    /// What it strikes at.
    Attack,
    /// How it looks.
    Anim,
}

type Channels = ArrayVec<Channel, 4>;

/// The channels that have been taken so far in an update.
#[derive(Debug, Default)]
pub struct Claims(Channels);

impl Claims {
    /// Whether no more urgent directive has taken a channel.
    pub fn is_free(&self, channel: Channel) -> bool {
        !self.0.contains(&channel)
    }

    /// Takes a channel if it is free, and says whether it was.
    pub fn take(&mut self, channel: Channel) -> bool {
        self.is_free(channel) && self.0.try_push(channel).is_ok()
    }
}

/// How far a directive has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It stays, even if it could do nothing this time.
    Going,
    /// It has done its work, and is removed.
    Done,
    /// It cannot do its work, and is removed.
    Failed,
}

/// A standing order to a body of type `A`.
pub trait Directive<A> {
    /// Takes over the details of a newer directive if that means the same, and says whether it did.
    fn absorb(&mut self, newer: &Self, agent: &A) -> bool;

    /// Acts through whichever channels it can take.
    fn update(&mut self, agent: &mut A, claims: &mut Claims) -> Progress;
}

/// A directive on an agenda.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry<D> {
    /// The higher, the sooner it runs.
    pub priority: i32,
    /// The directive.
    pub directive: D,
    holds: Channels,
}

impl<D> Entry<D> {
    /// The channels that it took in the last update.
    pub fn holds(&self) -> &[Channel] {
        &self.holds
    }
}

/// Directives, the most urgent first. Of two with one priority, the older is first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Agenda<D>(Vec<Entry<D>>);

impl<D> Default for Agenda<D> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<D> Agenda<D> {
    /// Its directives, in the order in which they run.
    pub fn entries(&self) -> &[Entry<D>] {
        &self.0
    }

    /// Adds a directive. If one that is there absorbs it, that one takes the new priority.
    pub fn add<A>(&mut self, priority: i32, directive: D, agent: &A)
    where
        D: Directive<A>,
    {
        match self.0.iter_mut().position(|entry| entry.directive.absorb(&directive, agent)) {
            Some(place) => self.0[place].priority = priority,
            None => self.0.push(Entry { priority, directive, holds: Channels::new() }),
        }
        self.0.sort_by_key(|entry| std::cmp::Reverse(entry.priority));
    }

    /// Takes away the directives for which `is_kept` is false.
    pub fn retain(&mut self, mut is_kept: impl FnMut(&D) -> bool) {
        self.0.retain(|entry| is_kept(&entry.directive));
    }

    /// Runs every directive, and gives those that failed.
    pub fn update<A>(&mut self, agent: &mut A) -> Vec<D>
    where
        D: Directive<A> + Clone,
    {
        let mut claims = Claims::default();
        let mut failed = Vec::new();
        self.0.retain_mut(|entry| {
            let earlier = claims.0.len();
            let progress = entry.directive.update(agent, &mut claims);
            entry.holds = claims.0[earlier..].iter().copied().collect();
            if progress == Progress::Failed {
                claims.0.truncate(earlier);
                failed.push(entry.directive.clone());
            }
            progress == Progress::Going
        });
        failed
    }

    /// The same in words, for the debugger.
    pub fn in_words(&self, word: impl Fn(&D) -> String) -> Vec<Entry<String>> {
        let worded = |entry: &Entry<D>| Entry {
            priority: entry.priority,
            directive: word(&entry.directive),
            holds: entry.holds.clone(),
        };
        self.0.iter().map(worded).collect()
    }
}
