//! Turns presses on cards, players and buttons into a move.

use egui::{Id, Ui};
use turnback_cards::{self as cards, CardsView, Move, Question, Slot};
use turnback_core::Seat;
use turnback_ui::{Button, Pad};

use super::gathering::{Gathering, wanted_by};

/// A press this soon after another question came was meant for what was there before.
const DEAF_SECONDS: f64 = 0.24;

/// Something that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Card(Slot),
    /// One of the view's piles.
    Zone(usize),
    Seat(Seat),
    /// An entry of the pending stack, or a lasting effect.
    Entry(usize),
    Effect(usize),
    /// A card that is remembered in a pile.
    Memory(Slot),
    /// A card in the tray, by its place there.
    Exhibit(usize),
    /// The button or the card that stands for one of the answers.
    Answer(usize),
    Cancel,
    /// Takes back the move that led to the question.
    Back,
    /// Makes the picks that have been gathered.
    Confirm,
    Skip,
    ShowOptions,
    CloseTray,
    NextPage,
}

impl Thing {
    pub fn id(self) -> Id {
        let numbers = match self {
            Self::Card(Slot { pile, card }) | Self::Memory(Slot { pile, card }) => (pile, card),
            Self::Seat(seat) => (seat.index(), 0),
            Self::Zone(place)
            | Self::Entry(place)
            | Self::Effect(place)
            | Self::Exhibit(place)
            | Self::Answer(place) => (place, 0),
            _ => (0, 0),
        };
        Id::unique((std::mem::discriminant(&self), numbers))
    }
}

/// What is laid over the middle of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tray {
    /// The answers that have no other place, if there are any.
    #[default]
    Options,
    Pile(usize),
    Closed,
}

#[derive(Default)]
pub struct Steering {
    question: Option<Question>,
    deaf_until: f64,
    /// A card that could be used in several ways, and the answers that those are.
    pub held: Option<(Thing, Vec<usize>)>,
    /// What the keys are pointing at.
    pub pointed: Option<Thing>,
    /// Whether the keys made the last move, and so point at the next options at once.
    is_keyed: bool,
    pub tray: Tray,
    pub page: usize,
    pub gathering: Gathering,
}

/// Something on the screen, with the answers that a press on it could give.
pub struct Target {
    pub thing: Thing,
    pub answers: Vec<usize>,
}

impl Target {
    pub fn is_lit(&self) -> bool {
        use Thing::{Back, Cancel, CloseTray, Confirm, NextPage, ShowOptions};
        !self.answers.is_empty()
            || matches!(self.thing, Back | Cancel | Confirm | ShowOptions | CloseTray | NextPage)
    }
}

/// The answers that are about a thing, by their places.
pub fn answers_about(question: &Question, is_it: impl Fn(&cards::Thing) -> bool) -> Vec<usize> {
    let is_about = |play: &Move| match play {
        Move::Pick { thing, .. } | Move::Act { thing: Some(thing), .. } => is_it(thing),
        _ => false,
    };
    (0..question.answers.len()).filter(|&it| is_about(&question.answers[it].play)).collect()
}

/// The answers for a stack of cards: their own, or else those of a card just like its top one.
pub fn answers_for(
    view: &CardsView,
    question: &Question,
    pile: usize,
    stack: &[usize],
) -> Vec<usize> {
    let Some(&top) = stack.last() else { return Vec::new() };
    let with = |is_it: &dyn Fn(usize) -> bool| {
        let is_for_it = |slot: Slot| slot.pile == pile && is_it(slot.card);
        let places = 0..question.answers.len();
        places.filter(|&it| question.answers[it].slot.is_some_and(is_for_it)).collect::<Vec<_>>()
    };
    let own = with(&|card| stack.contains(&card));
    let slot = Slot { pile, card: top };
    if !own.is_empty() || question.chosen.contains(&slot) || question.obstacle_to(slot).is_some() {
        return own;
    }
    let cards = &view.piles[pile].cards;
    let mut alike = with(&|card| cards.get(card) == cards.get(top));
    let first = alike.first().and_then(|&it| question.answers[it].slot);
    alike.retain(|&it| question.answers[it].slot == first);
    alike
}

impl Steering {
    /// Starts afresh if the question is another. It gives any move that was decided on before.
    pub fn attend(&mut self, question: Option<&Question>, now: f64) -> Option<Move> {
        if self.question.as_ref() == question {
            return None;
        }
        let goes_on = question.is_some_and(|it| !it.picked.is_empty());
        *self = Self {
            question: question.cloned(),
            deaf_until: if goes_on { now } else { now + DEAF_SECONDS },
            tray: if question.is_some() { Tray::Options } else { self.tray },
            is_keyed: self.is_keyed,
            gathering: std::mem::take(&mut self.gathering),
            ..Self::default()
        };
        self.gathering.go_on(question?)
    }

    /// Whether a card has been picked for the open question, or is the one that it is about.
    pub fn has_chosen(&self, card: Slot) -> bool {
        self.question
            .as_ref()
            .is_some_and(|it| it.chosen.contains(&card) || self.gathering.has(card))
    }

    /// Moves what the keys point at, and gives it if they press it.
    pub fn read_keys(&mut self, ui: &Ui, pad: &Pad, targets: &[Target]) -> Option<Thing> {
        if ui.input(|input| input.pointer.is_moving()) {
            self.pointed = None;
            self.is_keyed = false;
        }
        let things = |only_lit: bool| -> Vec<_> {
            targets.iter().filter(|it| it.is_lit() || !only_lit).map(|it| it.thing).collect()
        };
        self.pointed.take_if(|pointed| targets.iter().all(|it| it.thing != *pointed));
        if self.is_keyed && self.pointed.is_none() && self.question.is_some() {
            self.pointed = things(true).first().copied();
            self.pointed.inspect(|_| ui.ctx().request_repaint());
        }
        let mut pressed = None;
        for &button in &pad.pressed {
            ui.ctx().request_repaint();
            self.is_keyed = true;
            let things = things(!matches!(button, Button::Up | Button::Down));
            let place = things.iter().position(|&thing| Some(thing) == self.pointed);
            let next = match (button, place) {
                (Button::Action, _) if self.pointed.is_some() => {
                    pressed = self.pointed;
                    continue;
                }
                (Button::Left | Button::Up, None | Some(0)) => things.len().saturating_sub(1),
                (Button::Left | Button::Up, Some(place)) => place - 1,
                (_, Some(place)) if place + 1 < things.len() => place + 1,
                _ => 0,
            };
            self.pointed = things.get(next).copied();
        }
        pressed
    }

    /// Takes a press, and gives the move if that completes one.
    pub fn press(&mut self, target: &Target, now: f64) -> Option<Move> {
        match (target.thing, &target.answers[..]) {
            (Thing::Cancel, _) => self.held = None,
            (Thing::ShowOptions, _) => self.open(Tray::Options),
            (Thing::CloseTray, _) => self.open(Tray::Closed),
            (Thing::NextPage, _) => self.page += 1,
            (Thing::Confirm, _) => return self.gathering.confirm(),
            (Thing::Card(card), []) if self.has_chosen(card) => {}
            (
                Thing::Zone(pile)
                | Thing::Card(Slot { pile, .. })
                | Thing::Memory(Slot { pile, .. }),
                [],
            ) => {
                self.held = None;
                self.open(if self.tray == Tray::Pile(pile) {
                    Tray::Closed
                } else {
                    Tray::Pile(pile)
                });
            }
            (_, []) => {}
            _ if now < self.deaf_until => {}
            (thing, &[first, ..])
                if let Some((_, most)) = self.question.as_ref().and_then(wanted_by) =>
            {
                let answer = &self.question.as_ref()?.answers[first];
                let card = if let Thing::Card(card) = thing { card } else { answer.slot? };
                self.gathering.toggle(card, &answer.play, most);
                if self.gathering.count() == most {
                    self.pointed = self.pointed.map(|_| Thing::Confirm);
                }
            }
            (_, &[only]) => {
                self.held = None;
                return Some(self.question.as_ref()?.answers[only].play.clone());
            }
            (thing, _) if self.held.as_ref().is_some_and(|(held, _)| *held == thing) => {
                self.held = None;
            }
            (thing, several) => {
                self.held = Some((thing, several.to_vec()));
                self.pointed = self.pointed.map(|_| Thing::Answer(several[0]));
            }
        }
        None
    }

    fn open(&mut self, tray: Tray) {
        self.tray = tray;
        self.page = 0;
    }
}
