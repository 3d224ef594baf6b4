//! The action list: the steps that a filter lets through, with quiet ticks folded.

use turnback_core::Seat;

use crate::{Caption, Inspect, Kind, Mark};

/// Which steps to list. The default is all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Only this seat's moves.
    pub seat: Option<Seat>,
    /// Only this kind of action.
    pub kind: Option<Kind>,
    /// Only steps from which events came.
    pub needs_events: bool,
    /// Only steps with this text in their action or events, in any letter case.
    pub text: String,
}

/// A step, or a run of ticks in which nothing was told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    first: u32,
    last: u32,
    is_quiet: bool,
}

impl Row {
    /// Its first step.
    pub fn first(self) -> usize {
        self.first as usize
    }

    /// Its last step.
    pub fn last(self) -> usize {
        self.last as usize
    }

    /// Makes the caption of its first step speak for all of it.
    pub fn fold(self, caption: &mut Caption) {
        if self.last > self.first {
            caption.action = format!("{} ticks", self.last - self.first + 1);
        }
    }
}

/// A list that is built a stretch at a time, and so can keep up with a match as it grows.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    filter: Filter,
    rows: Vec<Row>,
    next: usize,
}

impl Listing {
    /// An empty list.
    pub fn new(filter: Filter) -> Self {
        Self { filter, ..Self::default() }
    }

    /// The rows so far.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The first step that has not been looked at.
    pub fn next_step(&self) -> usize {
        self.next
    }

    /// The place of the last row that begins no later than a step.
    pub fn place_of(&self, step: usize) -> Option<usize> {
        self.rows.partition_point(|row| row.first() <= step).checked_sub(1)
    }

    /// Looks at up to so many more steps, and says whether any are left.
    pub fn extend(&mut self, inspect: &dyn Inspect, steps: usize) -> bool {
        let text = self.filter.text.trim().to_lowercase();
        if text.is_empty() {
            inspect.marks(self.next).take(steps).for_each(|mark| self.add(mark, true));
        } else {
            for Caption { mark, action, events } in inspect.captions(self.next).take(steps) {
                self.add(
                    mark,
                    events.iter().chain([&action]).any(|it| it.to_lowercase().contains(&text)),
                );
            }
        }
        self.next <= inspect.last_step()
    }

    fn add(&mut self, mark: Mark, has_the_text: bool) {
        let Filter { seat, kind, needs_events, .. } = self.filter;
        self.next = mark.step + 1;
        let passes = has_the_text
            && seat.is_none_or(|seat| mark.seat == Some(seat))
            && kind.is_none_or(|kind| mark.kind == kind)
            && (mark.has_events || !needs_events);
        let step = mark.step as u32;
        let is_quiet = mark.kind == Kind::Tick && !mark.has_events;
        match self.rows.last_mut() {
            _ if !passes => {}
            Some(run) if is_quiet && run.is_quiet && run.last + 1 == step => run.last = step,
            _ => self.rows.push(Row { first: step, last: step, is_quiet }),
        }
    }
}
