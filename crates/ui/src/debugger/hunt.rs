//! A search through the match that goes on from frame to frame, and lands on what it finds.

use egui::Ui;
use turnback_core::Mode;
use turnback_inspect::Search;

use super::Desk;
use super::parts::{STRIDE, in_slices};
use crate::state::DebugAction;

pub(super) struct Hunt {
    pub(super) search: Search,
    /// What to say if there is no such step.
    miss: String,
    at_the_end: AtTheEnd,
}

/// What a search does when it has seen all that was played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AtTheEnd {
    Stop,
    PlayOn,
    IsPlayingOn,
}

impl Desk<'_> {
    pub(super) fn hunt_for(&mut self, search: Search, at_the_end: AtTheEnd, miss: String) {
        *self.hunt = Some(Hunt { search, miss, at_the_end });
        self.ask(DebugAction::Tell(None));
    }
}

pub(super) fn go_on(ui: &Ui, desk: &mut Desk) {
    let Some(mut hunt) = desk.hunt.take() else { return };
    let mut found = None;
    in_slices(ui, || {
        found = hunt.search.advance(desk.inspect, STRIDE);
        found.is_none() && !hunt.search.is_exhausted(desk.inspect)
    });
    if let Some(step) = found {
        return desk.seek(step);
    }
    if hunt.search.is_exhausted(desk.inspect) {
        match hunt.at_the_end {
            AtTheEnd::PlayOn if !desk.position.has_ended => {
                hunt.at_the_end = AtTheEnd::IsPlayingOn;
                desk.ask(DebugAction::RunOn);
            }
            AtTheEnd::IsPlayingOn if desk.position.mode != Mode::Paused => {}
            _ => return desk.tell(Ok(hunt.miss)),
        }
    }
    *desk.hunt = Some(hunt);
}
