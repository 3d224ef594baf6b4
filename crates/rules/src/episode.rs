//! A match as a learner has it: observations come down, and actions go up.

use turnback_ai::Mishap;
use turnback_core::{Outcome, Seat, Seats};

/// An owned [`Episode`].
pub type AnyEpisode = Box<dyn Episode>;

/// An [`Episode`](turnback_ai::Episode) of some game. A method that says no more is that one's of the
/// same name. Once it has broken off, nobody is asked until it is restarted.
#[expect(missing_docs, reason = "the typed episode documents the rest")]
pub trait Episode: Send {
    fn restart(&mut self, seed: u64) -> Result<(), Mishap>;
    fn pick(&mut self, seat: Seat, action: usize) -> Result<(), Mishap>;
    /// Takes a whole move in JSON.
    fn play(&mut self, seat: Seat, json: &str) -> Result<(), Mishap>;

    fn asked(&self) -> Seats;
    fn mover(&self) -> Option<Seat>;
    fn learners(&self) -> Seats;
    fn seed(&self) -> u64;
    fn observe(&mut self, seat: Seat, numbers: &mut [i16]) -> Result<(), Mishap>;
    fn legal(&self, seat: Seat) -> Vec<usize>;
    fn is_legal(&self, seat: Seat, action: usize) -> bool;
    /// Puts a 1 among zeros for each of a seat's actions.
    fn mask(&self, seat: Seat, mask: &mut [i8]);

    /// There is none if it was cut short.
    fn outcome(&self) -> Option<Outcome>;
    /// Each seat's score, if the match is over and the game gives any.
    fn scores(&mut self) -> Result<Option<Vec<i64>>, Mishap>;

    /// The game's own view.
    fn view_json(&mut self, seat: Seat) -> Result<String, Mishap>;
    /// The same in words.
    fn view_text(&mut self, seat: Seat) -> Result<String, Mishap>;
    /// A seat's events in words, since it was last told.
    fn story(&mut self, seat: Seat) -> Result<String, Mishap>;
    /// Whether the game is its own view, and no dice have been rolled so far.
    fn is_exact(&mut self) -> Result<bool, Mishap>;

    fn fork(&self) -> Result<AnyEpisode, Mishap>;
    fn imagine(&self, seed: u64) -> Result<AnyEpisode, Mishap>;
    /// Its whole log, which names the options that its setup was made from.
    fn transcribe(&self, choices: &[(String, String)]) -> Result<Vec<u8>, Mishap>;
}

/// What the end of a match pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    /// 1 for a win and -1 for a loss. Where nobody wins it is 0.
    Outcome,
    /// The game's own scores.
    Scores,
}

impl Reward {
    /// Puts each seat's among zeros, if the match has ended.
    pub fn pay(self, episode: &mut dyn Episode, rewards: &mut [f32]) -> Result<(), Mishap> {
        let Some(Outcome { winners, .. }) = episode.outcome() else { return Ok(()) };
        match self {
            Self::Outcome if winners.is_empty() => {}
            Self::Outcome => {
                for (reward, seat) in rewards.iter_mut().zip((0..).map(Seat)) {
                    *reward = f32::from(if winners.contains(seat) { 1_i8 } else { -1 });
                }
            }
            Self::Scores => {
                let lack = || Mishap::BrokeOff("this game gives no scores to pay".to_owned());
                for (reward, score) in rewards.iter_mut().zip(episode.scores()?.ok_or_else(lack)?) {
                    *reward = score as f32;
                }
            }
        }
        Ok(())
    }
}
