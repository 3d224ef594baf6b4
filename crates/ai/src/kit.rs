//! What comes in a game's box beside the rules: its names and its bots.

use std::sync::Arc;

use serde::Serialize;
use turnback_core::{
    Action, Dice, Files, Game, Mismatch, OptionSpec, Outcome, Output, Problem, Seat, Seats, Setup,
    Timeline, Undo, choose,
};

use crate::bot::Source;
use crate::narrator::Silent;
use crate::random::Random;
use crate::{Bot, Census, Gateway, HUMAN, Narrator, Player, Sight};

/// A game described in terms that suit any game, for menus and lists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct About {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// What it is, in a sentence.
    pub summary: &'static str,
    /// Its tick rate, if it is real-time.
    pub ticks_per_second: Option<u32>,
    /// Whether people who share a screen must not see each other's views.
    pub has_secrets: bool,
    /// Its options.
    pub options: Vec<OptionSpec>,
    /// Its bots.
    pub bots: Vec<BotInfo>,
    /// An example of the name of another program as a player, if the game takes those.
    pub outside_bot: Option<&'static str>,
    #[serde(skip)]
    seat_names: &'static [&'static str],
}

/// A bot, as a menu lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BotInfo {
    /// Its name in a list of players.
    pub name: &'static str,
    /// How it plays, in a sentence.
    pub summary: &'static str,
}

impl About {
    /// What people call a seat.
    pub fn seat_name(&self, seat: Seat) -> String {
        let named = self.seat_names.get(seat.index());
        named.map_or_else(|| format!("Player {}", seat.index() + 1), ToString::to_string)
    }

    /// Whose move an Undo takes back, and how freely. Among several people it stops at a draw or
    /// a reveal if it `is_guarded`, and where they keep secrets each takes back only their own move.
    pub fn undo_for(
        &self,
        humans: Seats,
        at_screen: Option<Seat>,
        is_guarded: bool,
    ) -> (Seats, Undo) {
        match at_screen {
            _ if humans.len() < 2 || !is_guarded => (humans, Undo::Freely),
            Some(seat) if self.has_secrets => (seat.into(), Undo::UntilRevealOrReply),
            _ => (humans, Undo::UntilReveal),
        }
    }

    /// An outcome in a few words, such as `Red wins`.
    pub fn verdict(&self, outcome: Outcome) -> String {
        let names: Vec<_> = outcome.winners.iter().map(|seat| self.seat_name(seat)).collect();
        match &names[..] {
            [] => "Draw".to_owned(),
            [one] => format!("{one} wins"),
            [most @ .., last] => format!("{} and {last} win", most.join(", ")),
        }
    }
}

type Builder<G> = Arc<dyn Fn(&<G as Game>::Setup, Dice) -> Box<dyn Bot<G>> + Send + Sync>;

type CensusBuilder<G> = Arc<dyn Fn(&<G as Game>::Setup) -> Box<dyn Census<G>> + Send + Sync>;

type Tester = fn(&str, &dyn Files) -> Result<Vec<Mismatch>, Problem>;

/// A game's names and bots. It starts with the `random` bot.
#[derive(Clone)]
pub struct Kit<G: Game> {
    about: About,
    /// In the order of `about.bots`.
    builders: Vec<Builder<G>>,
    opponent: fn(&G::Setup) -> &'static str,
    verdict: fn(&G::View) -> Option<String>,
    tester: Option<Tester>,
    gateway: Option<Gateway<G>>,
    narrator: Arc<dyn Narrator<G>>,
    census: Option<CensusBuilder<G>>,
}

impl<G: Game> Kit<G> {
    /// A kit with the game's name for people, and a sentence on what it is.
    pub fn new(title: &'static str, summary: &'static str) -> Self {
        let about = About {
            name: G::NAME,
            title,
            summary,
            ticks_per_second: G::TICKS_PER_SECOND,
            has_secrets: false,
            options: G::Setup::options(),
            bots: Vec::new(),
            outside_bot: None,
            seat_names: &[],
        };
        let kit = Self {
            about,
            builders: Vec::new(),
            opponent: |_| "random",
            verdict: |_| None,
            tester: None,
            gateway: None,
            narrator: Arc::new(Silent),
            census: None,
        };
        kit.with_bot("random", "Makes any legal move.", |_, dice| Random::new(dice))
    }

    /// Names the seats, in order.
    pub fn with_seat_names(mut self, names: &'static [&'static str]) -> Self {
        self.about.seat_names = names;
        self
    }

    /// Has people who share a screen take it in turns, with a cover between their views.
    pub fn with_secrets(mut self) -> Self {
        self.about.has_secrets = true;
        self
    }

    /// Words the end of a match in the game's own terms, in place of the names of the seats.
    pub fn with_verdict(self, verdict: fn(&G::View) -> Option<String>) -> Self {
        Self { verdict, ..self }
    }

    /// Lets `turnback test` run the game's scenario files. The function is given a file's path, and
    /// lists the lines that do not hold. A match starts from one with the option `scenario`.
    pub fn with_scenarios(self, tester: Tester) -> Self {
        Self { tester: Some(tester), ..self }
    }

    /// Gives the debugger the game's own words.
    pub fn with_narrator(self, narrator: impl Narrator<G>) -> Self {
        Self { narrator: Arc::new(narrator), ..self }
    }

    /// The game's own words for the debugger, which may be none.
    pub fn narrator(&self) -> &dyn Narrator<G> {
        &*self.narrator
    }

    /// Has balance reports count things of the game's own.
    pub fn with_census<C: Census<G> + 'static>(self, build: fn(&G::Setup) -> C) -> Self {
        Self { census: Some(Arc::new(move |setup| Box::new(build(setup)))), ..self }
    }

    /// What counts the game's own things in matches of a setup, if it has any.
    pub fn census(&self, setup: &G::Setup) -> Option<Box<dyn Census<G>>> {
        self.census.as_ref().map(|build| build(setup))
    }

    /// Adds a bot.
    pub fn with_bot<B: Bot<G> + 'static>(
        mut self,
        name: &'static str,
        summary: &'static str,
        build: impl Fn(&G::Setup, Dice) -> B + Send + Sync + 'static,
    ) -> Self {
        self.about.bots.push(BotInfo { name, summary });
        self.builders.push(Arc::new(move |setup, dice| Box::new(build(setup, dice))));
        self
    }

    /// Lets other programs play, under names that begin as the `example` does up to its first
    /// colon. They cannot go back in time, so on a branch the usual opponent takes their seat.
    pub fn with_outside_bots(mut self, example: &'static str, gateway: Gateway<G>) -> Self {
        (self.about.outside_bot, self.gateway) = (Some(example), Some(gateway));
        self
    }

    /// The bot for another program, if this is the name of one.
    fn outside(&self, name: &str) -> Option<Result<Box<dyn Bot<G>>, Problem>> {
        let ((scheme, address), (own, _)) =
            (name.trim().split_once(':')?, self.about.outside_bot?.split_once(':')?);
        self.gateway.filter(|_| scheme.eq_ignore_ascii_case(own)).map(|gateway| gateway(address))
    }

    /// Names the bot that takes a seat for which nobody has been chosen.
    pub fn with_opponent(self, opponent: fn(&G::Setup) -> &'static str) -> Self {
        Self { opponent, ..self }
    }

    /// The game's description.
    pub fn about(&self) -> &About {
        &self.about
    }

    /// The bot that takes a seat for which nobody has been chosen.
    pub fn opponent(&self, setup: &G::Setup) -> &'static str {
        (self.opponent)(setup)
    }

    /// How a match ended, in a few words.
    pub fn verdict(&self, view: &G::View, outcome: Outcome) -> String {
        (self.verdict)(view).unwrap_or_else(|| self.about.verdict(outcome))
    }

    /// Runs a scenario file, and lists the lines that do not hold.
    pub fn test(&self, path: &str, files: &dyn Files) -> Result<Vec<Mismatch>, Problem> {
        let tester = self.tester.ok_or_else(|| {
            let cause = format!("{} has no scenarios", G::NAME);
            Problem::new(cause, "Check the game's name in the first line.").in_file(path)
        })?;
        tester(path, files)
    }

    /// A player for each seat, from names as a user typed them. One name fills every seat, and
    /// with none a person plays against the usual opponent.
    pub fn cast(
        &self,
        setup: &G::Setup,
        names: &[impl AsRef<str>],
    ) -> Result<Vec<Player>, Problem> {
        let known: Vec<_> = self.about.bots.iter().map(|bot| bot.name).chain([HUMAN]).collect();
        let find = |name: &str| match self.outside(name) {
            Some(bot) => bot.map(|_| Player::Outside(name.trim().into())),
            None => choose("bot", name, &known, |name| name)
                .map(|&name| if name == HUMAN { Player::Human } else { Player::Bot(name) }),
        };
        let mut players =
            names.iter().map(|name| find(name.as_ref())).collect::<Result<Vec<_>, _>>()?;
        let seats = usize::from(G::seats(setup));
        match &players[..] {
            [] => {
                players.push(Player::Human);
                players.resize(seats, Player::Bot(self.opponent(setup)));
            }
            [all] => players.resize(seats, all.clone()),
            _ if players.len() == seats => {}
            _ => {
                return Err(Problem::new(
                    format_args!("{} players are named for {seats} seats", players.len()),
                    "Name one for each seat, or one for them all. `turnback games` lists any option for more seats.",
                ));
            }
        }
        Ok(players)
    }

    /// Builds the bot with this name for a seat of a match, unless the name is no bot's.
    pub fn build(
        &self,
        name: &str,
        setup: &G::Setup,
        seed: u64,
        seat: Seat,
    ) -> Option<Box<dyn Bot<G>>> {
        match self.about.bots.iter().position(|bot| bot.name == name) {
            Some(index) => Some(self.builders[index](setup, Dice::for_bot(seed, seat))),
            None => self.outside(name)?.ok(),
        }
    }

    /// What the bot with this name [weighs](Bot::weigh) for a seat at a step. In a turn-based game
    /// it first thinks through each of the seat's earlier moves, so as to know what it knew then.
    pub fn weigh(
        &self,
        name: &str,
        timeline: &Timeline<G>,
        step: usize,
        seat: Seat,
    ) -> Vec<(G::Move, i64)> {
        let Some(mut bot) = self.build(name, timeline.setup(), timeline.seed(), seat) else {
            return Vec::new();
        };
        let (line, first) = (timeline.line(), if G::TICKS_PER_SECOND.is_some() { step } else { 0 });
        let (mut state, mut unread) = (line.state_at(first), Output::default());
        unread.events.extend(line.events_in(0..=first).map(|(_, told)| told.clone()));
        for action in line.actions_from(first).take(step - first) {
            if matches!(action, Action::Play(mover, _) if *mover == seat) {
                bot.think(&Sight { seat, source: Source::State(&state, &unread.events) });
                unread.events.clear();
            }
            state.advance(action, &mut unread).ok();
        }
        bot.weigh(&Sight { seat, source: Source::State(&state, &unread.events) })
    }
}
