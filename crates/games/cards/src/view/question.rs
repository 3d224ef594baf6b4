//! What a seat is asked, and its answers in words.

use serde::{Deserialize, Serialize};
use turnback_core::words::capitalised;

use super::{Figure, Painter};
use crate::ids::Name;
use crate::item::Item;
use crate::limits::MAX_NUMBER;
use crate::moves::{Move, Thing};
use crate::program::{Choice, Op};
use crate::read::{Reader, Scope};
use crate::table::{Ask, Offer};

/// An open question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Question {
    /// What is wanted.
    pub prompt: String,
    /// Whether it is a chance to respond, or to use an unseen card.
    pub is_a_chance_to_react: bool,
    /// The action whose parameter it asks for.
    pub action: Option<Name>,
    /// What has been picked for it so far.
    pub picked: Vec<Thing>,
    /// All that is legal.
    pub answers: Vec<Answer>,
}

/// A legal answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    /// The move that gives it.
    pub play: Move,
    /// How its card differs from a new one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Figure>,
}

impl Painter<'_> {
    pub(super) fn question(&self, ask: &Ask) -> Question {
        let Reader { program, table, .. } = self.reader;
        let mut offers: Vec<_> =
            table.offers.iter().filter(|offer| offer.seat == ask.seat).collect();
        // Within each action, cards come in the order of the sheet.
        for same_action in offers.chunk_by_mut(|a, b| {
            a.verb == b.verb && a.item.card().is_some() == b.item.card().is_some()
        }) {
            same_action.sort_by_key(|it| {
                it.item.card().map(|it| (table[it].holder, table[it].identity.face))
            });
        }
        let answer = |offer: &Offer| {
            let seen = offer.item.card().filter(|&card| self.is_seen(table[card].pile));
            let changes = seen.map(|card| self.card(card).changes).unwrap_or_default();
            Answer { play: offer.to_move(program, table), changes }
        };
        let picked = |&item: &Item| match item.card() {
            Some(card) if self.is_seen(table[card].pile) => item.named(program, table),
            _ => self.reader.thing(item),
        };
        Question {
            prompt: self.prompt(ask),
            action: self.action(),
            is_a_chance_to_react: self.reader.is_a_chance_to_react(),
            picked: ask.picked.iter().map(picked).collect(),
            answers: offers.into_iter().map(answer).collect(),
        }
    }

    fn action(&self) -> Option<Name> {
        let (frame, Op::Aim(_)) = self.reader.question()? else { return None };
        let program = self.reader.program;
        program[frame.routine].verb.map(|verb| program[verb].name.clone())
    }

    fn prompt(&self, ask: &Ask) -> String {
        let table = self.reader.table;
        let Some((frame, op)) = self.reader.question() else { return String::new() };
        let request = match (op, self.reader.choice(ask)) {
            (_, Some(choice)) => {
                self.request(choice, &Scope { me: ask.seat, ..self.reader.scope_of(frame) })
            }
            (Op::Poll(_), _) => {
                let top = table.pending.last().and_then(|entry| entry.name.as_deref());
                return format!("Respond to {}?", top.unwrap_or("what is pending"));
            }
            (Op::Window, _) => return "Use a card that the others cannot see?".to_owned(),
            _ => return "What will you do?".to_owned(),
        };
        let card = frame.this.card().filter(|&card| self.is_seen(table[card].pile));

        match card.map(|card| self.reader.card_name(card)).or(self.action()) {
            Some(asker) => format!("{}: {request}", capitalised(&asker)),
            None => request,
        }
    }

    fn request(&self, choice: &Choice, scope: &Scope) -> String {
        if let Some(prompt) = &choice.prompt {
            return prompt.to_string();
        }
        let noun = &choice.noun;
        match self.reader.bounds(choice, scope) {
            _ if choice.count.is_none() && noun.contains(' ') || choice.is_of_subsets => {
                format!("Choose {noun}.")
            }
            _ if choice.count.is_none() => format!("Choose the {noun}."),
            (0, most) if most == MAX_NUMBER as usize => format!("Choose any {noun}."),
            (0, most) => format!("Choose up to {most} {noun}."),
            (least, most) if least >= most => format!("Choose {most} {noun}."),
            (least, most) => format!("Choose {least} to {most} {noun}."),
        }
    }
}
