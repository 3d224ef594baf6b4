//! Walks each effect once: names become indices, steps move to one list, and a word that could
//! mean nothing where it stands is refused.

mod effects;
mod steps;

use std::collections::BTreeMap;

use turnback_core::Problem;

use super::names::{Glossary, Mistake};
use crate::language::{
    Amount, Cards, Filter, Formula, Name, Pick, Place, Players, Step, Test, Value,
};
use crate::pips::rank_name;
use crate::turn::Phase;
use crate::{StepId, Wording};

const MAX_NESTED_READINGS: usize = 32;
/// A selector that looks at each player may stand in one other, since each multiplies the work.
const MAX_SURVEYS: u8 = 2;

/// What the words around a step give a meaning to.
#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is independent of the others")]
pub(super) struct Known {
    pub(super) me: bool,
    pub(super) this: bool,
    pub(super) them: bool,
    pub(super) source: bool,
    pub(super) those: bool,
    pub(super) that_many: bool,
    pub(super) chosen: bool,
    pub(super) shot: bool,
    pub(super) damage: bool,
    pub(super) targeting: bool,
    pub(super) surveys: u8,
    pub(super) in_loop: bool,
    pub(super) in_change: bool,
}

pub(super) struct Linker {
    pub(super) glossary: Glossary,
    pub(super) steps: Vec<Step>,
    pub(super) wordings: BTreeMap<StepId, Wording>,
    pub(super) known: Known,
    /// What is being linked, and how often each word has been met in it.
    owner: Name,
    met: BTreeMap<&'static str, usize>,
    nested_readings: usize,
}

type Linked = Result<(), Mistake>;

impl Linker {
    pub(super) fn new(glossary: Glossary) -> Self {
        let steps = Vec::new();
        let wordings = BTreeMap::new();
        let met = BTreeMap::new();
        Self {
            glossary,
            steps,
            wordings,
            known: Known::default(),
            owner: Name::default(),
            met,
            nested_readings: 0,
        }
    }

    pub(super) fn begin(&mut self, owner: &Name) {
        self.owner = owner.clone();
        self.met.clear();
    }

    /// Notes a use of a word, and refuses it unless it `fits`.
    pub(super) fn word(&mut self, word: &'static str, fits: bool, remedy: &str) -> Linked {
        let met = self.met.entry(word).or_default();
        *met += 1;
        if fits {
            return Ok(());
        }
        let cause = format!("`{word}` makes no sense here in `{}`", self.owner.text);
        Err(Mistake {
            word: Some((word, *met - 1)),
            ..Mistake::at(&self.owner, Problem::new(cause, remedy))
        })
    }

    fn mistake(&self, what: &str, remedy: &str) -> Mistake {
        Mistake::at(&self.owner, Problem::new(format_args!("`{}` {what}", self.owner.text), remedy))
    }

    /// Counts a word that reads a value. Inside a change, each multiplies the work of the others.
    fn read_value(&mut self) -> Linked {
        self.nested_readings += usize::from(self.known.in_change);
        if self.nested_readings <= MAX_NESTED_READINGS {
            return Ok(());
        }
        let what = format!(
            "makes it over {MAX_NESTED_READINGS} times that a `Change` or a `SwitchOff` depends on other effects"
        );
        Err(self.mistake(&what, "Leave some out."))
    }

    pub(super) fn maybe<T>(
        &mut self,
        part: &mut Option<T>,
        link: fn(&mut Self, &mut T) -> Linked,
    ) -> Linked {
        part.iter_mut().try_for_each(|part| link(self, part))
    }

    fn cards(&mut self, cards: &mut Cards) -> Linked {
        match cards {
            Cards::This => {
                self.word("This", self.known.this, "Only a card's own effects can use it.")?;
            }
            Cards::Those => self.those("Those")?,
            Cards::Top(place, count) => self.place(place).and(self.amount(count))?,
            Cards::Every(places) => places.iter_mut().try_for_each(|place| self.place(place))?,
            Cards::Random(place) => self.place(place)?,
            Cards::Pick(Pick { by, from, like, count, .. }) => {
                self.players(by).and(self.pickable(from))?;
                self.filter(like).and(self.amount(count))?;
            }
        }
        self.known.those = true;
        Ok(())
    }

    fn those(&mut self, word: &'static str) -> Linked {
        let remedy = "It needs cards: among the steps after a `pick:`, in a `Check`, or after a step that moved some.";
        self.word(word, self.known.those, remedy)
    }

    pub(super) fn pickable(&mut self, places: &mut [Place]) -> Linked {
        places.iter_mut().try_for_each(|place| match place {
            Place::Deck => {
                self.word("Deck", false, "Nobody sees it. First `Move` cards `Aside(Me)`.")
            }
            _ => self.place(place),
        })
    }

    fn place(&mut self, place: &mut Place) -> Linked {
        match place {
            Place::Deck => self.word("Deck", true, ""),
            Place::Discards | Place::Middle => Ok(()),
            Place::Hand(who) | Place::Table(who) | Place::Aside(who) => self.players(who),
        }
    }

    pub(super) fn players(&mut self, players: &mut Players) -> Linked {
        const NO_ME: &str = "An ending belongs to no player. Use `Role`, `InGame` or `Current`.";
        const NO_THEM: &str =
            "It needs a player: from a `target:`, a `pick:`, an `Each` or an event.";
        let known = self.known;
        if matches!(
            players,
            Players::InReach
                | Players::Within(_)
                | Players::Near(..)
                | Players::Wounded
                | Players::Alike
        ) {
            self.read_value()?;
        }
        match players {
            Players::Me => self.word("Me", known.me, NO_ME),
            Players::Others => self.word("Others", known.me, NO_ME),
            Players::InReach => self.word("InReach", known.me, NO_ME),
            Players::Within(distance) => {
                self.word("Within", known.me, NO_ME).and(self.amount(distance))
            }
            Players::Alike => self.word("Alike", known.me, NO_ME),
            Players::Near(who, distance) => self.players(who).and(self.amount(distance)),
            Players::Chosen => {
                self.word("Chosen", known.chosen, "It needs a `PickPlayers` around it.")
            }
            Players::Where(who, test) => self.survey("Where", who, |this| this.test(test)),
            Players::Lowest(who, amount) => self.survey("Lowest", who, |this| this.amount(amount)),
            Players::Highest(who, amount) => {
                self.survey("Highest", who, |this| this.amount(amount))
            }
            Players::Them => self.word("Them", known.them, NO_THEM),
            Players::Source => self.word(
                "Source",
                known.source,
                "It needs a shot, a demand or a change of life to answer to.",
            ),
            Players::Role(name) => self.glossary.roles.link(name).map(drop),
            Players::Holding(filter) => self.filter(filter),
            Players::Next(who) => self.players(who),
            Players::Except(a, b) | Players::Both(a, b) | Players::Either(a, b) => {
                self.players(a).and(self.players(b))
            }
            Players::Current
            | Players::Everyone
            | Players::InGame
            | Players::Wounded
            | Players::Nobody
            | Players::Out
            | Players::FirstOut
            | Players::Ghosts
            | Players::Dying => Ok(()),
        }
    }

    /// Links something that is worked out for each of some players, as `Them`.
    fn survey(
        &mut self,
        word: &'static str,
        who: &mut Players,
        link: impl FnOnce(&mut Self) -> Linked,
    ) -> Linked {
        let outside = self.known;
        let remedy = "`Where`, `Lowest` and `Highest` go at most two deep.";
        self.word(word, outside.surveys < MAX_SURVEYS, remedy).and(self.players(who))?;
        self.known = Known { them: true, surveys: outside.surveys + 1, ..outside };
        link(self).map(|()| self.known = outside)
    }

    pub(super) fn filter(&mut self, filter: &mut Filter) -> Linked {
        match filter {
            Filter::Named(name) => self.glossary.cards.link(name).map(drop),
            Filter::Tagged(name) => self.glossary.tags.link(name).map(drop),
            Filter::Ranks(low, high) => {
                let fits = low <= high && rank_name(*low).and(rank_name(*high)).is_some();
                self.word("Ranks", fits, "Give the lowest and the highest, from 2 to 14 (the ace).")
            }
            Filter::All(parts) | Filter::AnyOf(parts) => {
                parts.iter_mut().try_for_each(|part| self.filter(part))
            }
            Filter::Not(part) => self.filter(part),
            _ => Ok(()),
        }
    }

    pub(super) fn test(&mut self, test: &mut Test) -> Linked {
        match test {
            Test::Is(a, b) => self.players(a).and(self.players(b)),
            Test::Empty(place) => self.place(place),
            Test::ThoseAre(filter) => self.those("ThoseAre").and(self.filter(filter)),
            Test::During(filter) | Test::DuringMyLast(filter) => self.filter(filter),
            Test::InPhase(trigger) => {
                let remedy =
                    "Give `TurnStarts`, `DrawPhase`, `PlayPhase`, `DiscardPhase` or `TurnEnds`.";
                self.word("InPhase", Phase::of(*trigger).is_some(), remedy)
            }
            Test::IsExtraTurn => Ok(()),
            Test::Above(a, b) | Test::Below(a, b) | Test::Equal(a, b) => {
                self.amount(a).and(self.amount(b))
            }
            Test::All(parts) | Test::AnyOf(parts) => {
                parts.iter_mut().try_for_each(|part| self.test(part))
            }
            Test::Not(part) => self.test(part),
        }
    }

    pub(super) fn amount(&mut self, amount: &mut Amount) -> Linked {
        let Amount::Formula(formula) = amount else { return Ok(()) };
        match &mut **formula {
            Formula::Unlimited | Formula::LeftToDraw => Ok(()),
            Formula::HowMany => self.those("HowMany"),
            Formula::ThatMany => {
                let remedy = "It needs the event `LosesLife`, `GainsLife` or `DrawsForTurn`.";
                self.word("ThatMany", self.known.that_many, remedy)
            }
            Formula::Life(who) | Formula::CountOf(who) => self.players(who),
            Formula::Value(who, value) => {
                self.read_value().and(self.players(who)).and(self.value(value))
            }
            Formula::CardsIn(place) => self.place(place),
            Formula::Plus(a, b)
            | Formula::Minus(a, b)
            | Formula::Times(a, b)
            | Formula::Min(a, b)
            | Formula::Max(a, b) => self.amount(a).and(self.amount(b)),
        }
    }

    pub(super) fn value(&mut self, value: &mut Value) -> Linked {
        let Value::Named(name) = value else { return Ok(()) };
        self.glossary.values.link(name).map(drop)
    }
}
