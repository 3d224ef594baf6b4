//! What a lab needs in order to try a game out. It sees the true table, so none of it is for a bot.

mod roster;
mod watch;

pub use roster::{AbilityInfo, CardInfo, DeckList, Roster, Trace, deck_text};
pub use watch::{Holding, Prospect};
