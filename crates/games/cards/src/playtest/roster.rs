//! What a game is made of, and the same game with other decks, plans or weights.

use std::collections::{BTreeMap, BTreeSet};

use turnback_ai::learning::Weights;
use turnback_core::{Game, Problem, TextFile};

use crate::design::DeckLimits;
use crate::folder::{Source, WEIGHTS_FILE};
use crate::ids::{AbilityId, FaceId, Name, RoutineId, key};
use crate::program::{self, DECKLIST, OUTSIDE, Op, Program, Visibility};
use crate::{Cards, CardsSetup};

/// The first of these columns that a sheet has is what its cards cost.
const PRICES: [&str; 2] = ["cost", "price"];

/// How many a deck has of each card, by the card's place in the [`Roster`].
pub type DeckList = BTreeMap<usize, u32>;

/// A game's parts.
#[derive(Clone, Debug)]
pub struct Roster {
    /// The game's name.
    pub title: Name,
    /// What the seats are called.
    pub seats: Vec<Name>,
    /// In the order of the sheet.
    pub cards: Vec<CardInfo>,
    /// The zones that are hands.
    pub hands: Vec<Name>,
    /// The zones that all can see into.
    pub open_zones: Vec<Name>,
    /// What the rules ask of a deck, if players bring one.
    pub deck_limits: Option<DeckLimits>,
    /// The decks that were named for the seats, or else all those of the folder.
    pub decks: Vec<(Name, DeckList)>,
    /// The names of the folder's plans.
    pub plans: Vec<String>,
}

/// A row of the sheet.
#[derive(Clone, Debug)]
pub struct CardInfo {
    /// Its name.
    pub name: Name,
    /// What it costs.
    pub price: Option<i32>,
    /// Whether it is a card for decks, and neither a shared one nor left out.
    pub is_for_decks: bool,
    /// Those in its own cell.
    pub abilities: Vec<AbilityInfo>,
}

/// One of a card's abilities.
#[derive(Clone, Debug)]
pub struct AbilityInfo {
    /// As it is written.
    pub wording: Name,
    /// How to tell that it has done something.
    pub trace: Trace,
}

/// What shows that an ability has done something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trace {
    /// An event that comes of it.
    Event,
    /// That it has gone ahead, as it may do something of which no event tells.
    Firing,
    /// That it is [felt](Cards::is_felt).
    Effect,
}

/// A deck as a file has it.
pub fn deck_text(cards: &[CardInfo], deck: &DeckList) -> String {
    let lines = deck.iter().map(|(&card, count)| format!("{count} {}\n", cards[card].name));
    lines.collect::<Vec<_>>().concat()
}

/// Whether a routine, or a verb that it uses, has a step that no event tells of.
fn is_stealthy(program: &Program, routine: RoutineId) -> bool {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![routine];
    while let Some(routine) = waiting.pop() {
        for instruction in program[routine].ops.iter().filter(|_| !seen.contains(&routine)) {
            match instruction.op {
                Op::Call(verb, _) => waiting.extend(program[verb].routine),
                Op::Push { routine, .. } => waiting.push(routine),
                Op::Edit { property, .. } if program[property].is_quiet => return true,
                Op::Cancel(_)
                | Op::Copy(_)
                | Op::Retarget { .. }
                | Op::Run { .. }
                | Op::Win(..)
                | Op::End(_)
                | Op::SetNext(_)
                | Op::SetCurrent(_) => return true,
                _ => {}
            }
        }
        seen.insert(routine);
    }
    false
}

fn ability_info(program: &Program, ability: AbilityId) -> AbilityInfo {
    let ability = &program[ability];
    let is_a_replacement = program.verbs.iter().any(|verb| verb.instead == ability.hook);
    let trace = match ability.effect {
        Some(_) => Trace::Effect,
        None if is_a_replacement || is_stealthy(program, ability.routine) => Trace::Firing,
        None => Trace::Event,
    };
    AbilityInfo { wording: ability.wording.clone(), trace }
}

impl CardsSetup {
    /// Its parts.
    pub fn roster(&self) -> Roster {
        let program = self.program();
        let column =
            |name: &str| match &program.properties.iter().find(|it| key(&it.name) == name)?.of_card
            {
                program::Source::Printed(column) => Some(column),
                _ => None,
            };
        let prices = PRICES.into_iter().find_map(column);
        let loose: BTreeSet<_> =
            self.opening().iter().filter(|it| it.1 == OUTSIDE).map(|it| it.0).collect();
        let card = |face: FaceId| {
            let abilities = program.face(face).abilities.iter();
            let abilities = abilities.map(|&ability| ability_info(program, ability));
            CardInfo {
                name: program[face].clone(),
                price: prices.map(|column| column[face.index()].number()),
                is_for_decks: !loose.contains(&face) && !program.face(face).is_left_out,
                abilities: abilities.filter(|it| !it.wording.is_empty()).collect(),
            }
        };
        let zones = |sight| {
            let all = program.zones[DECKLIST.index() + 1..].iter();
            all.filter(|zone| zone.sight == sight).map(|zone| zone.name.clone()).collect()
        };
        Roster {
            title: program.title.clone(),
            seats: program.seat_names.clone(),
            cards: (0..program.faces.len()).map(FaceId::at).map(card).collect(),
            hands: zones(Visibility::Private),
            open_zones: zones(Visibility::Open),
            deck_limits: self.deck_rule().map(|rule| DeckLimits {
                sizes: rule.sizes.clone(),
                most_of_a_name: rule.most_of_a_name,
            }),
            decks: self.deck_lists(),
            plans: self.plans(),
        }
    }

    fn deck_lists(&self) -> Vec<(Name, DeckList)> {
        let source = self.source();
        let named: BTreeSet<_> =
            source.dealing().take(source.decks.len() + source.dealt.len()).collect();
        let list = |deck: usize| {
            let mut list = DeckList::new();
            for face in self.decks().get(deck)? {
                *list.entry(face.index()).or_default() += 1;
            }
            Some((source.decks[deck].stem().into(), list))
        };
        named.into_iter().filter_map(list).collect()
    }

    /// The same game with a legal deck for each seat. It is quick enough to do for each match.
    pub fn with_decks(&self, cards: &[CardInfo], decks: &[DeckList]) -> Self {
        let file = |(deck, number): (&DeckList, u8)| TextFile {
            name: format!("deck {number}.txt"),
            text: deck_text(cards, deck),
        };
        let faces = |deck: &DeckList| {
            let copies = |(&card, &count)| std::iter::repeat_n(FaceId::at(card), count as usize);
            deck.iter().flat_map(copies).collect()
        };
        self.redealt(decks.iter().zip(1..).map(file).collect(), decks.iter().map(faces).collect())
    }

    /// The same game with more plans, each a name and a text. They replace any of the same name.
    pub fn with_plans(&self, plans: &[(&str, String)]) -> Result<Self, Problem> {
        let mut source = self.source().clone();
        source.plans.retain(|own| plans.iter().all(|(name, _)| own.stem() != *name));
        let file = |(name, text): &(&str, String)| TextFile {
            name: format!("{name}.plan"),
            text: text.clone(),
        };
        source.plans.extend(plans.iter().map(file));
        Self::load(source)
    }

    /// The same game with other weights for its bots.
    pub fn with_weights(&self, weights: &Weights) -> Result<Self, Problem> {
        let file = TextFile { name: WEIGHTS_FILE.to_owned(), text: weights.write(Cards::NAME) };
        Self::load(Source { weights: Some(file), ..self.source().clone() })
    }
}
