//! The choices before a match: which game, for how many, with which decks and changes.

use std::fmt;
use std::hash::Hasher;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use turnback_ai::learning::{Judge, UNIT, Weights};
use turnback_ai::{Billing, Dial};
use turnback_core::{
    Files, Game, OptionKind, OptionSpec, Options, Problem, Seat, Setup, TextFile, choose,
};

use crate::Cards;
use crate::compile::{Compiled, compile};
use crate::folder::{SHIPPED, Sheet, Source, find_folder};
use crate::ids::FaceId;
use crate::language::syntax::DeckRule;
use crate::program::{OUTSIDE, Opening, Program};
use crate::scenario::{Cue, Script};
use crate::yardstick::Scales;

pub(crate) const GAME: &str = "game";
/// The options that every card game has. Any other is one of its rules' own.
pub(crate) const OPTION_KEYS: [&str; 6] = [GAME, "players", "decks", "with", "without", "scenario"];
/// Stands for the first of the shipped games.
const SAMPLE: &str = "sample";
const USUAL: &str = "usual";
const NONE: &str = "none";
/// Bots practise on no more pairings of decks than this.
const MAX_EXERCISES: usize = 64;
const PLAYERS: &[&str] = &[USUAL, "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];

/// A game's folder, compiled for a number of players. It is saved as its text and rows.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Source", into = "Source")]
pub struct CardsSetup(Arc<Loaded>);

struct Loaded {
    source: Source,
    opening: Opening,
    /// The cards of each of the source's decks.
    lists: Vec<Vec<FaceId>>,
    /// Setups that differ only in their decks share it.
    common: Arc<Common>,
}

struct Common {
    program: Program,
    deck_rule: Option<DeckRule>,
    cues: Vec<Cue>,
    seed: u64,
    first_seat: Option<Seat>,
    warning: Option<Problem>,
    weights: Weights,
    /// It is made when a bot first needs it.
    judge: OnceLock<Arc<Judge<Cards>>>,
}

impl CardsSetup {
    pub(crate) fn program(&self) -> &Program {
        &self.0.common.program
    }

    pub(crate) fn opening(&self) -> &Opening {
        &self.0.opening
    }

    pub(crate) fn decks(&self) -> &[Vec<FaceId>] {
        &self.0.lists
    }

    pub(crate) fn deck_rule(&self) -> Option<&DeckRule> {
        self.0.common.deck_rule.as_ref()
    }

    /// The same, with a legal deck for each seat. Nothing is compiled again.
    pub(crate) fn redealt(&self, decks: Vec<TextFile>, lists: Vec<Vec<FaceId>>) -> Self {
        let dealt = (0..lists.len()).collect();
        let source = Source { decks, dealt, ..self.source().clone() };
        let loose = self.opening().iter().filter(|it| it.1 == OUTSIDE).map(|it| it.0);
        let opening = self.program().opening(loose, lists.clone()).collect();
        Self(Arc::new(Loaded { source, opening, lists, common: self.0.common.clone() }))
    }

    /// The lines of its scenario.
    pub(crate) fn cues(&self) -> &[Cue] {
        &self.0.common.cues
    }

    pub(crate) fn scenario_seed(&self) -> u64 {
        self.0.common.seed
    }

    pub(crate) fn first_seat(&self) -> Option<Seat> {
        self.0.common.first_seat
    }

    pub(crate) fn source(&self) -> &Source {
        &self.0.source
    }

    /// The game's name and what it is about, as its rules give them, and what can be chosen in it.
    pub(crate) fn billing(&self) -> Billing {
        let program = self.program();
        let dial = |key: &str, values, chosen| Dial { key: key.to_owned(), values, chosen };
        let counts = program.players.iter().map(u8::to_string).collect();
        let mut dials = vec![dial("players", counts, vec![program.seats().to_string()])];
        let decks: Vec<_> = self.source().decks.iter().map(|it| it.stem().to_owned()).collect();
        if program.has_decks {
            let dealt = self.source().dealing().take(program.seats().into());
            let chosen = dealt.filter_map(|deck| decks.get(deck).cloned()).collect();
            dials.push(dial("decks", decks, chosen));
        }
        let own = program.options.iter();
        dials.extend(own.map(|(name, number)| dial(name, Vec::new(), vec![number.to_string()])));
        let about = (!program.about.is_empty()).then_some(("The game", &program.about));
        let rest = program.help.iter().chain(&program.meanings).map(|(it, text)| (&**it, text));
        let help =
            about.into_iter().chain(rest).map(|(it, text)| (it.to_owned(), text.to_string()));
        let help = help.collect();
        Billing {
            title: program.title.to_string(),
            summary: program.about.to_string(),
            help,
            edition: Some(self.edition()),
            dials,
        }
    }

    /// The names of the plans that its folder has for bots.
    pub(crate) fn plans(&self) -> Vec<String> {
        self.program().plans.iter().map(|plan| plan.name.to_string()).collect()
    }

    /// Whether its folder has weights for the bots.
    pub fn is_trained(&self) -> bool {
        self.source().weights.is_some()
    }

    /// It comes of the rules and the cards, and not of the decks, the players or the options.
    pub(crate) fn edition(&self) -> u32 {
        let Source { rules, sheets, patches, without, .. } = self.source();
        let cells = sheets.iter().chain(patches).flat_map(|sheet| sheet.rows.iter().flatten());
        let lines = cells.chain(without).chain([&rules.text]).flat_map(|text| text.lines());
        let mut hasher = fnv::FnvHasher::default();
        for line in lines {
            hasher.write(line.as_bytes());
            hasher.write_u8(0);
        }
        hasher.finish() as u32
    }

    /// Whether its weights were learned on other rules or cards.
    pub fn has_stale_weights(&self) -> bool {
        self.0.common.weights.edition.is_some_and(|it| it != self.edition())
    }

    pub(crate) fn scales(&self) -> Scales {
        Scales::of(self.program(), &self.source().rules.text, self.edition())
    }

    /// What `greedy` goes by.
    pub fn judge(&self) -> Arc<Judge<Cards>> {
        let Common { program, weights, judge, .. } = &*self.0.common;
        judge
            .get_or_init(|| Judge::new(Arc::new(self.scales()), weights, program.seats()).into())
            .clone()
    }

    /// Each of the folder's decks against each, unless some have been named.
    pub(crate) fn exercises(&self) -> Vec<Self> {
        let source = self.source();
        let decks = source.decks.len();
        if !self.program().has_decks || !source.dealt.is_empty() {
            return vec![self.clone()];
        }
        let pairing = |number: usize| {
            let deck = |seat: usize| (number + seat * (1 + number / decks)) % decks;
            let dealt = (0..self.program().seats().into()).map(deck).collect();
            Self::load(Source { dealt, ..source.clone() }).unwrap_or_else(|_| self.clone())
        };
        (0..(decks * decks).min(MAX_EXERCISES)).map(pairing).collect()
    }

    fn read(options: &Options, own: &[(&str, &str)], files: &dyn Files) -> Result<Self, Problem> {
        let scenario = Some(options.text("scenario")).filter(|&path| path != NONE);
        let scenario = scenario.map(|path| TextFile::read(path, files)).transpose()?;
        let script = scenario.as_ref().map(Script::read).transpose()?;
        let folder = match (options.text(GAME), script.as_ref()) {
            (SAMPLE, Some(script)) => script.folder(files)?,
            (SAMPLE, None) => {
                find_folder(files.list(SHIPPED).first().map_or(SAMPLE, |it| it), files)?
            }
            (typed, _) => find_folder(typed, files)?,
        };
        let mut source = Source::read(&folder, files)?;
        source.players = options.text("players").parse().ok();
        if let Some(script) = &script {
            script.adjust(&mut source, files)?;
        }
        let (cells, numbers): (Vec<_>, Vec<_>) = own.iter().partition(|it| it.0.contains('.'));
        let tidy = |&&(key, value): &&(&str, &str)| (key.trim().to_lowercase(), value.to_owned());
        source.options.extend(numbers.iter().map(tidy));
        source.without.extend(options.list("without").filter(|&it| it != NONE).map(String::from));
        for deck in options.list("decks").filter(|&deck| deck != USUAL) {
            source.deal(deck, files)?;
        }
        for patch in options.list("with").filter(|&patch| patch != NONE) {
            source.patches.extend(Sheet::read(patch, files)?);
        }
        for (cell, value) in cells {
            let patch = compile(&source, None)?.catalog.patch(cell, value)?;
            source.patches.push(patch);
        }
        Self::load(Source { scenario, ..source })
    }

    pub(crate) fn load(source: Source) -> Result<Self, Problem> {
        let script = source.scenario.as_ref().map(Script::read).transpose()?;
        let Compiled { program, opening, lists, decks: deck_rule, mistakes, warning, .. } =
            compile(&source, script.as_ref())?;
        mistakes.map_or(Ok(()), Err)?;
        if source.dealt.len() > program.seats().into() {
            let cause = format_args!(
                "{} decks are named for {} seats",
                source.dealt.len(),
                program.seats()
            );
            return Err(Problem::new(cause, "Name one for each seat, or one for them all."));
        }
        let (cues, seed, first_seat) = match &script {
            Some(script) => (script.cues(&program)?, script.seed, script.first_seat(&program)?),
            None => Default::default(),
        };
        let weights = match &source.weights {
            Some(TextFile { name, text }) => Weights::read(Cards::NAME, name, text)?,
            None => Weights {
                middle: 1,
                edition: None,
                by_name: [("score".to_owned(), [UNIT / 10; 2])].into(),
            },
        };
        let judge = OnceLock::new();
        let common = Common { program, deck_rule, cues, seed, first_seat, warning, weights, judge };
        Ok(Self(Arc::new(Loaded { source, opening, lists, common: common.into() })))
    }
}

impl Setup for CardsSetup {
    fn options() -> Vec<OptionSpec> {
        let [game, players, decks, with, without, scenario] = OPTION_KEYS;
        vec![
            OptionSpec::new(game, OptionKind::File(&[SAMPLE]), SAMPLE)
                .described("Game", "A game's folder, or the name of one that is shipped. `sample` is the first of those.")
                .with_extensions(&["rules"]),
            OptionSpec::new(players, OptionKind::Choice(PLAYERS), USUAL).described(
                "Players",
                "How many play. Usually four, or as near as the game allows.",
            ),
            OptionSpec::new(decks, OptionKind::Files(&[USUAL]), USUAL)
                .described("Decks", "Each seat's deck, by its name in the folder or as a file.")
                .with_extensions(&["txt"])
                .advanced(),
            OptionSpec::new(with, OptionKind::Files(&[NONE]), NONE)
                .described("Changes", "Sheets whose rows are laid over the cards of the same name.")
                .with_extensions(&["csv", "xlsx"])
                .advanced(),
            OptionSpec::new(without, OptionKind::Files(&[NONE]), NONE)
                .described("Without", "The names of cards to leave out of the match.")
                .advanced(),
            OptionSpec::new(scenario, OptionKind::File(&[NONE]), NONE)
                .described("Position", "A scenario file, to play from its position.")
                .with_extensions(&["scenario"])
                .advanced(),
        ]
    }

    fn from_options(options: &Options, files: &dyn Files) -> Result<Self, Problem> {
        Self::read(options, &[], files)
    }

    fn from_choices<K: AsRef<str>, V: AsRef<str>>(
        choices: &[(K, V)],
        files: &dyn Files,
    ) -> Result<Self, Problem> {
        let is_common = |(key, _): &(&str, &str)| choose("", key, &OPTION_KEYS, |it| it).is_ok();
        let choices = choices.iter().map(|(key, value)| (key.as_ref(), value.as_ref()));
        let (common, own): (Vec<_>, Vec<_>) = choices.partition(is_common);
        Self::read(&Options::resolve(&Self::options(), &common)?, &own, files)
    }

    fn warning(&self) -> Option<Problem> {
        self.0.common.warning.clone()
    }
}

impl TryFrom<Source> for CardsSetup {
    type Error = String;

    fn try_from(source: Source) -> Result<Self, String> {
        Self::load(source).map_err(|problem| format!("{problem:#}"))
    }
}

impl From<CardsSetup> for Source {
    fn from(setup: CardsSetup) -> Self {
        setup.0.source.clone()
    }
}

impl PartialEq for CardsSetup {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.source == other.0.source
    }
}

impl fmt::Debug for CardsSetup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("CardsSetup").field(&self.program().title).finish()
    }
}
