//! Builds a sentence for one viewer, who is "you" in it, and notes what each name in it stands for.

use std::ops::Range;

use turnback_core::Seat;

use crate::{BangView, CardId, KindId, Zone};

/// What some words of a sentence name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mention {
    /// A player.
    Seat(Seat),
    /// A card, by its name.
    Card(CardId),
    /// A card, by its rank and suit.
    Pips(CardId),
    /// A kind of card, a character, an event, a role or a rule.
    Kind(KindId),
}

pub(super) struct Phrase<'a> {
    view: &'a BangView,
    pub(super) text: String,
    pub(super) mentions: Vec<(Range<usize>, Mention)>,
    subject: Option<Seat>,
}

impl<'a> Phrase<'a> {
    pub(super) fn new(view: &'a BangView) -> Self {
        Self { view, text: String::new(), mentions: Vec::new(), subject: None }
    }

    pub(super) fn words(mut self, words: &str) -> Self {
        self.text.push_str(words);
        self
    }

    pub(super) fn naming(mut self, words: &str, mention: Mention) -> Self {
        self.mentions.push((self.text.len()..self.text.len() + words.len(), mention));
        self.words(words)
    }

    fn is_you(&self, seat: Seat) -> bool {
        self.view.viewer == Some(seat)
    }

    /// `Ann`, `You`, `you` or `yourself`.
    pub(super) fn player(mut self, seat: Seat) -> Self {
        let name = match self.subject {
            _ if !self.is_you(seat) => self.view.name(seat),
            _ if self.text.is_empty() => "You",
            Some(subject) if subject == seat => "yourself",
            _ => "you",
        };
        self.subject = self.subject.or(self.text.is_empty().then_some(seat));
        self.naming(name, Mention::Seat(seat))
    }

    /// `Ann's` or `your`, and a space.
    pub(super) fn whose(self, seat: Seat) -> Self {
        let name = match (self.is_you(seat), self.text.is_empty()) {
            (true, true) => "Your".to_owned(),
            (true, false) => "your".to_owned(),
            (false, _) => format!("{}'s", self.view.name(seat)),
        };
        self.naming(&name, Mention::Seat(seat)).words(" ")
    }

    /// `Ann's hand`, `your table` or `the deck`.
    pub(super) fn place(self, zone: Zone) -> Self {
        match zone {
            Zone::Deck => self.words("the deck"),
            Zone::Discards => self.words("the discards"),
            Zone::Middle => self.words("the middle"),
            Zone::Hand(seat) => self.whose(seat).words("hand"),
            Zone::Table(seat) => self.whose(seat).words("table"),
            Zone::Aside(seat) => self.whose(seat).words("side"),
        }
    }

    /// A space, and words that begin with a verb as it is said of another: `draws`, `is dying`.
    pub(super) fn does(self, deed: &str) -> Self {
        let (verb, rest) = first_word(deed);
        let is_yours = self.subject.is_some_and(|seat| self.is_you(seat));
        let yours = said_of_you(verb).filter(|_| is_yours);
        self.words(" ").words(yours.as_deref().unwrap_or(verb)).words(rest)
    }

    pub(super) fn card(self, card: CardId) -> Self {
        let name = self.view.legend.name(card);
        self.naming(name, Mention::Card(card))
    }

    pub(super) fn pips(self, card: CardId) -> Self {
        let pips = self.view.legend.card(card).pips.to_string();
        self.naming(&pips, Mention::Pips(card))
    }

    /// `Beer, Saloon and Duel`
    pub(super) fn cards(self, cards: &[CardId]) -> Self {
        cards.iter().enumerate().fold(self, |phrase, (place, &card)| {
            let glue = match place {
                0 => "",
                _ if place + 1 == cards.len() => " and ",
                _ => ", ",
            };
            phrase.words(glue).card(card)
        })
    }

    pub(super) fn kind(self, kind: KindId) -> Self {
        let name = &self.view.legend.kind(kind).name;
        self.naming(name, Mention::Kind(kind))
    }

    /// A set's own sentence. The viewer keeps their name in one that could not be turned to "you".
    pub(super) fn saying(mut self, text: &str, me: Seat, them: Option<Seat>) -> Self {
        let mut rest = text;
        if let Some(deed) = text.strip_prefix("{me} ").filter(|deed| can_be_said_of_you(deed)) {
            let (verb, after) = first_word(deed);
            self = self.player(me).does(verb);
            rest = after;
        }
        while let Some((before, after)) = rest.split_once('{') {
            let (word, after) = after.split_once('}').unwrap_or((after, ""));
            self = self.words(before);
            // Before more words, a player may be the subject of one of them.
            let ends_a_clause = !after.starts_with([' ', '\'', '’']);
            self = match if word == "me" { Some(me) } else { them } {
                Some(seat) if ends_a_clause => self.player(seat),
                Some(seat) => {
                    let name = self.view.name(seat);
                    self.naming(name, Mention::Seat(seat))
                }
                None => self.words("nobody"),
            };
            rest = after;
        }
        self.words(rest)
    }

    /// Adds a full stop, unless a name has brought its own.
    pub(super) fn ended(self) -> Self {
        Self { text: super::sentence(self.text), ..self }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len()))
}

/// Whether only its first word would have to change.
fn can_be_said_of_you(deed: &str) -> bool {
    const TIES: [&str; 14] = [
        "and", "but", "or", "then", "he", "him", "his", "himself", "she", "her", "herself", "they",
        "their", "always",
    ];
    let mut words = deed.split(|letter: char| !letter.is_alphabetic());
    said_of_you(first_word(deed).0).is_some() && !words.any(|word| TIES.contains(&word))
}

/// `draw` for `draws`.
fn said_of_you(verb: &str) -> Option<String> {
    const HISSING: [&str; 6] = ["sses", "shes", "ches", "xes", "zzes", "oes"];
    Some(match verb {
        "is" => "are".to_owned(),
        "was" => "were".to_owned(),
        "has" => "have".to_owned(),
        _ if HISSING.iter().any(|it| verb.ends_with(it)) => verb.strip_suffix("es")?.to_owned(),
        _ => match verb.strip_suffix("ies") {
            Some(stem) if stem.len() > 1 => format!("{stem}y"),
            _ => verb.strip_suffix('s')?.to_owned(),
        },
    })
}
