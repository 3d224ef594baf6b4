//! The running account: events as sentences.

use std::ops::Range;

use turnback_core::Seat;

use super::phrase::{Mention, Phrase};
use crate::{Aim, BangView, CardId, Event, EventId, Happened, KindId, Sort, Zone};

/// More cards than this are counted, and not named.
const MAX_NAMED: usize = 6;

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
    /// The bytes of it that name something, in order.
    pub mentions: Vec<(Range<usize>, Mention)>,
    /// Whose turn it opens, if it is a heading.
    pub turn_of: Option<Seat>,
}

/// Where cards go from and to, and why.
type Way = (Zone, Zone, Option<EventId>);

#[derive(Clone, Debug)]
struct Run {
    way: Way,
    cards: Vec<Option<CardId>>,
}

impl Account {
    /// The sentences, oldest first.
    pub fn entries(&self) -> &[AccountLine] {
        &self.entries
    }

    /// Adds an event. Any view of the same match serves to give the names, and its viewer is "you".
    pub fn hear(&mut self, view: &BangView, event: &Event) {
        let phrase = match event.what {
            Happened::TurnBegan { seat, .. } => {
                self.causes = vec![*event];
                self.run = None;
                return self.add(Phrase::new(view).whose(seat).words("turn"), Some(seat));
            }
            Happened::Moved { card, from, to } => self.moved(view, card, (from, to, event.cause)),
            _ => self.told(view, event).inspect(|_| self.run = None),
        };
        if matches!(event.what, Happened::Acted { .. } | Happened::Fired { .. }) {
            self.causes.push(*event);
        }
        if let Some(phrase) = phrase {
            self.add(phrase.ended(), None);
        }
    }

    fn add(&mut self, Phrase { text, mentions, .. }: Phrase, turn_of: Option<Seat>) {
        self.entries.push(AccountLine { text, mentions, turn_of });
    }

    fn find(&self, id: Option<EventId>) -> Option<Happened> {
        self.causes.iter().rfind(|event| Some(event.id) == id).map(|event| event.what)
    }

    /// The effect behind something, unless that is the routine of a turn.
    fn reason(&self, view: &BangView, cause: Option<EventId>) -> Option<KindId> {
        let fired = self.causes.iter().rfind(|event| Some(event.id) == cause)?;
        let Happened::Fired { kind, .. } = fired.what else { return None };
        let is_routine = view.legend.kind(kind).sort == Sort::Rule
            && matches!(self.find(fired.cause), Some(Happened::TurnBegan { .. }));
        (!is_routine).then_some(kind)
    }

    fn told<'a>(&self, view: &'a BangView, event: &Event) -> Option<Phrase<'a>> {
        let legend = &view.legend;
        let phrase = || Phrase::new(view);
        let player = |seat| phrase().player(seat);
        let reason = self.reason(view, event.cause);
        let explained = |phrase| because(view, phrase, reason);
        Some(match event.what {
            Happened::Acted { .. } => acted(view, event.what)?,
            Happened::Shuffled => phrase().words("The discards are shuffled into a new deck"),
            Happened::TurnedAway { seat, kind } => {
                let has_it = player(seat).does("has ").kind(kind);
                has_it.words(" in play already, so the second stays where it is")
            }
            Happened::Shown { seat, card } => {
                explained(player(seat).does("shows ").card(card).words(" ").pips(card))
            }
            Happened::Checked { seat, step, card, .. } => {
                let checks = player(seat).does("checks for ").words(view.words_of(step));
                let finds = checks.words(", and").does("turns up ");
                match card {
                    Some(card) => finds.pips(card),
                    None => finds.words("nothing"),
                }
            }
            Happened::Said { seat, them, step } => phrase().saying(view.words_of(step), seat, them),
            Happened::Shot { seat, by: Some(by) } if reason.is_some() => {
                explained(player(by).does("shoots at ").player(seat))
            }
            Happened::Shot { seat, by: None } => explained(player(seat).does("is shot at")),
            Happened::Revealed { kind, .. } => {
                phrase().words("Event: ").kind(kind).words(". ").words(&legend.kind(kind).text)
            }
            Happened::Named { seat, them, .. } => {
                explained(player(seat).does("picks ").player(them))
            }
            Happened::Spared { seat } => {
                explained(phrase().words("It does nothing to ").player(seat))
            }
            Happened::Returned { seat, life: 0 } => player(seat).does("returns as a ghost"),
            Happened::Returned { seat, life } => {
                explained(player(seat).does(&format!("returns with {life} life")))
            }
            Happened::Borrowed { seat, character } => {
                player(seat).does("has the ability of ").kind(character)
            }
            Happened::Recast { seat, to, .. } if view.viewer == Some(seat) => {
                player(seat).does("becomes ").kind(to)
            }
            Happened::Recast { from, to, .. } => phrase().kind(from).does("becomes ").kind(to),
            Happened::Chose { seat, step, option } => {
                let label = legend.wordings.get(&step)?.options.get(usize::from(option))?;
                player(seat).does(&format!("chooses “{label}”"))
            }
            Happened::Missed { seat } => phrase().words("The shot misses ").player(seat),
            Happened::Life { seat, change, .. } => {
                let verb = if change < 0 { "loses" } else { "regains" };
                explained(player(seat).does(&format!("{verb} {} life", change.abs())))
            }
            Happened::Dying { seat } => player(seat).does("is dying"),
            Happened::Eliminated { seat, role } => {
                player(seat).words(" (").kind(role).words(")").does("is eliminated")
            }
            _ => return None,
        })
    }

    /// Cards that go the same way for the same reason share a sentence.
    fn moved<'a>(
        &mut self,
        view: &'a BangView,
        card: Option<CardId>,
        way: Way,
    ) -> Option<Phrase<'a>> {
        let (from, to, cause) = way;
        let (actor, played) = match self.find(cause) {
            Some(Happened::Acted { seat, card, .. }) => (Some(seat), card),
            _ => (None, None),
        };
        let (giver, taker) = (from.owner(), to.owner());
        let either = taker.or(giver)?;
        if giver.is_some() && played.is_some() && played == card {
            return None;
        }
        let mut cards = match self.run.take().filter(|run| run.way == way) {
            Some(run) => self.entries.pop().map(|_| run.cards).unwrap_or_default(),
            None => Vec::new(),
        };
        cards.push(card);
        let what = |phrase: Phrase<'a>| match cards.iter().copied().collect::<Option<Vec<_>>>() {
            Some(seen) if seen.len() <= MAX_NAMED => phrase.cards(&seen),
            _ if cards.len() == 1 => phrase.words("a card"),
            _ => phrase.words(&format!("{} cards", cards.len())),
        };
        let does = |seat, deed| Phrase::new(view).player(seat).does(deed);
        let deed = |deed| what(does(either, deed));
        let other = giver.filter(|&giver| giver != either);
        let phrase = match (from, to, other) {
            (_, Zone::Discards, _) => match actor.filter(|&actor| actor != either) {
                Some(actor) => what(does(actor, "throws away ")).words(" from ").place(from),
                None => deed("discards "),
            },
            (_, Zone::Deck, _) => deed("puts ").words(" on the deck"),
            (_, Zone::Middle, _) => deed("lays out "),
            (_, Zone::Table(_), Some(giver)) => deed("gets ").words(" from ").player(giver),
            (_, Zone::Table(_), None) => deed("has ").words(" in play now"),
            (Zone::Hand(_), Zone::Aside(_), None) => deed("sets ").words(" aside"),
            (_, Zone::Aside(_), None) => deed("looks at "),
            (_, Zone::Aside(_), Some(_)) => deed("looks at ").words(" from ").place(from),
            (Zone::Deck, ..) => deed("draws "),
            (Zone::Discards, ..) => deed("takes ").words(" from the discards"),
            (Zone::Middle, ..) => deed("takes "),
            (Zone::Aside(_), _, None) => deed("keeps "),
            (.., None) => deed("picks up "),
            (.., Some(_)) => deed("takes ").words(" from ").place(from),
        };
        self.run = Some(Run { way, cards });
        Some(because(view, phrase, self.reason(view, cause)))
    }
}

fn because<'a>(view: &BangView, phrase: Phrase<'a>, reason: Option<KindId>) -> Phrase<'a> {
    let Some(kind) = reason else { return phrase };
    let phrase = phrase.words(" (");
    match view.legend.kind(kind).sort {
        Sort::Character(_) => phrase.naming("ability", Mention::Kind(kind)).words(")"),
        _ => phrase.kind(kind).words(")"),
    }
}

fn acted(view: &BangView, what: Happened) -> Option<Phrase<'_>> {
    let Happened::Acted { seat, ability, card, aim, whose } = what else { return None };
    let legend = &view.legend;
    let ability = legend.ability(ability);
    let owner = ability.owner;
    let player = Phrase::new(view).player(seat);
    let deed = match card.filter(|_| ability.is_from_hand) {
        Some(card) if legend.card(card).kind != owner => {
            player.does("plays ").card(card).words(" as ").kind(owner)
        }
        Some(card) => player.does("plays ").card(card),
        None if matches!(legend.kind(owner).sort, Sort::Character(_)) => {
            player.does("uses ").naming("an ability", Mention::Kind(owner))
        }
        None => player.does("uses ").kind(owner),
    };
    Some(match (aim, whose) {
        (None, _) => deed,
        (Some(Aim::Player(other)), _) => deed.words(" on ").player(other),
        (Some(Aim::Hand(other)), _) => deed.words(" on ").place(Zone::Hand(other)),
        (Some(Aim::Card(card)), Some(other)) => deed.words(" on ").whose(other).card(card),
        (Some(Aim::Card(card)), None) => deed.words(" on ").card(card),
    })
}
