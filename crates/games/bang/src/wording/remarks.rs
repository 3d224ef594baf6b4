//! What a move costs, and why it is of no use, in words.

use turnback_core::words::listed;

use crate::{BangView, Cost, Futility, Move, Topic};

impl BangView {
    /// What one of the options costs, as words that follow "It": `drops you to 2 life`.
    pub fn cost_of(&self, play: Move) -> Option<String> {
        let life = self.player(self.question?.seat).life;
        let plays_a_card =
            matches!(play, Move::Act { ability, .. } if self.legend.ability(ability).is_from_hand);
        let other = if plays_a_card { " other" } else { "" };
        let in_words = |&(_, cost): &(Move, Cost)| match cost {
            Cost::Cards(1) => format!("costs 1{other} card"),
            Cost::Cards(count) => format!("costs {count}{other} cards"),
            Cost::Life(lost) if lost >= life => "costs your last life".to_owned(),
            Cost::Life(lost) => format!("costs {lost} life"),
            Cost::LifeBecomes(new) if new < life => format!("drops you to {new} life"),
            Cost::LifeBecomes(new) => format!("raises you to {new} life"),
            Cost::Replaces(card) => format!("replaces your {}", self.legend.name(card)),
            Cost::Draw => "costs your draw".to_owned(),
            Cost::Turn => "ends your turn".to_owned(),
        };
        let costs = self.costs.iter().filter(|(other, _)| *other == play).map(in_words);
        Some(listed(costs, "and").to_string()).filter(|words| !words.is_empty())
    }

    /// The cost of some options, if there are any and it is the same for each.
    pub fn cost_of_each(&self, mut plays: impl Iterator<Item = Move>) -> Option<String> {
        let cost = self.cost_of(plays.next()?)?;
        plays.all(|play| self.cost_of(play).as_ref() == Some(&cost)).then_some(cost)
    }

    /// Why one of the options would do nothing, without a capital or a full stop.
    pub fn futility_of(&self, play: Move) -> Option<String> {
        let question = self.question?;
        let (_, why) = self.futile.iter().find(|(other, _)| *other == play)?;
        Some(match *why {
            Futility::Condition => "it does nothing as things stand".to_owned(),
            Futility::Unhurt(seat) if self.player(seat).is_ghost => {
                "a ghost regains no life".to_owned()
            }
            Futility::Unhurt(seat) if seat == question.seat => "you are at full life".to_owned(),
            Futility::Unhurt(seat) => format!("{} is at full life", self.name(seat)),
            Futility::NobodyIsHurt => "nobody is wounded".to_owned(),
            Futility::Ghost(seat) => format!("{} has no life to lose", self.name(seat)),
            Futility::Immune(seat) => format!("it does nothing to {}", self.name(seat)),
            Futility::Outdone(card) => format!("your {} does as much", self.legend.name(card)),
            Futility::FallsShort(most) => {
                let need = match question.topic {
                    Topic::Shot { misses, .. } => format!("it takes {misses} misses, and you"),
                    _ => format!("you need {} life, and", 1 - self.player(question.seat).life),
                };
                format!("{need} can find only {most}")
            }
        })
    }

    /// Why the first of some options would do nothing, if none of them would do anything.
    pub fn futility_of_each(&self, mut plays: impl Iterator<Item = Move>) -> Option<String> {
        let why = self.futility_of(plays.next()?)?;
        plays.all(|play| self.futile.iter().any(|(other, _)| *other == play)).then_some(why)
    }
}
