//! An arm that is ready to play: its setup, its bots, and what is counted of its games.

use std::hash::Hasher;

use turnback_ai::{Census, Kit, Lockstep, Player, Subject};
use turnback_core::{
    Action, Control, Files, Game, Problem, Reducer, Seat, Seats, Setup, Timeline, TimelineAction,
    catch_panic,
};

use crate::Arm;
use crate::ledger::Heading;
use crate::tally::Played;

pub(crate) struct Table<G: Game> {
    pub(crate) kit: Kit<G>,
    pub(crate) arm: Arm,
    pub(crate) setup: G::Setup,
    pub(crate) bots: Vec<Player>,
    /// The seats and the bots, each with the marks that it has in every game.
    fixtures: Vec<(Subject, Seats)>,
}

impl<G: Game> Table<G> {
    pub(crate) fn new(kit: &Kit<G>, arm: &Arm, files: &dyn Files) -> Result<Self, Problem> {
        let setup = G::Setup::from_choices(&arm.choices, files)?;
        let bots = if arm.bots.is_empty() {
            kit.cast(&setup, &["random"])
        } else {
            kit.cast(&setup, &arm.bots)
        }?;
        if bots.contains(&Player::Human) {
            let remedy = "Name a bot for every seat, or use the command `play`.";
            return Err(Problem::new("a simulation has no seat for a human", remedy));
        }
        let seats = || (0..bots.len() as u8).map(Seat);
        let mut fixtures: Vec<_> = seats()
            .map(|it| (Subject::rated("seat", kit.about().seat_name(it)), it.into()))
            .collect();
        for (place, bot) in
            bots.iter().enumerate().filter(|(place, bot)| !bots[..*place].contains(bot))
        {
            let own = seats().skip(place).filter(|it| bots[it.index()] == *bot).collect();
            fixtures.push((Subject::rated("bot", bot.as_ref()), own));
        }
        Ok(Self { kit: kit.clone(), arm: arm.clone(), setup, bots, fixtures })
    }

    pub(crate) fn census(&self) -> Option<Box<dyn Census<G>>> {
        self.kit.census(&self.setup)
    }

    pub(crate) fn heading(&self) -> Heading {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&serde_json::to_vec(&self.setup).unwrap_or_default());
        let own = self.census().into_iter().flat_map(|census| census.subjects());
        Heading {
            seed: self.arm.seed,
            options: self
                .arm
                .choices
                .iter()
                .map(|(key, value)| (key.trim().to_lowercase(), value.trim().to_owned()))
                .collect(),
            bots: self.bots.iter().map(ToString::to_string).collect(),
            digest: format!("{:016x}", hasher.finish()),
            subjects: self.fixtures.iter().map(|(subject, _)| subject.clone()).chain(own).collect(),
        }
    }

    pub(crate) fn start(&self, game: u64) -> Lockstep<G> {
        Lockstep::start(&self.kit, &self.setup, self.arm.seed_of(game), &self.bots)
    }

    /// Plays the game that `played` has the number of, and fills the rest of it in.
    pub(crate) fn play(
        &self,
        played: &mut Played,
        max_steps: usize,
        mut census: Option<&mut Box<dyn Census<G>>>,
        mut observe: impl FnMut(&Action<G>),
    ) {
        let (fixed, own) = played.marks.split_at_mut(self.fixtures.len());
        fixed.iter_mut().zip(&self.fixtures).for_each(|(mark, (_, seats))| *mark = (*seats, 0));
        own.fill((Seats::NONE, 0));
        let result = catch_panic(|| {
            let (mut table, mut told) = (self.start(played.number), 0);
            let mut note = |subject, seat| played.note(self.fixtures.len() + subject, seat);
            if let Some(census) = &mut census {
                census.begin(table.state().world(), &mut note);
            }
            loop {
                if let Some(census) = &mut census {
                    census.observe(table.state().world(), &table.events()[told..], &mut note);
                    told = table.events().len();
                }
                let Some(action) =
                    (table.state().step() < max_steps).then(|| table.decide()).flatten()
                else {
                    break;
                };
                observe(&action);
                table.apply(&action).map_err(|why| format!("a bot made an illegal move: {why}"))?;
            }
            let end = table.state();
            let figures =
                (end.step() as u64, end.ticks().0.into(), end.outcome().map(|it| it.winners));
            table.crash().map_or(Ok(figures), |reason| Err(reason.to_owned()))
        });
        let result = result.unwrap_or_else(|panic| Err(format!("a panic: {panic}")));
        (played.steps, played.ticks, played.winners) = result.clone().unwrap_or_default();
        played.failure = result.err();
    }

    pub(crate) fn timeline(&self, game: u64) -> Result<Timeline<G>, Problem> {
        Ok(Timeline::new(self.setup.clone(), self.arm.seed_of(game))?
            .with_choices(&self.arm.choices))
    }

    /// The same as `play`, with its history. If the rules panic, so does a replay of that.
    pub(crate) fn record(
        &self,
        played: &mut Played,
        max_steps: usize,
        census: Option<&mut Box<dyn Census<G>>>,
    ) -> Result<Timeline<G>, Problem> {
        let mut timeline = self.timeline(played.number)?;
        // What the timeline refuses, the game refuses next, and that ends it.
        self.play(played, max_steps, census, |action| drop(timeline.append(action.clone())));
        if let Some(failure) = played.failure.clone() {
            // It is refused if the rules have crashed, which the timeline has noted for itself.
            timeline.reduce(TimelineAction::Control(Control::Abort(failure)), &mut Vec::new()).ok();
        }
        Ok(timeline)
    }
}
