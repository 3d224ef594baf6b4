//! A scenario's lines, as far as they can be read without the game.

use std::path::Path;

use turnback_core::{Files, Problem, TextFile, printable, scenario_lines};

use crate::folder::{RULES_FILE, Sheet, Source, find_folder, joined};
use crate::ids::{Name, key};
use crate::language::syntax::{Block, Expr, Form};
use crate::language::{Parser, read_expression};
use crate::mistake::Spot;

const VERSION: &str = "1";
/// The lines that say what match it is, wherever they stand.
const SETTINGS: &[&str] = &["game", "seats", "turn", "seed", "set", "decks", "with"];

#[derive(Debug, Default)]
pub(crate) struct Script {
    pub(super) file: String,
    pub(crate) seats: Vec<Name>,
    pub(crate) seed: u64,
    pub(super) settings: Vec<Line>,
    pub(super) lines: Vec<Line>,
}

#[derive(Debug)]
pub(super) struct Line {
    pub(super) number: usize,
    pub(super) text: String,
}

impl Line {
    /// What stands before its colon, and after it.
    pub(super) fn halves(&self) -> Option<(Name, &str)> {
        self.text.split_once(':').map(|(head, rest)| (key(head), rest.trim()))
    }

    /// The rest of it, if it begins with a word.
    pub(super) fn after(&self, word: &str) -> Option<&str> {
        let (first, rest) = self.text.split_once(|it: char| it.is_whitespace() || it == ':')?;
        first.eq_ignore_ascii_case(word).then_some(rest.trim_start_matches([' ', ':']))
    }

    /// The formula of an `expect` that has no colon.
    pub(super) fn formula(&self) -> Option<&str> {
        self.after("expect").filter(|rest| !rest.contains(':'))
    }
}

pub(super) fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let mut is_quoted = false;
    let is_a_gap = move |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        is_quoted ^= letter == '"';
        letter == ',' && depth == 0 && !is_quoted
    };
    list.split(is_a_gap).map(str::trim).filter(|item| !item.is_empty())
}

impl Script {
    pub(crate) fn read(file: &TextFile) -> Result<Self, Problem> {
        let lines = scenario_lines(&file.text, "cards", VERSION)
            .map_err(|problem| problem.in_file(&file.name))?;
        let plain = |text| printable(text).replace(char::is_whitespace, " ");
        let lines = lines.map(|(number, text)| Line { number, text: plain(text) });
        let is_a_setting =
            |line: &Line| line.halves().is_some_and(|(head, _)| SETTINGS.contains(&&*head));
        let (settings, lines) = lines.partition(is_a_setting);
        let mut script = Self { file: file.name.clone(), settings, lines, ..Self::default() };
        script.seats =
            script.setting("seats").flat_map(|(_, list)| items(list)).map(Name::from).collect();
        if let Some((line, seed)) = script.setting("seed").last() {
            let problem =
                || script.at(line, Problem::new("this is no seed", "Give a whole number."));
            script.seed = seed.parse().map_err(|_| problem())?;
        }
        Ok(script)
    }

    pub(super) fn at(&self, line: &Line, problem: Problem) -> Problem {
        problem.at_line(&self.file, line.number)
    }

    pub(super) fn setting(&self, name: &str) -> impl Iterator<Item = (&Line, &str)> {
        let lines = self.settings.iter().filter_map(|line| Some((line, line.halves()?)));
        lines.filter(move |(_, (head, _))| head == name).map(|(line, (_, value))| (line, value))
    }

    /// A path from the scenario's folder.
    fn beside(&self, path: &str) -> String {
        let folder = Path::new(&self.file).parent().and_then(Path::to_str).unwrap_or_default();
        if Path::new(path).is_absolute() { path.to_owned() } else { joined(folder, path) }
    }

    /// The game that it names, or else the one whose folder it is in.
    pub(crate) fn folder(&self, files: &dyn Files) -> Result<String, Problem> {
        if let Some((line, game)) = self.setting("game").last() {
            let found =
                find_folder(&self.beside(game), files).or_else(|_| find_folder(game, files));
            return found.map_err(|problem| self.at(line, problem));
        }
        let above = Path::new(&self.file).ancestors().skip(1).filter_map(Path::to_str);
        let above = above.map(|it| if it.is_empty() { "." } else { it }).chain([".."]);
        let has_rules =
            |it: &&str| files.list(it).iter().any(|name| name.eq_ignore_ascii_case(RULES_FILE));
        above.into_iter().find(has_rules).map(str::to_owned).ok_or_else(|| {
            let remedy =
                "Put it in the game's folder `tests`, or add a line such as `game: ../my-game`.";
            Problem::new("it is not clear which game this is of", remedy).in_file(&self.file)
        })
    }

    /// Gives the match its options, decks and changed cards.
    pub(crate) fn adjust(&self, source: &mut Source, files: &dyn Files) -> Result<(), Problem> {
        let each = |name| {
            self.setting(name).flat_map(|(line, list)| items(list).map(move |it| (line, it)))
        };
        for (line, option) in each("set") {
            let problem = || {
                self.at(
                    line,
                    Problem::new("this sets nothing", "Write it as in `set: target = 1`."),
                )
            };
            let (name, value) = option.split_once('=').ok_or_else(problem)?;
            source.options.insert(name.trim().to_lowercase(), value.trim().to_owned());
        }
        for (line, deck) in each("decks") {
            let deck = if Path::new(deck).extension().is_some() {
                self.beside(deck)
            } else {
                deck.to_owned()
            };
            source.deal(&deck, files).map_err(|problem| self.at(line, problem))?;
        }
        for (_, patch) in each("with") {
            source.patches.extend(Sheet::read(&self.beside(patch), files)?);
        }
        Ok(())
    }

    /// The steps of its `do` lines, and the formulas that it expects to hold.
    pub(crate) fn parse(&self, parser: &mut Parser, start: Spot) -> (Vec<Block>, Vec<Expr>) {
        let mut steps = Vec::new();
        let mut formulas = Vec::new();
        for line in &self.lines {
            let spot = |rest: &str| {
                let before = line.text.chars().count() - rest.chars().count();
                Spot { line: line.number as u32, column: 1 + before as u32, ..start }
            };
            steps.extend(line.after("do").map(|text| parser.read_steps(text, spot(text))));
            formulas.extend(line.formula().map(|text| {
                let formula = parser.mistakes.note(read_expression(text, spot(text)));
                formula.unwrap_or(Expr::leaf(Form::None, start))
            }));
        }
        (steps, formulas)
    }
}
