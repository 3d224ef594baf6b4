//! A [`TextScreen`] of any game.

use std::marker::PhantomData;

use turnback_ai::About;
use turnback_core::{Cursor, Game, Rejection, SeatView};
use turnback_rules::{AnyMove, AnyRules, Seen, TextScreen};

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
