//! The lines of `game.rules` that are not indented.

use super::Parser;
use super::abilities::ABILITY_WORDS;
use super::cursor::Cursor;
use super::outline::{self, Clause};
use super::steps::STEP_WORDS;
use super::syntax::{
    Bearer, DeckRule, Definition, Heading, Part, Pattern, Rules, Verb, VerbSort, Zone,
};
use super::tokens::{Sort, Token};
use crate::limits::{MAX_PLAYERS, MAX_ZONES_IN_A_ROW};
use crate::mistake::{Checked, Mistakes, Spot};
use crate::program::{Arrangement, Visibility};

const VERSION: i32 = 1;
const OPENINGS: &[&str] = &[
    "game", "about", "use", "option", "decks", "triggers", "zones", "player", "card", "start",
    "phase", "to", "measure", "keyword", "help",
];
const BEARERS: &[(&str, Bearer)] =
    &[("game", Bearer::Game), ("player", Bearer::Player), ("card", Bearer::Card)];
/// These may end the heading of a verb.
const TELLINGS: &[&str] = &["saying", "quietly"];
const VERB_SORTS: &[(&str, VerbSort)] =
    &[("to", VerbSort::Plain), ("phase", VerbSort::Phase), ("action", VerbSort::Action)];

/// All that can be read of the rules. It fails if they are of no version that it knows.
pub(crate) fn read_rules(text: &str, start: Spot, mistakes: &mut Mistakes) -> Checked<Rules> {
    let clauses = outline::of(text, start, mistakes);
    // A line that could not be read at all may have been any of those that are missed below.
    let is_whole = mistakes.count() == 0;
    check_version(clauses.first(), start)?;
    let clauses = &clauses[1..];
    // A verb may be used above the line that defines it.
    let headings = clauses.iter().filter_map(|it| it.cursor().verb().ok().flatten());
    let patterns: Vec<_> = headings.map(|verb| verb.pattern).collect();
    let mut rules = Rules::default();
    let mut parser = Parser { verbs: &patterns, mistakes };
    for clause in clauses {
        if let Err(mistake) = parser.declare(clause, &mut rules) {
            parser.mistakes.add(mistake);
            rules.unread.extend(clause.tokens.iter().map(|token| token.key.clone()));
        }
    }
    let is_unread = |word: &str| rules.unread.iter().any(|it| it == word);
    if rules.heading.is_none() && is_whole && !is_unread("for") {
        let remedy = "Add a line such as `game \"My Game\" for 2 to 4`.";
        mistakes.add(start.mistake("the game has no name or number of players", remedy));
    }
    if rules.start.is_none() && is_whole && !is_unread("start") {
        let remedy = "Add `start:`, with the steps that deal and then `take turns`.";
        mistakes.add(Spot { column: 2, ..start }.mistake("the game has no `start`", remedy));
    }
    Ok(Rules { patterns, ..rules })
}

fn check_version(first: Option<&Clause>, start: Spot) -> Checked<()> {
    let remedy = format_args!("Make `cards {VERSION}` their first line.");
    match first.map(|clause| &clause.tokens[..]) {
        Some([cards, Token { sort: Sort::Number(version), spot, .. }]) if cards.is("cards") => {
            let cause = format_args!("these rules are of version {version}, and not {VERSION}");
            if *version == VERSION {
                Ok(())
            } else {
                Err(spot.mistake(cause, "Use a newer release."))
            }
        }
        _ => Err(start.mistake("the rules do not say which version they are of", remedy)),
    }
}

impl Parser<'_> {
    fn declare(&mut self, clause: &Clause, rules: &mut Rules) -> Checked<()> {
        let mut cursor = clause.cursor();
        let first = clause.first();
        if clause.tokens.iter().any(|it| it.is("means")) && clause.block.is_none() {
            rules.formulas.push(cursor.formula()?);
        } else if let Some(verb) = cursor.verb()? {
            cursor.finish()?;
            if verb.sort != VerbSort::Action && verb.pattern.name.is_any(STEP_WORDS) {
                let cause =
                    format_args!("`{}` is one of the language's steps", verb.pattern.name.text);
                let remedy =
                    "Give the verb another name, or a second word as in `to take damage (n):`.";
                return Err(verb.pattern.name.spot.mistake(cause, remedy));
            }
            rules.verbs.push(Verb { block: self.steps(clause.body()?), ..verb });
        } else if cursor.eat("start") {
            if rules.start.replace(self.steps(clause.body()?)).is_some() {
                return Err(first.spot.mistake("this is a second `start`", "Make one of the two."));
            }
        } else if cursor.eat("keyword") {
            let tag = cursor.name("keyword Guard:")?;
            rules.read_meaning(&mut cursor, &tag)?;
            let abilities = self.card_abilities(clause.block.clone().unwrap_or_default());
            rules.keywords.push((tag, abilities));
        } else if cursor.eat("help") {
            rules.read_help(&mut cursor, clause)?;
        } else if cursor.eat("measure") {
            let name = cursor.text("measure \"rounds\": rounds")?;
            let [formula] = clause.body()? else {
                return Err(first
                    .spot
                    .mistake("a measure is one formula", "Give each its own line."));
            };
            let mut formula = formula.cursor();
            rules.measures.push((name.text, formula.expression()?));
            formula.finish()?;
        } else if first.is_any(ABILITY_WORDS) {
            rules.abilities.push(self.ability(clause)?);
            return Ok(());
        } else if cursor.fact(rules)? {
            clause.stands_alone()?;
        } else if first.is_any(STEP_WORDS) || self.verb_at(&cursor).is_some() {
            let remedy = "Indent it under `start:`, a phase or a verb.";
            return Err(first.spot.mistake("this step is in no block", remedy));
        } else {
            let openings = OPENINGS.iter().chain(&ABILITY_WORDS[1..7]);
            return Err(first.unknown("line that begins with", openings.copied()));
        }
        cursor.finish()
    }
}

impl Cursor<'_> {
    /// Reads a declaration that has no block, and says whether this is one.
    fn fact(&mut self, rules: &mut Rules) -> Checked<bool> {
        let spot = self.spot();
        let has_values = self.ahead(1).is_some_and(|it| it.is_any(&["has", "have"]));
        let zones =
            [("zones", false), ("zone", false), ("player zones", true), ("player zone", true)];
        if has_values && let Some(bearer) = self.eat_any(BEARERS) {
            self.next();
            rules.values.extend(self.commas(|this| this.value(bearer))?);
        } else if let Some(is_players) = self.eat_any(&zones) {
            rules.zones.extend(self.commas(|this| this.zone(is_players))?);
        } else if self.eat("game") {
            rules.heading = Some(self.heading()?);
        } else if self.eat("about") {
            rules.about = self.text("about \"Be the first to shed your cards.\"")?.text;
        } else if self.eat("use") {
            self.expect("standard deck", "use standard deck")?;
            rules.has_standard_deck = true;
        } else if self.eat("triggers") {
            self.expect("are pushed", "triggers are pushed")?;
            rules.pushes_triggers = true;
        } else if self.eat("option") {
            rules.options.extend(self.commas(Self::option)?);
        } else if self.eat("decks") {
            rules.decks = Some(self.deck_rule(spot)?);
        } else if self.eat("player") || self.eat("card") {
            return Err(self.wants("`has`, `zones` or a formula", "player has life = 20"));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn range(&mut self, example: &str) -> Checked<(u32, u32)> {
        let least = self.number(example)?;
        let most = if self.eat("to") || self.eat("-") { self.number(example)? } else { least };
        Ok((least.min(most) as u32, least.max(most) as u32))
    }

    fn heading(&mut self) -> Checked<Heading> {
        const EXAMPLE: &str = "game \"My Game\" for 2 to 4";
        let title = self.text(EXAMPLE)?.text;
        self.expect("for", EXAMPLE)?;
        let spot = self.spot();
        let (least, most) = self.range(EXAMPLE)?;
        self.eat_any(&[("players", ()), ("player", ())]);
        if least == 0 || most > MAX_PLAYERS.into() {
            let remedy = format_args!("Keep it from 1 to {MAX_PLAYERS}.");
            return Err(spot.mistake("a game cannot have so many players", remedy));
        }
        Ok(Heading { title, players: least as u8..=most as u8 })
    }

    fn option(&mut self) -> Checked<(Token, i32)> {
        const EXAMPLE: &str = "option target = 100";
        let name = self.name(EXAMPLE)?;
        self.expect("=", EXAMPLE)?;
        let sign = if self.eat("-") { -1 } else { 1 };
        Ok((name, sign * self.number(EXAMPLE)?))
    }

    fn deck_rule(&mut self, spot: Spot) -> Checked<DeckRule> {
        const EXAMPLE: &str = "decks of 30 to 40 cards, at most 2 of a name";
        self.expect("of", EXAMPLE)?;
        let (least, most) = self.range(EXAMPLE)?;
        self.eat("cards");
        let most_of_a_name = self.eat(", at most").then(|| self.number(EXAMPLE)).transpose()?;
        self.eat("of a name");
        Ok(DeckRule {
            spot,
            sizes: least..=most,
            most_of_a_name: most_of_a_name.map(|it| it as u32),
        })
    }

    fn zone(&mut self, is_players: bool) -> Checked<Zone> {
        const EXAMPLE: &str = "player zones deck hidden, hand private, field open live";
        let sights = [
            ("open", Visibility::Open),
            ("private", Visibility::Private),
            ("hidden", Visibility::Hidden),
        ];
        let layouts = [
            ("pile", Arrangement::Pile),
            ("row", Arrangement::Row),
            ("column", Arrangement::Column),
            ("by name", Arrangement::ByName),
        ];
        let spot = self.spot();
        let row = self.any_number().map(|it| it as u32);
        if row.is_some_and(|it| !(1..=MAX_ZONES_IN_A_ROW).contains(&it)) {
            let remedy = format_args!("Keep it from 1 to {MAX_ZONES_IN_A_ROW}.");
            return Err(spot.mistake("a row cannot have so many zones", remedy));
        }
        let name = self.name(EXAMPLE)?;
        let is_live = self.eat("live");
        let sight = self.eat_any(&sights);
        let sight = sight.ok_or_else(|| self.wants("`open`, `private` or `hidden`", EXAMPLE))?;
        if sight == Visibility::Private && !is_players {
            let remedy = "Make it `hidden`, or list it under `player zones`.";
            return Err(spot.mistake("a shared zone has no player to be private to", remedy));
        }
        let is_live = is_live || self.eat("live");
        let layout = self.eat_any(&layouts);
        Ok(Zone { name, is_players, row, sight, is_live: is_live || self.eat("live"), layout })
    }

    fn value(&mut self, bearer: Bearer) -> Checked<Definition> {
        const EXAMPLE: &str = "player has life = 20, mana = 0";
        let name = self.name(EXAMPLE)?;
        self.expect("=", EXAMPLE)?;
        let expr = self.expression_before(Some("quietly"))?;
        Ok(Definition { bearer, name, parameters: Vec::new(), expr, is_quiet: self.eat("quietly") })
    }

    fn formula(&mut self) -> Checked<Definition> {
        const EXAMPLE: &str = "player score means sum points of my won";
        let has_bearer = self.ahead(1).is_some_and(|it| it.sort == Sort::Word && !it.is("means"));
        let bearer = has_bearer.then(|| self.eat_any(BEARERS)).flatten().unwrap_or(Bearer::Game);
        let name = self.name(EXAMPLE)?;
        let mut parameters = Vec::new();
        if bearer == Bearer::Game && self.eat("(") {
            parameters =
                self.commas(|this| this.name("beats(a, b) means rank of a > rank of b"))?;
            self.expect(")", "beats(a, b) means rank of a > rank of b")?;
        }
        self.expect("means", EXAMPLE)?;
        let expr = self.listing()?;
        Ok(Definition { bearer, name, parameters, expr, is_quiet: self.eat("quietly") })
    }

    /// The heading of a verb, a phase or an action, if this is one.
    fn verb(&mut self) -> Checked<Option<Verb>> {
        const EXAMPLE: &str = "to hit (victim) for (n):";
        let Some(sort) = self.eat_any(VERB_SORTS) else { return Ok(None) };
        let mut pattern = Pattern { name: self.verb_name(EXAMPLE)?, rest: Vec::new() };
        let mut targets = Vec::new();
        let mut condition = None;
        if sort == VerbSort::Action {
            targets = self.targets()?;
            condition = self.after("if")?;
            pattern.list(targets.iter().map(|target| target.name.clone()));
        }
        while sort != VerbSort::Action && self.ahead(0).is_some_and(|it| !it.is_any(TELLINGS)) {
            if self.eat("(") {
                pattern.list(self.commas(|this| this.name(EXAMPLE))?);
                self.expect(")", EXAMPLE)?;
            } else {
                pattern.rest.push(Part::Word(self.name(EXAMPLE)?));
            }
        }
        let saying = self.text_after("saying")?;
        let is_quiet = self.eat("quietly");
        Ok(Some(Verb { sort, pattern, targets, condition, saying, is_quiet, block: Vec::new() }))
    }
}

impl Pattern {
    /// Adds parameters that are given with commas between.
    fn list(&mut self, parameters: impl IntoIterator<Item = Token>) {
        for (parameter, place) in parameters.into_iter().zip(0..) {
            self.rest.extend((place > 0).then(|| Part::Word(Token::word(",", parameter.spot))));
            self.rest.push(Part::Parameter(parameter));
        }
    }
}
