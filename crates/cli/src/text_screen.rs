//! A game's face in a terminal.

use std::marker::PhantomData;

use turnback_ai::About;
use turnback_core::{Cursor, Game, Rejection, SeatView};
use turnback_rules::{AnyMove, AnyRules, Seen};

/// Turns views and events into text, and typed lines into moves. It holds no rules.
pub trait TextScreen<G: Game> {
    /// Draws a view.
    fn show(&self, view: &G::View, about: &About) -> String;

    /// Says what happened on the way to a view, in lines. If it says nothing, the game's narrator
    /// does, so most games need only that.
    fn tell(&self, _events: &[G::Event], _view: &G::View, _about: &About) -> Vec<String> {
        Vec::new()
    }

    /// Whether what it tells is the whole game, as in a story. Its view is then not drawn during
    /// play, its lines are wrapped paragraphs, and `help` is the game's to answer.
    fn is_prose(&self) -> bool {
        false
    }

    /// Says what to type.
    fn help(&self, _seen: &SeatView<G>) -> String {
        "Type a move in JSON.".to_owned()
    }

    /// The move that a line means.
    fn read(&self, line: &str, _seen: &SeatView<G>) -> Result<G::Move, Rejection> {
        read_json(line, |json| serde_json::from_slice(json.as_bytes()))
    }

    /// A move to make for a person without asking, because they have no real choice.
    fn forced(&self, _view: &G::View) -> Option<G::Move> {
        None
    }
}

/// A move in JSON. A move that is a string may go without its quotes.
pub(crate) fn read_json<M>(
    line: &str,
    parse: impl Fn(&str) -> serde_json::Result<M>,
) -> Result<M, Rejection> {
    parse(line).or_else(|error| {
        let quoted = serde_json::Value::from(line).to_string();
        parse(&quoted).map_err(|_| format!("that is not a move: {error}").into())
    })
}

/// A game with its look.
#[derive(Clone, Copy)]
pub(crate) struct TerminalGame<'a> {
    pub(crate) rules: &'a AnyRules,
    pub(crate) screen: &'a dyn AnyTextScreen,
}

/// Lists the moves that a seat might try and the rules would refuse, each in words.
pub(crate) type RefusedMoves<'a> = &'a dyn Fn() -> Vec<(String, AnyMove)>;

/// A [`TextScreen`] of any game.
pub(crate) trait AnyTextScreen {
    fn show(&self, seen: &dyn Seen, about: &About) -> String;
    /// The cursor moves to the end.
    fn tell(&self, seen: &dyn Seen, cursor: &mut Cursor, about: &About) -> Vec<String>;
    fn is_prose(&self) -> bool;
    fn help(&self, seen: &dyn Seen) -> String;
    fn read(
        &self,
        line: &str,
        seen: &dyn Seen,
        rules: &AnyRules,
        refused: RefusedMoves,
    ) -> Result<AnyMove, Rejection>;
    fn forced(&self, seen: &dyn Seen) -> Option<AnyMove>;
}

pub(crate) fn erase<G: Game>(screen: impl TextScreen<G> + 'static) -> Box<dyn AnyTextScreen> {
    Box::new(TextAdapter(screen, PhantomData))
}

struct TextAdapter<G, S>(S, PhantomData<G>);

impl<G: Game, S: TextScreen<G>> AnyTextScreen for TextAdapter<G, S> {
    fn show(&self, seen: &dyn Seen, about: &About) -> String {
        self.0.show(&seen.typed::<G>().view, about)
    }

    fn tell(&self, seen: &dyn Seen, cursor: &mut Cursor, about: &About) -> Vec<String> {
        let SeatView { view, feed, .. } = seen.typed::<G>();
        let mut start = *cursor;
        let own = self.0.tell(&feed.read(cursor).events, view, about);
        if own.is_empty() { seen.story(&mut start, false) } else { own }
    }

    fn is_prose(&self) -> bool {
        self.0.is_prose()
    }

    fn help(&self, seen: &dyn Seen) -> String {
        self.0.help(seen.typed())
    }

    fn read(
        &self,
        line: &str,
        seen: &dyn Seen,
        _: &AnyRules,
        _: RefusedMoves,
    ) -> Result<AnyMove, Rejection> {
        self.0.read(line, seen.typed()).map(AnyMove::new::<G>)
    }

    fn forced(&self, seen: &dyn Seen) -> Option<AnyMove> {
        self.0.forced(&seen.typed::<G>().view).map(AnyMove::new::<G>)
    }
}
