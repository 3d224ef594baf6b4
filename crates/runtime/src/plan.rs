//! From what a user asked for to a match that is ready to play.

use turnback_ai::{Kit, Pilot, Player};
use turnback_core::{Game, Problem, Seat, Setup, Timeline};
use turnback_log::{DataFolder, Disk, Log, LogWriter, ReadError};

/// A new match as a user describes it. Whatever is left out takes its default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// The seed of the dice.
    pub seed: Option<u64>,
    /// The game's options, as keys and values.
    pub choices: Vec<(String, String)>,
    /// Who plays: a name for each seat, or one for them all.
    pub players: Vec<String>,
}

/// A seed that is short enough to read out and type again.
pub fn random_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

/// A paused match, who plays it, and where it is saved.
#[non_exhaustive]
pub struct Ready<G: Game> {
    /// The match.
    pub timeline: Timeline<G>,
    /// Who takes each seat.
    pub players: Vec<Player>,
    /// Its log.
    pub writer: LogWriter,
    /// Something that the user should know.
    pub warning: Option<Problem>,
}

impl<G: Game> Ready<G> {
    /// A new match, to be saved in the data folder.
    pub fn planned(kit: &Kit<G>, plan: &Plan, folder: &DataFolder) -> Result<Self, Problem> {
        let setup = G::Setup::from_choices(&plan.choices, &Disk)?;
        let players = kit.cast(&setup, &plan.players)?;
        let timeline = Timeline::<G>::new(setup, plan.seed.unwrap_or_else(random_seed))?;
        Ok(Self {
            warning: timeline.setup().warning(),
            ..Self::new(timeline.with_choices(&plan.choices), players, folder)
        })
    }

    /// Any match, to be saved in a new log in the data folder.
    pub fn new(timeline: Timeline<G>, players: Vec<Player>, folder: &DataFolder) -> Self {
        Self { writer: folder.new_log(G::NAME, &players), timeline, players, warning: None }
    }

    /// The match in a log, to go on in the same file. With no `players`, those of the log return.
    /// `progress` is told how many percent of the file have been read.
    pub fn logged(
        kit: &Kit<G>,
        log: &Log,
        players: &[String],
        progress: impl FnMut(u8),
    ) -> Result<Self, ReadError> {
        let replayed = log.replay_telling::<G>(progress)?;
        let setup = replayed.timeline.setup();
        // A bot that this program lacks must not keep a log from opening, and a file must never
        // make it call another program.
        let known = |name: &String| match kit.cast(setup, &[name]).map(|mut all| all.swap_remove(0))
        {
            Ok(Player::Outside(_)) | Err(_) => Player::Bot(kit.opponent(setup)),
            Ok(player) => player,
        };
        let players = match players {
            [] => replayed.players.iter().map(known).collect(),
            chosen => kit.cast(setup, chosen)?,
        };
        let writer = LogWriter::continuing(&replayed);
        Ok(Self { timeline: replayed.timeline, players, writer, warning: replayed.warning })
    }

    /// A pilot for each seat that no person has.
    pub fn pilots(&self, kit: &Kit<G>) -> Vec<Pilot<G>> {
        self.pilots_for(kit, |player| *player != Player::Human)
    }

    /// A pilot for each of the other seats, to take over when its person leaves it.
    pub fn stand_ins(&self, kit: &Kit<G>) -> Vec<Pilot<G>> {
        self.pilots_for(kit, |player| *player == Player::Human)
    }

    fn pilots_for(&self, kit: &Kit<G>, is_wanted: fn(&Player) -> bool) -> Vec<Pilot<G>> {
        let (setup, seed) = (self.timeline.setup(), self.timeline.seed());
        let seated = self.players.iter().zip(0..).filter(|(player, _)| is_wanted(player));
        seated.map(|(player, seat)| Pilot::new(kit, player, setup, seed, Seat(seat))).collect()
    }
}
