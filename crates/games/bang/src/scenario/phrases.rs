//! Moves as a scenario writes them: `Ann plays BANG! at Bob`.

use turnback_core::{Problem, Seat, choose, folded};

use super::words::{Wanted, Words, first_word, items};
use crate::{Aim, Bang, CardId, KindId, Move, Topic, Zone};

/// A move by its names, which several moves or none may fit.
pub(super) enum Intent<'a> {
    Play { card: Wanted, alias: Option<KindId>, target: Option<Target> },
    Use { kind: KindId, target: Option<Target> },
    Pick(Target),
    Choose(&'a str),
    Pass,
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    Exactly(Aim),
    Card(Option<Seat>, Wanted),
}

pub(super) fn read<'a>(phrase: &'a str, words: &Words) -> Result<(Seat, Intent<'a>), Problem> {
    let (name, deed) = first_word(phrase);
    Ok((words.seat(name)?, Intent::read(deed, words)?))
}

/// The text on either side of the last use of a word, or all of it if a name needs the word.
fn around<'a>(
    text: &'a str,
    word: &str,
    is_a_name: impl Fn(&str) -> bool,
) -> (&'a str, Option<&'a str>) {
    match text.to_ascii_lowercase().rfind(&format!(" {word} ")).filter(|_| !is_a_name(text)) {
        Some(place) => (text[..place].trim(), Some(text[place + word.len() + 2..].trim())),
        None => (text, None),
    }
}

impl<'a> Intent<'a> {
    fn read(deed: &'a str, words: &Words) -> Result<Self, Problem> {
        const VERBS: [&str; 7] =
            ["plays", "uses", "picks", "discards", "chooses", "passes", "ends"];
        let (verb, rest) = first_word(deed);
        let is_a_name =
            |text: &str| words.card(text).is_ok() || words.kind("", text, |_| true).is_ok();
        let (thing, target) = match around(rest, "at", is_a_name) {
            (_, None) => around(rest, "on", is_a_name),
            aimed => aimed,
        };
        let target = || target.map(|typed| Target::read(typed, words)).transpose();
        Ok(match *choose("move that begins", verb, &VERBS, |verb| verb)? {
            "plays" => {
                let (card, alias) = around(thing, "as", is_a_name);
                let alias = alias
                    .map(|name| words.kind("card or character", name, |_| true))
                    .transpose()?;
                Self::Play { card: words.card(card)?, alias, target: target()? }
            }
            "uses" => Self::Use {
                kind: words.kind("card, character or rule", thing, |_| true)?,
                target: target()?,
            },
            "picks" | "discards" => Self::Pick(Target::read(rest, words)?),
            "chooses" => Self::Choose(rest),
            _ => Self::Pass,
        })
    }

    fn fits(&self, play: Move, world: &Bang) -> bool {
        let catalog = world.setup.catalog();
        let aims = |target: Option<Target>, aim: Option<Aim>| match (target, aim) {
            (Some(target), Some(aim)) => target.fits(aim, world),
            (target, aim) => target.is_none() && aim.is_none(),
        };
        match (self, play) {
            (
                &Self::Play { card: wanted, alias, target },
                Move::Act { ability, card: Some(card), aim },
            ) => {
                let ability = catalog.legend.ability(ability);
                ability.is_from_hand
                    && wanted.fits(&catalog.legend, card)
                    && ability.lent_by.unwrap_or(ability.owner)
                        == alias.unwrap_or(catalog.legend.card(card).kind)
                    && aims(target, aim)
            }
            (&Self::Use { kind, target }, Move::Act { ability, aim, .. }) => {
                let ability = catalog.ability(ability);
                !ability.is_from_hand && ability.owner == kind && aims(target, aim)
            }
            (Self::Pick(target), Move::Pick(aim)) => target.fits(aim, world),
            (Self::Choose(typed), Move::Choose(option)) => {
                folded(option_label(option, world)) == folded(typed)
            }
            (Self::Pass, Move::Pass) => true,
            _ => false,
        }
    }

    /// The option that fits, or else the nearest move, for the rules to give their reason against.
    pub(super) fn to_move(&self, seat: Seat, world: &Bang) -> Result<Move, String> {
        if let Some(&option) = world.queue.options.iter().find(|&&option| self.fits(option, world))
        {
            return Ok(option);
        }
        let referee = world.referee();
        let window = world.queue.question.and_then(|it| it.occasion()).map(|it| it.window);
        let hand = world.board.pile(Zone::Hand(seat)).iter();
        let from_hand =
            hand.flat_map(|&card| referee.plays(seat, card).map(move |it| (it, Some(card))));
        let aim = match self {
            Self::Pass => return Ok(Move::Pass),
            Self::Pick(_) | Self::Choose(_) => return Err("that is not on offer now".to_owned()),
            Self::Play { target: None, .. } | Self::Use { target: None, .. } => None,
            Self::Play { target: Some(target), .. } | Self::Use { target: Some(target), .. } => {
                let cards =
                    (0..referee.catalog.legend.cards.len() as u16).map(|it| Aim::Card(CardId(it)));
                let exact = if let Target::Exactly(aim) = *target { Some(aim) } else { None };
                Some(
                    exact
                        .into_iter()
                        .chain(cards)
                        .find(|&aim| target.fits(aim, world))
                        .ok_or("there is no such target")?,
                )
            }
        };
        let is_timely =
            |id| window.is_some_and(|it| referee.catalog.ability(id).when.contains(&it));
        let acts = from_hand
            .chain(referee.in_play(seat))
            .map(|(ability, card)| (is_timely(ability), Move::Act { ability, card, aim }));
        let nearest =
            acts.filter(|(_, act)| self.fits(*act, world)).max_by_key(|(is_timely, _)| *is_timely);
        nearest.map(|(_, act)| act).ok_or_else(|| "that player has no such thing".to_owned())
    }
}

impl Target {
    fn read(typed: &str, words: &Words) -> Result<Self, Problem> {
        let (first, rest) = first_word(typed);
        let owner = ["'s", "’s", "'S", "’S"].iter().find_map(|ending| first.strip_suffix(ending));
        match (owner.map(|name| words.seat(name)), words.seat(typed)) {
            (Some(Ok(seat)), _) if folded(rest) == "hand" => Ok(Self::Exactly(Aim::Hand(seat))),
            (Some(Ok(seat)), _) => Ok(Self::Card(Some(seat), words.card(rest)?)),
            (_, Ok(seat)) => Ok(Self::Exactly(Aim::Player(seat))),
            (owner, Err(no_seat)) => {
                words.card(typed).map(|card| Self::Card(None, card)).map_err(|no_card| {
                    let is_closer =
                        no_card.remedy().starts_with("Did you mean") || !rest.is_empty();
                    owner.and_then(Result::err).unwrap_or(if is_closer { no_card } else { no_seat })
                })
            }
        }
    }

    fn fits(self, aim: Aim, world: &Bang) -> bool {
        match (self, aim) {
            (Self::Card(owner, wanted), Aim::Card(card)) => {
                wanted.fits(&world.setup.catalog().legend, card)
                    && owner.is_none_or(|seat| world.referee().aimed_at(aim) == Some(seat))
            }
            (Self::Exactly(wanted), _) => wanted == aim,
            _ => false,
        }
    }
}

fn option_label(option: u8, world: &Bang) -> &str {
    match world.queue.question.map(|question| question.topic) {
        Some(Topic::Choose(step)) => {
            &world.setup.catalog().legend.wordings[&step].options[usize::from(option)]
        }
        _ => "yes",
    }
}

/// A move as a phrase, less its player's name.
pub(super) fn write(play: Move, world: &Bang, words: &Words) -> String {
    let legend = words.legend;
    let target = |aim| match aim {
        Aim::Player(seat) => words.seat_name(seat).to_owned(),
        Aim::Hand(seat) => format!("{}'s hand", words.seat_name(seat)),
        Aim::Card(card) => match world.board.zone_of(card) {
            Some(Zone::Table(seat)) => format!("{}'s {}", words.seat_name(seat), legend.name(card)),
            _ => words.list([card].into_iter()),
        },
    };
    match play {
        Move::Act { ability, card, aim } => {
            let ability = legend.ability(ability);
            let at = aim.map(|aim| format!(" at {}", target(aim)));
            let owner = &legend.kind(ability.lent_by.unwrap_or(ability.owner)).name;
            let deed = match card.filter(|_| ability.is_from_hand) {
                Some(card) if legend.name(card) == owner => {
                    format!("plays {}", words.list([card].into_iter()))
                }
                Some(card) => format!("plays {} as {owner}", words.list([card].into_iter())),
                None => format!("uses {owner}"),
            };
            deed + &at.unwrap_or_default()
        }
        Move::Pick(aim) => format!("picks {}", target(aim)),
        Move::Choose(option) => format!("chooses {}", option_label(option, world)),
        Move::Pass => "passes".to_owned(),
    }
}

/// Whether each phrase fits an option and each option a phrase, and the options as phrases.
pub(super) fn compare_options(
    expected: &str,
    world: &Bang,
    words: &Words,
) -> Result<(bool, String), Problem> {
    let intents: Vec<_> =
        items(expected).map(|deed| Intent::read(deed, words)).collect::<Result<_, _>>()?;
    let options = &world.queue.options;
    let agrees = intents.iter().all(|intent| options.iter().any(|&it| intent.fits(it, world)))
        && options.iter().all(|&it| intents.iter().any(|intent| intent.fits(it, world)));
    let mut written: Vec<_> = options.iter().map(|&option| write(option, world, words)).collect();
    written.dedup();
    Ok((agrees, written.join(", ")))
}
