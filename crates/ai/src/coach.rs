//! Advice for people: a hint in play, and a review afterwards. Both go only by what the seat knew.

mod review;

use std::time::Duration;

pub use review::{Mistake, Review, Reviewer};
use serde::{Deserialize, Serialize};
use turnback_core::{Cursor, Game, Seat, SeatView};

use crate::mcts::{Budget, Finding};
use crate::{Kit, Sight, WIN};

/// A hint is worth more thought than a move of the bot's, as long as it comes within a second.
const THOROUGHNESS: u32 = 8;
const PATIENCE: Duration = Duration::from_millis(700);

/// Puts a move into words.
pub type Wording<G> = fn(&Kit<G>, &<G as Game>::View, &<G as Game>::Move) -> String;

/// The move that a bot would make in a player's place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint<M> {
    /// The move.
    #[serde(rename = "move")]
    pub play: M,
    /// The same in words.
    pub words: String,
    /// The chance of winning after it, out of 100, if the bot can tell.
    pub percent: Option<u32>,
    /// Why, in a sentence, if it can say.
    pub why: Option<String>,
}

impl<M> Hint<M> {
    /// The same with its move in another form.
    pub fn with<N>(self, play: N) -> Hint<N> {
        Hint { play, words: self.words, percent: self.percent, why: self.why }
    }

    /// All that it says besides the move.
    pub fn reasons(&self) -> String {
        let chance =
            self.percent.map(|percent| format!("Your chance of winning is about {percent}%."));
        chance.into_iter().chain(self.why.clone()).collect::<Vec<_>>().join(" ")
    }
}

/// A chance out of [`WIN`] as one out of 100.
fn percent(chance: u32) -> u32 {
    (100 * chance + WIN / 2) / WIN
}

impl<G: Game> Kit<G> {
    /// What the search would do for a seat that is asked. A game without one has its last bot advise.
    #[doc(hidden)]
    pub fn hint(
        &self,
        setup: &G::Setup,
        seen: &SeatView<G>,
        seat: Seat,
        wording: Wording<G>,
    ) -> Option<Hint<G::Move>> {
        seen.prompt.filter(|_| self.about().has_hints())?;
        let events = seen.feed.read(&mut Cursor::default()).events;
        let sight = Sight::projected(seen, seat, &events);
        let step = seen.position.step as u64;
        let word = |play: &G::Move| wording(self, &seen.view, play);
        let Some(mut search) = self.adviser(setup, step, seat) else {
            let play =
                self.build(self.about().bots.last()?.name, setup, step, seat)?.think(&sight).play?;
            return Some(Hint { words: word(&play), play, percent: None, why: None });
        };
        let iterations = search.budget().iterations.saturating_mul(THOROUGHNESS);
        let findings = search.study(&sight, Budget { iterations, time: Some(PATIENCE) });
        let (best, others) = findings.split_first()?;
        Some(Hint {
            play: best.play.clone(),
            words: word(&best.play),
            percent: best.proof.is_none().then(|| percent(best.chance).clamp(1, 99)),
            why: Some(why(seat, best, others, seen.offered.len(), &word)),
        })
    }
}

fn why<G: Game>(
    seat: Seat,
    best: &Finding<G>,
    others: &[Finding<G>],
    offered: usize,
    word: &dyn Fn(&G::Move) -> String,
) -> String {
    let loses = |it: &Finding<G>| it.proof.is_some_and(|proof| proof.worth(seat) == 0);
    match (best.proof, others.first()) {
        (Some(proof), _) if proof.winners.contains(seat) && proof.moves == 0 => {
            "It wins at once.".to_owned()
        }
        (Some(proof), _) if proof.winners.contains(seat) => {
            format!("It wins within {} more moves, whatever the reply.", proof.moves)
        }
        _ if offered == 1 => "It is your only move.".to_owned(),
        _ if loses(best) => {
            "Every move loses to the best play, and this one holds out longest.".to_owned()
        }
        (_, None) => "No other move comes close.".to_owned(),
        _ if others.iter().all(loses) => "Every other move loses.".to_owned(),
        (Some(_), _) => "It is sure to draw.".to_owned(),
        (None, Some(next)) if percent(next.chance) >= percent(best.chance) => {
            format!("About as good: {}.", word(&next.play).trim_end_matches('.'))
        }
        (None, Some(next)) => {
            format!(
                "Next best, at {}%: {}.",
                percent(next.chance),
                word(&next.play).trim_end_matches('.')
            )
        }
    }
}
