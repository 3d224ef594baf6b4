//! The running account: events as sentences.

use turnback_core::Seat;
use turnback_core::words::listed;

use super::sentence;
use crate::{AbilityId, Aim, BangView, CardId, Event, EventId, Happened, Sort, Zone};

/// What a viewer has been told so far.
#[derive(Clone, Debug, Default)]
pub struct Account {
    entries: Vec<AccountLine>,
    /// The turn's plays and effects, to explain what follows from them.
    causes: Vec<Event>,
    /// The cards of the last entry, while more may join them.
    run: Option<Run>,
}

/// A sentence of an account.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AccountLine {
    /// The sentence.
    pub text: String,
    /// Whose turn it opens, if it is a heading.
    pub turn_of: Option<Seat>,
}

#[derive(Clone, Debug)]
struct Run {
    way: (Zone, Zone, Option<EventId>),
    cards: Vec<Option<CardId>>,
}

impl Account {
    /// The sentences, oldest first.
    pub fn entries(&self) -> &[AccountLine] {
        &self.entries
    }

    /// Adds an event. Any view of the same match serves to give the names.
    pub fn hear(&mut self, view: &BangView, event: &Event) {
        let text = match event.what {
            Happened::TurnBegan { seat } => {
                self.causes = vec![*event];
                self.run = None;
                let text = format!("{}'s turn", view.name(seat));
                return self.entries.push(AccountLine { text, turn_of: Some(seat) });
            }
            Happened::Moved { card, from, to } => self.moved(view, card, (from, to, event.cause)),
            _ => self.told(view, event).inspect(|_| self.run = None),
        };
        if matches!(event.what, Happened::Acted { .. } | Happened::Fired { .. }) {
            self.causes.push(*event);
        }
        self.entries.extend(text.map(|text| AccountLine { text: sentence(text), turn_of: None }));
    }

    fn find(&self, id: Option<EventId>) -> Option<&Event> {
        self.causes.iter().rfind(|event| Some(event.id) == id)
    }

    /// Names the effect behind something, unless that is the routine of a turn.
    fn because(&self, view: &BangView, cause: Option<EventId>) -> String {
        let Some(&Event { what: Happened::Fired { kind, .. }, cause, .. }) = self.find(cause)
        else {
            return String::new();
        };
        let kind = view.legend.kind(kind);
        let cause = self.find(cause).map(|event| event.what);
        match (kind.sort, cause) {
            (Sort::Rule, Some(Happened::TurnBegan { .. })) => String::new(),
            (Sort::Character(_), _) => " (ability)".to_owned(),
            _ => format!(" ({})", kind.name),
        }
    }

    fn told(&self, view: &BangView, event: &Event) -> Option<String> {
        let legend = &view.legend;
        let name = |seat| view.name(seat);
        let because = self.because(view, event.cause);
        Some(match event.what {
            Happened::Acted { seat, ability, card, aim } => acted(view, seat, ability, card, aim),
            Happened::Shuffled => "The discards are shuffled into a new deck".to_owned(),
            Happened::TurnedAway { seat, kind } => {
                let kind = &legend.kind(kind).name;
                format!(
                    "{} has {kind} in play already, so the second stays where it is",
                    name(seat)
                )
            }
            Happened::Shown { seat, card } => {
                format!("{} shows {}{because}", name(seat), legend.full_name(card))
            }
            Happened::Checked { seat, step, card, .. } => {
                let found =
                    card.map_or("nothing".to_owned(), |it| legend.card(it).pips.to_string());
                format!("{} checks for {}, and turns up {found}", name(seat), view.words_of(step))
            }
            Happened::Said { seat, them, step } => view
                .words_of(step)
                .replace("{me}", name(seat))
                .replace("{them}", them.map_or("nobody", name)),
            Happened::Shot { seat, by: Some(by) } if !because.is_empty() => {
                format!("{} shoots at {}{because}", name(by), name(seat))
            }
            Happened::Shot { seat, by: None } => format!("{} is shot at{because}", name(seat)),
            Happened::Revealed { kind, .. } => {
                format!("Event: {}. {}", legend.kind(kind).name, legend.kind(kind).text)
            }
            Happened::Named { seat, them, .. } => {
                format!("{} picks {}{because}", name(seat), name(them))
            }
            Happened::Spared { seat } => format!("It does nothing to {}{because}", name(seat)),
            Happened::Returned { seat, life: 0 } => format!("{} returns as a ghost", name(seat)),
            Happened::Returned { seat, life } => {
                format!("{} returns with {life} life{because}", name(seat))
            }
            Happened::Borrowed { seat, character } => {
                format!("{} has the ability of {}", name(seat), legend.kind(character).name)
            }
            Happened::Recast { from, to, .. } => {
                format!("{} becomes {}", legend.kind(from).name, legend.kind(to).name)
            }
            Happened::Chose { seat, step, option } => {
                let label = legend.wordings.get(&step)?.options.get(usize::from(option))?;
                format!("{} chooses “{label}”", name(seat))
            }
            Happened::Missed { seat } => format!("The shot misses {}", name(seat)),
            Happened::Life { seat, change, .. } => {
                let verb = if change < 0 { "loses" } else { "regains" };
                format!("{} {verb} {} life{because}", name(seat), change.abs())
            }
            Happened::Dying { seat } => format!("{} is dying", name(seat)),
            Happened::Eliminated { seat, role } => {
                format!("{} ({}) is eliminated", name(seat), legend.kind(role).name)
            }
            _ => return None,
        })
    }

    /// Cards that go the same way for the same reason share a sentence.
    fn moved(
        &mut self,
        view: &BangView,
        card: Option<CardId>,
        way: (Zone, Zone, Option<EventId>),
    ) -> Option<String> {
        let (from, to, cause) = way;
        let is_the_play = from.owner().is_some()
            && matches!(self.find(cause), Some(Event { what: Happened::Acted { card: played, .. }, .. }) if played.is_some() && *played == card);
        if is_the_play || from.owner().or(to.owner()).is_none() {
            return None;
        }
        let mut cards = match self.run.take().filter(|run| run.way == way) {
            Some(run) => self.entries.pop().map(|_| run.cards).unwrap_or_default(),
            None => Vec::new(),
        };
        cards.push(card);
        let what = match cards.iter().copied().collect::<Option<Vec<_>>>() {
            Some(seen) if seen.len() <= 6 => {
                listed(seen.into_iter().map(|it| view.legend.name(it)), "and").to_string()
            }
            _ if cards.len() == 1 => "a card".to_owned(),
            _ => format!("{} cards", cards.len()),
        };
        self.run = Some(Run { way, cards });
        let [giver, taker] = [from, to].map(|zone| zone.owner().map_or("", |seat| view.name(seat)));
        let is_forced = matches!(self.find(cause), Some(Event { what: Happened::Acted { seat, .. }, .. }) if Some(*seat) != from.owner());
        let text = match (from, to) {
            (_, Zone::Discards) if is_forced => format!("{giver} loses {what}"),
            (_, Zone::Discards) => format!("{giver} discards {what}"),
            (_, Zone::Deck) => format!("{giver} puts {what} on the deck"),
            (_, Zone::Middle) => format!("{giver} lays out {what}"),
            (_, Zone::Table(_)) => format!("{taker} now has {what} in play"),
            (Zone::Hand(_), Zone::Aside(_)) if giver == taker => {
                format!("{taker} sets {what} aside")
            }
            (_, Zone::Aside(_)) => format!("{taker} looks at {what}"),
            (Zone::Deck, _) => format!("{taker} draws {what}"),
            (Zone::Discards, _) => format!("{taker} takes {what} from the discards"),
            (Zone::Middle, _) => format!("{taker} takes {what}"),
            (Zone::Aside(_), _) if giver == taker => format!("{taker} keeps {what}"),
            _ if giver == taker => format!("{taker} picks up {what}"),
            _ => format!("{taker} takes {what} from {giver}"),
        };
        Some(text + &self.because(view, cause))
    }
}

fn acted(
    view: &BangView,
    seat: Seat,
    ability: AbilityId,
    card: Option<CardId>,
    aim: Option<Aim>,
) -> String {
    let legend = &view.legend;
    let ability = view.legend.ability(ability);
    let owner = legend.kind(ability.owner);
    let deed = match card.filter(|_| ability.is_from_hand) {
        Some(card) if legend.card(card).kind != ability.owner => {
            format!("plays {} as {}", legend.name(card), owner.name)
        }
        Some(_) => format!("plays {}", owner.name),
        None if matches!(owner.sort, Sort::Character(_)) => "uses an ability".to_owned(),
        None => format!("uses {}", owner.name),
    };
    let target = match aim {
        Some(Aim::Player(other) | Aim::Hand(other)) => format!(" on {}", view.name(other)),
        Some(Aim::Card(card)) => format!(" on a {}", legend.name(card)),
        None => String::new(),
    };
    format!("{} {deed}{target}", view.name(seat))
}
