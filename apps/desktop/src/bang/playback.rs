//! Shows what has happened one event at a time. The table that is drawn trails the true one.

use std::collections::VecDeque;
use std::time::Duration;

use egui::Context;
use turnback_bang::{Account, Bang, BangView, CardId, Event, Happened, Move, Zone};
use turnback_core::Cursor;
use turnback_ui::Table;

use super::sounds;
use crate::trailing::Trailing;

/// How long a person gets to read that they have no answer, in moves at the table's pace.
const HELPLESS_MOVES: f64 = 1.6;

pub struct Playback {
    view: BangView,
    pub account: Account,
    pub beat: Option<Beat>,
    /// A card that has been played, and is held up before it is put down.
    pub lifted: Option<CardId>,
    waiting: VecDeque<Event>,
    cursor: Cursor,
    trailing: Trailing,
}

/// An event that is being shown. The view has followed it already.
pub struct Beat {
    pub event: Event,
    /// Where its card was among how many, if it has one.
    pub origin: (usize, usize),
    /// From 0 to 1.
    pub progress: f32,
    began: f64,
    seconds: f64,
}

impl Playback {
    /// Starts from the present, with all that came before in the account.
    pub fn new(table: &Table<Bang>) -> Self {
        let view = &table.seen.view;
        let mut cursor = Cursor::default();
        let mut account = Account::default();
        for event in table.seen.feed.read(&mut cursor).events {
            account.hear(view, &event);
        }
        Self {
            view: view.clone(),
            account,
            beat: None,
            lifted: None,
            waiting: VecDeque::new(),
            cursor,
            trailing: Trailing::new(&table.seen.position),
        }
    }

    pub fn view(&self) -> &BangView {
        &self.view
    }

    pub fn has_caught_up(&self) -> bool {
        self.beat.is_none()
    }

    /// Shows everything at once until a person has something to decide.
    pub fn skip(&mut self) {
        self.trailing.skip();
    }

    /// While it `is_held`, the event on show stays.
    pub fn advance(&mut self, table: &Table<Bang>, ctx: &Context, is_held: bool) {
        let seen = table.seen;
        let now = ctx.input(|input| input.time);
        let news = seen.feed.read(&mut self.cursor);
        let has_jumped = self.trailing.follow(table, news.rewound, self.beat.is_some(), now);
        if has_jumped || seen.view.viewer != self.view.viewer {
            *self = Self { trailing: self.trailing.clone(), ..Self::new(table) };
        } else {
            self.waiting.extend(news.events);
        }
        let pace = self.trailing.seconds_per_move(table, self.waiting.len());
        loop {
            let is_skipping = self.trailing.is_skipping();
            self.beat.take_if(|beat| is_skipping || !is_held && now >= beat.began + beat.seconds);
            if let Some(beat) = &mut self.beat {
                beat.progress = ((now - beat.began) / beat.seconds).min(1.0) as f32;
                if beat.progress < 1.0 || !is_held {
                    ctx.request_repaint();
                }
                return;
            }
            let Some(event) = self.waiting.pop_front() else { break };
            if let Some(sound) = sounds::of(event.what, &self.view).filter(|_| !is_skipping) {
                table.cue(sound);
            }
            self.begin(event, now, pace);
        }
        self.view = seen.view.clone();
        self.lifted = None;
        let has_a_choice = !self.view.options.is_empty() && self.view.forced_pass().is_none();
        self.trailing.catch_up(has_a_choice);
    }

    fn begin(&mut self, event: Event, now: f64, seconds_per_move: f64) {
        let place = |zone, card: Option<CardId>| {
            let pile = self.view.pile(zone);
            let index = pile.seen.iter().position(|&it| Some(it) == card);
            (index.unwrap_or(pile.count().saturating_sub(1)), pile.count())
        };
        let origin = match event.what {
            Happened::Moved { card, from, .. } => place(from, card),
            Happened::Acted { seat, card, .. } => place(Zone::Hand(seat), card),
            Happened::Shown { seat, card } => place(Zone::Hand(seat), Some(card)),
            _ => (0, 0),
        };
        match event.what {
            Happened::Acted { ability, card, .. } => {
                self.lifted = card.filter(|_| self.view.legend.ability(ability).is_from_hand);
            }
            Happened::Moved { .. } if self.lifted.is_some_and(|it| self.is_put_down(it)) => {
                self.lifted = None;
            }
            _ => {}
        }
        self.view.follow(&event);
        self.account.hear(&self.view, &event);
        let seconds = self.moves_for(&event) * seconds_per_move;
        self.beat = Some(Beat { event, origin, progress: 0.0, began: now, seconds });
    }

    pub fn is_put_down(&self, card: CardId) -> bool {
        self.view.zone_of(card).is_some_and(|zone| !matches!(zone, Zone::Hand(_)))
    }

    /// How long an event is shown for, in moves at the table's pace.
    fn moves_for(&self, event: &Event) -> f64 {
        match event.what {
            Happened::Acted { seat, .. } if Some(seat) == self.view.viewer => 0.4,
            Happened::Moved { to: Zone::Middle, .. } | Happened::Shot { .. } => 0.55,
            Happened::Moved { .. } | Happened::Demanded { .. } | Happened::Named { .. } => 0.42,
            Happened::TurnBegan { .. } | Happened::Missed { .. } | Happened::Shuffled => 0.85,
            Happened::Life { .. }
            | Happened::Dying { .. }
            | Happened::Spared { .. }
            | Happened::Returned { .. } => 1.0,
            Happened::Acted { .. }
            | Happened::Checked { .. }
            | Happened::Shown { .. }
            | Happened::TurnedAway { .. }
            | Happened::Said { .. } => 1.4,
            Happened::Eliminated { .. } => 2.4,
            Happened::Revealed { .. } => 3.5,
            _ => 0.0,
        }
    }

    /// The pass of a person who has no answer, once they have had time to see why.
    pub fn pass_that_is_due(&self, ctx: &Context) -> Option<Move> {
        let pass = self.view.forced_pass()?;
        // A chance to interrupt comes up all the time, and is no news to one who cannot take it.
        let moves = if self.view.question?.is_an_interruption() { 0.0 } else { HELPLESS_MOVES };
        let left = self.trailing.seconds_until(moves, ctx.input(|input| input.time));
        ctx.request_repaint_after(Duration::from_secs_f64(left.clamp(0.0, 10.0)));
        (left <= 0.0).then_some(pass)
    }
}
