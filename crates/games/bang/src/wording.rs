//! A match in words, the same for every screen: questions, moves, and the running account.

mod account;
mod ending;
mod narrator;
mod phrase;
mod remarks;

pub use account::{Account, AccountLine};
pub(crate) use narrator::Storyteller;
pub use phrase::Mention;
use turnback_core::Seat;
use turnback_core::words::{listed, uncapitalised};

use crate::{Aim, BangView, Colour, Legend, Move, Obstacle, Question, Sort, StepId, Topic, Zone};

/// Adds a full stop, unless a name has brought its own.
fn sentence(text: String) -> String {
    if text.ends_with(['.', '!', '?']) { text } else { text + "." }
}

impl Obstacle {
    /// The reason, without a capital or a full stop.
    pub fn in_words(self, legend: &Legend) -> String {
        match self {
            Self::NoAnswer => "it is of no use here",
            Self::OnlyAnAnswer => "it is only played in answer to an attack",
            Self::NotReady => "it is not ready until this turn is over",
            Self::Forbidden(by) => return format!("{} forbids it", legend.kind(by).name),
            Self::UsedUp => "you have reached your limit for it this turn",
            Self::Cost(cards) => {
                return format!("you need {cards} more in your hand to pay for it");
            }
            Self::NoTarget => "there is nothing to aim it at",
            Self::OutOfReach => "nobody is within your reach",
            Self::Twin => "a table cannot hold two of them",
            Self::Condition(ability) => &legend.ability(ability).hint,
        }
        .to_owned()
    }
}

impl BangView {
    /// What a seat is called: its character's name.
    pub fn name(&self, seat: Seat) -> &str {
        &self.legend.kind(self.player(seat).character).name
    }

    fn words_of(&self, step: StepId) -> &str {
        self.legend.wordings.get(&step).map_or("", |wording| &wording.text)
    }

    /// The open question as a person would put it to the viewer, or else who is being waited for.
    pub fn prompt(&self) -> Option<String> {
        let question @ Question { seat, topic, kind, by, them, .. } = self.question?;
        if self.options.is_empty() {
            return Some(format!("Waiting for {}.", self.name(seat)));
        }
        let asker = kind.map(|kind| self.legend.kind(kind));
        let lead = match (asker.filter(|it| matches!(it.sort, Sort::Card(_) | Sort::Event)), by) {
            (Some(card), Some(by)) if by != seat && card.sort == Sort::Card(Colour::Brown) => {
                sentence(format!("{} plays {}", self.name(by), card.name)) + " "
            }
            (Some(card), _) => sentence(card.name.clone()) + " ",
            (None, _) => String::new(),
        };
        let other = them.map_or("Someone", |them| self.name(them));
        let is_helpless = self.forced_pass().is_some();
        Some(match topic {
            Topic::Turn if self.options == [Move::Pass] => {
                "You have nothing that you can play.".to_owned()
            }
            Topic::Turn if !self.options.contains(&Move::Pass) => {
                let owed = listed(self.owed().iter().map(|&card| self.legend.name(card)), "and");
                sentence(format!("Your turn. Before you end it you must play {owed}"))
            }
            Topic::Turn => "Your turn. Play a card, or end the turn.".to_owned(),
            Topic::Shot { misses, damage, risk } => {
                self.shot_prompt(question, misses, damage, risk)
            }
            Topic::Targeted | Topic::Shooting | Topic::OtherIsHurt if is_helpless => {
                "You have nothing to add.".to_owned()
            }
            Topic::Targeted => format!("{lead}{}, or let it happen?", self.ways_out()),
            Topic::Shooting => format!("You shoot at {other}. {} with it?", self.ways_out()),
            Topic::OtherIsHurt => format!("{other} is about to lose life. {}?", self.ways_out()),
            Topic::Offer(_) => {
                let offered = &self.legend.kind(self.offered?).name;
                format!("{lead}Will you become {offered}?{}", self.price())
            }
            Topic::Dying if is_helpless => "You are dying, and nothing can save you.".to_owned(),
            Topic::Dying => {
                let needed = 1 - self.player(seat).life;
                format!(
                    "You are dying, and need {needed} life. {}, or be eliminated?",
                    self.ways_out()
                )
            }
            Topic::Demand(_) | Topic::Pick(..) if is_helpless => {
                format!("{lead}You have no card for it.")
            }
            Topic::Pick(step, left @ 2..100) | Topic::PickPlayer(step, left @ 2..100) => {
                format!("{lead}{} ({left} to pick){}", self.words_of(step), self.price())
            }
            Topic::PickPlayer(step, _) => lead + self.words_of(step) + &self.price(),
            Topic::Demand(step) | Topic::Pick(step, _) | Topic::Choose(step) => {
                lead + self.words_of(step)
            }
            Topic::Check(step) => {
                format!("{lead}You check for {}. Which card counts?", self.words_of(step))
            }
        })
    }

    /// A sentence on what it costs to say yes, after a space, if it costs anything.
    fn price(&self) -> String {
        let offers = self.options.iter().copied().filter(|&option| option != Move::Pass);
        self.cost_of_each(offers).map_or(String::new(), |cost| format!(" It {cost}."))
    }

    fn shot_prompt(
        &self,
        question: Question,
        misses: i32,
        damage: i32,
        risk: Option<StepId>,
    ) -> String {
        let shot = match (question.by, question.kind) {
            (Some(by), _) => format!("{} shoots you", self.name(by)),
            (None, kind) => {
                format!("{}: you are shot at", kind.map_or("", |it| &self.legend.kind(it).name))
            }
        };
        if self.forced_pass().is_some() {
            return format!("{shot}, and you have no way to dodge.");
        }
        let needs = if misses > 1 { format!(" It takes {misses} misses.") } else { String::new() };
        let loss = match (risk, self.player(question.seat)) {
            (Some(step), _) => self.words_of(step).to_owned(),
            (None, player) if player.is_ghost => "let it pass through you".to_owned(),
            (None, player) if damage >= player.life => "lose your last life".to_owned(),
            (None, _) => format!("lose {damage} life"),
        };
        format!("{shot}.{needs} {}, or {loss}?", self.ways_out())
    }

    /// `Try the Barrel, play Missed!`
    fn ways_out(&self) -> String {
        let mut labels = Vec::new();
        for option in &self.options {
            if let Move::Act { ability, .. } = *option
                && !labels.contains(&&self.legend.ability(ability).label)
            {
                labels.push(&self.legend.ability(ability).label);
            }
        }
        let cased = |(place, label): (usize, &String)| {
            if place == 0 { label.clone() } else { uncapitalised(label) }
        };
        labels.into_iter().enumerate().map(cased).collect::<Vec<_>>().join(", ")
    }

    /// One of the options, as a button or a menu would have it.
    pub fn label(&self, play: Move) -> String {
        let legend = &self.legend;
        let topic = self.question.map(|question| question.topic);
        let wording = |step| legend.wordings.get(&step);
        match (play, topic) {
            (Move::Act { ability, card, aim }, _) => {
                let ability = legend.ability(ability);
                let act = match card.filter(|_| ability.is_from_hand) {
                    Some(card) if legend.card(card).kind == ability.owner => {
                        format!("{} {}", ability.label, legend.card(card).pips)
                    }
                    Some(card) => format!(
                        "Play {} as {}",
                        legend.full_name(card),
                        legend.kind(ability.owner).name
                    ),
                    None => ability.label.clone(),
                };
                let act = match ability.lent_by {
                    Some(lender) => format!("{act} ({})", legend.kind(lender).name),
                    None => act,
                };
                aim.map_or(act.clone(), |aim| format!("{act} on {}", self.target(aim)))
            }
            (Move::Pick(Aim::Card(card)), Some(Topic::Demand(_))) => {
                format!("Discard {}", legend.full_name(card))
            }
            (Move::Pick(aim), _) => format!("Pick {}", self.target(aim)),
            (Move::Choose(option), Some(Topic::Choose(step))) => wording(step)
                .and_then(|it| it.options.get(usize::from(option)))
                .cloned()
                .unwrap_or_default(),
            (Move::Choose(_), Some(Topic::Offer(_))) => {
                format!("Become {}", self.offered.map_or("another", |it| &legend.kind(it).name))
            }
            (_, Some(Topic::Offer(_))) => "Stay as you are".to_owned(),
            (_, Some(Topic::Targeted | Topic::OtherIsHurt)) => "Let it happen".to_owned(),
            (_, Some(Topic::Shooting)) => "Just shoot".to_owned(),
            (_, Some(Topic::Turn)) => "End turn".to_owned(),
            (_, Some(Topic::Shot { .. })) => "Take the hit".to_owned(),
            (_, Some(Topic::Dying)) => "Give up".to_owned(),
            (_, Some(Topic::Pick(step, _) | Topic::PickPlayer(step, _))) => wording(step)
                .and_then(|it| it.decline.clone())
                .unwrap_or_else(|| "Pick no more".to_owned()),
            _ => "Refuse".to_owned(),
        }
    }

    fn target(&self, aim: Aim) -> String {
        match aim {
            Aim::Player(seat) => self.name(seat).to_owned(),
            Aim::Hand(seat) => format!("{}'s hand", self.name(seat)),
            Aim::Card(card) => match self.zone_of(card) {
                Some(Zone::Table(seat)) => {
                    format!("{}'s {}", self.name(seat), self.legend.name(card))
                }
                _ => self.legend.full_name(card),
            },
        }
    }
}
