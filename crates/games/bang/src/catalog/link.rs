//! Walks each effect once: names become indices, steps move to one list, and a word that could
//! mean nothing where it stands is refused.

mod effects;

use std::collections::BTreeMap;

use turnback_core::Problem;

use super::names::{Glossary, Mistake};
use crate::language::{
    Amount, Cards, Filter, Formula, Name, Pick, Place, Players, Step, Steps, Test, Text, Value,
};
use crate::pips::rank_name;
use crate::{StepId, Wording};

const MAX_NESTED_READINGS: usize = 32;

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
    pub(super) shot: bool,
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
        let (steps, wordings, met) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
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
            "makes it over {MAX_NESTED_READINGS} times that a `Change` reads a value, a distance or who is wounded"
        );
        Err(self.mistake(&what, "Leave some out."))
    }

    pub(super) fn steps(&mut self, steps: &mut Steps, known: Known) -> Linked {
        let outside = std::mem::replace(&mut self.known, known);
        let mut written = std::mem::take(&mut steps.written);
        let wordings: Vec<_> =
            written.iter_mut().map(|step| self.step(step)).collect::<Result<_, _>>()?;
        steps.block = self.steps.len() as u32..(self.steps.len() + written.len()) as u32;
        let worded = steps.block.clone().map(StepId).zip(wordings);
        self.wordings.extend(worded.filter_map(|(id, wording)| Some((id, wording?))));
        self.steps.append(&mut written);
        self.known = outside;
        Ok(())
    }

    fn step(&mut self, step: &mut Step) -> Result<Option<Wording>, Mistake> {
        const NO_SHOT: &str = "It needs a shot: use `when: [Shot]`, or `event: IsShot`.";
        let known = self.known;
        let (with_them, looping) =
            (Known { them: true, ..known }, Known { in_loop: true, ..known });
        match step {
            Step::Draw(who, amount)
            | Step::Heal(who, amount)
            | Step::Damage(who, amount)
            | Step::LoseLife(who, amount) => {
                if matches!(amount, Amount::Fixed(..0)) {
                    return Err(self.mistake(
                        "has an amount below 0, which would do nothing",
                        "Use the opposite step: `Discard`, `Heal` or `LoseLife`.",
                    ));
                }
                self.players(who).and(self.amount(amount))?;
            }
            Step::Move(cards, place) => self.cards(cards).and(self.place(place))?,
            Step::Discard(cards) | Step::DrawForTurn(cards) | Step::Show(cards) => {
                self.cards(cards)?;
            }
            Step::Shoot(who) | Step::Win(who) => self.players(who)?,
            Step::Miss => self.word("Miss", known.shot, NO_SHOT)?,
            Step::AddMisses(more) => {
                self.word("AddMisses", known.shot, NO_SHOT).and(self.amount(more))?;
            }
            Step::AddDamage(more) => {
                self.word("AddDamage", known.shot, NO_SHOT).and(self.amount(more))?;
            }
            Step::Demand { who, card, otherwise, .. } => {
                self.players(who).and(self.filter(card))?;
                self.steps(otherwise, with_them)?;
            }
            Step::Check { wanted, then, otherwise } => {
                self.filter(wanted)?;
                self.steps(then, Known { those: true, ..known })?;
                self.steps(otherwise, Known { those: true, ..known })?;
            }
            Step::Choose { who, options, .. } => {
                self.word("Choose", (1..=16).contains(&options.len()), "Give it 1 to 16 options.")?;
                self.players(who)?;
                for option in options {
                    self.maybe(&mut option.test, Self::test)?;
                    self.steps(&mut option.steps, known)?;
                }
            }
            Step::If(test, then) => self.test(test).and(self.steps(then, known))?,
            Step::IfElse(test, then, otherwise) => {
                self.test(test).and(self.steps(then, known)).and(self.steps(otherwise, known))?;
            }
            Step::Each(who, steps) => self.players(who).and(self.steps(steps, with_them))?,
            Step::Repeat(times, steps) => self.amount(times).and(self.steps(steps, looping))?,
            Step::While(test, steps) => self.test(test).and(self.steps(steps, looping))?,
            Step::Loop(steps) => self.steps(steps, looping)?,
            Step::Stop => {
                self.word("Stop", known.in_loop, "It leaves a `Loop`, a `While` or a `Repeat`.")?;
            }
            Step::Afterwards(steps) => {
                self.steps(steps, Known { shot: false, in_loop: false, ..known })?;
            }
            Step::Say(Text(text)) => {
                let is_filled_in = !text.replace("{me}", "").replace("{them}", "").contains('{');
                self.word("Say", is_filled_in, "Between braces it takes only `me` and `them`.")?;
            }
            Step::EndTurn => {}
        }
        Ok(wording(step))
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
        if matches!(players, Players::InReach | Players::Within(_) | Players::Wounded) {
            self.read_value()?;
        }
        match players {
            Players::Me => self.word("Me", known.me, NO_ME),
            Players::Others => self.word("Others", known.me, NO_ME),
            Players::InReach => self.word("InReach", known.me, NO_ME),
            Players::Within(distance) => {
                self.word("Within", known.me, NO_ME).and(self.amount(distance))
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
            | Players::Dying => Ok(()),
        }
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
            Test::During(filter) => self.filter(filter),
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

/// What a step asks or says, if anything.
fn wording(step: &Step) -> Option<Wording> {
    let plain = |text: &str| Wording { text: text.to_owned(), ..Wording::default() };
    Some(match (step, step.cards()) {
        (Step::Say(Text(text)) | Step::Demand { ask: Text(text), .. }, _) => plain(text),
        (Step::Check { wanted, .. }, _) => plain(&in_words(wanted)),
        (Step::Choose { ask, options, .. }, _) => Wording {
            options: options.iter().map(|it| it.label.0.clone()).collect(),
            ..plain(&ask.0)
        },
        (_, Some(Cards::Pick(Pick { ask, decline, .. }))) => Wording {
            decline: decline.clone().map(|text| text.0),
            ..plain(ask.as_ref().map_or("Choose a card.", |text| &text.0))
        },
        _ => return None,
    })
}

fn in_words(filter: &Filter) -> String {
    let joined = |parts: &[Filter], glue| parts.iter().map(in_words).collect::<Vec<_>>().join(glue);
    match filter {
        Filter::Any => "any card".to_owned(),
        Filter::Named(name) | Filter::Tagged(name) => name.text.clone(),
        Filter::Ranks(low, high) => {
            let [low, high] = [low, high].map(|&rank| rank_name(rank).unwrap_or_default());
            if low == high { low.to_owned() } else { format!("{low} to {high}") }
        }
        Filter::All(parts) => joined(parts, " "),
        Filter::AnyOf(parts) => joined(parts, " or "),
        Filter::Not(part) => format!("anything but {}", in_words(part)),
        suit_or_colour => format!("{suit_or_colour:?}").to_lowercase(),
    }
}
