//! The face in a terminal of a game that has none of its own.

use turnback_ai::{About, Kit};
use turnback_core::{Game, Rejection, SeatView};
use turnback_inspect::{word_event, word_move, word_view};

use crate::TextScreen;
use crate::text_screen::read_json;

const MOVES_LISTED: usize = 12;

pub(crate) struct Plain<G: Game>(pub(crate) Kit<G>);

/// What is left of a move's words, however they are typed.
fn gist(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

impl<G: Game> TextScreen<G> for Plain<G> {
    fn show(&self, view: &G::View, _: &About) -> String {
        let field = |(name, lines): (String, Vec<String>)| match &lines[..] {
            [line] => format!("{name}: {line}"),
            _ => format!("{name}:\n  {}", lines.join("\n  ")),
        };
        word_view::<G>(view).into_iter().map(field).collect::<Vec<_>>().join("\n")
    }

    fn tell(&self, events: &[G::Event], view: &G::View, _: &About) -> Vec<String> {
        events.iter().map(|event| word_event(&self.0, view, event)).collect()
    }

    fn help(&self, seen: &SeatView<G>) -> String {
        let listed =
            seen.offered.iter().take(MOVES_LISTED).map(|play| word_move(&self.0, &seen.view, play));
        let more = seen
            .offered
            .get(MOVES_LISTED..)
            .and_then(<[_]>::last)
            .map(|last| format!("and so on to {}", word_move(&self.0, &seen.view, last)));
        format!("Type one of: {}.", listed.chain(more).collect::<Vec<_>>().join("; "))
    }

    fn read(&self, line: &str, seen: &SeatView<G>) -> Result<G::Move, Rejection> {
        let named = |line: &str| {
            let typed = gist(line);
            seen.offered.iter().find(|play| gist(&word_move(&self.0, &seen.view, play)) == typed)
        };
        // People type an x for a ×, which the gist leaves out.
        named(line)
            .or_else(|| named(&line.replace(['x', 'X'], " ")))
            .cloned()
            .or_else(|| read_json::<G>(line).ok())
            .ok_or_else(|| "that is not on offer; `help` lists the moves".into())
    }
}
