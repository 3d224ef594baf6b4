//! What each step needs around it, and the words that it shows.

use super::{Known, Linked, Linker};
use crate::catalog::names::Mistake;
use crate::language::{Amount, Filter, Fire, Pick, PickPlayers, Step, Steps, Text};
use crate::pips::rank_name;
use crate::{StepId, Wording};

impl Linker {
    pub(super) fn steps(&mut self, steps: &mut Steps, known: Known) -> Linked {
        let outside = std::mem::replace(&mut self.known, known);
        let mut written = std::mem::take(&mut steps.written);
        let wordings: Vec<_> =
            written.iter_mut().map(|step| self.step(step)).collect::<Result<_, _>>()?;
        steps.block = self.steps.len() as u32..(self.steps.len() + written.len()) as u32;
        for (step, place) in written.iter_mut().zip(steps.block.clone()) {
            step.pick_mut().into_iter().for_each(|pick| pick.rest = place + 1..steps.block.end);
        }
        let worded = steps.block.clone().map(StepId).zip(wordings);
        self.wordings.extend(worded.filter_map(|(id, wording)| Some((id, wording?))));
        self.steps.append(&mut written);
        self.known = outside;
        Ok(())
    }

    fn step(&mut self, step: &mut Step) -> Result<Option<Wording>, Mistake> {
        let known = self.known;
        let with_them = Known { them: true, ..known };
        let looping = Known { in_loop: true, ..known };
        match step {
            Step::Draw(who, amount)
            | Step::Heal(who, amount)
            | Step::Damage(who, amount)
            | Step::LoseLife(who, amount)
            | Step::SetLife(who, amount)
            | Step::Revive(who, amount) => {
                if matches!(amount, Amount::Fixed(..0)) {
                    return Err(self.mistake(
                        "has an amount below 0, which would do nothing",
                        "Use the opposite step: `Discard`, `Heal` or `LoseLife`.",
                    ));
                }
                self.players(who).and(self.amount(amount))?;
            }
            Step::Move(cards, place) => self.cards(cards).and(self.place(place))?,
            Step::Discard(cards)
            | Step::DrawForTurn(cards)
            | Step::Show(cards)
            | Step::Oblige(cards) => {
                self.cards(cards)?;
            }
            Step::Shoot(who) | Step::Win(who) | Step::Eliminate(who) | Step::Borrow(who) => {
                self.players(who)?;
            }
            Step::Fire(fire) => self.fire(fire)?,
            Step::Miss | Step::AddMisses(_) | Step::AddDamage(_) | Step::Spare(_) => {
                self.alteration(step)?;
            }
            Step::AddDraws(more) => self.amount(more)?,
            Step::Store(who, name, amount) | Step::Mark(who, name, amount) => {
                self.glossary.values.link(name)?;
                self.players(who).and(self.amount(amount))?;
            }
            Step::PickPlayers(PickPlayers { among, count, steps, .. }) => {
                self.players(among).and(self.amount(count))?;
                self.steps(steps, Known { chosen: true, ..known })?;
            }
            Step::OfferCharacter(steps) => self.steps(steps, known)?,
            Step::As(who, steps) => {
                self.players(who).and(self.steps(steps, Known { source: true, ..known }))?;
            }
            Step::Demand { who, card, otherwise, .. } => {
                self.players(who).and(self.filter(card))?;
                self.steps(otherwise, with_them)?;
            }
            Step::Check { wanted, then, otherwise } => {
                self.filter(wanted)?;
                self.steps(then, Known { those: true, ..known })?;
                self.steps(otherwise, Known { those: true, ..known })?;
            }
            Step::Choose { who, options, .. } => {
                self.word("Choose", (1..=16).contains(&options.len()), "Give it 1 to 16 options.")?;
                self.players(who)?;
                for option in options {
                    self.maybe(&mut option.test, Self::test)?;
                    self.steps(&mut option.steps, known)?;
                }
            }
            Step::If(test, then) => self.test(test).and(self.steps(then, known))?,
            Step::IfElse(test, then, otherwise) => {
                self.test(test).and(self.steps(then, known)).and(self.steps(otherwise, known))?;
            }
            Step::Each(who, steps) => self.players(who).and(self.steps(steps, with_them))?,
            Step::Repeat(times, steps) => self.amount(times).and(self.steps(steps, looping))?,
            Step::While(test, steps) => self.test(test).and(self.steps(steps, looping))?,
            Step::Loop(steps) => self.steps(steps, looping)?,
            Step::Stop => {
                self.word("Stop", known.in_loop, "It leaves a `Loop`, a `While` or a `Repeat`.")?;
            }
            Step::Afterwards(steps) => {
                self.steps(
                    steps,
                    Known { shot: false, damage: false, targeting: false, in_loop: false, ..known },
                )?;
            }
            Step::Say(Text(text)) => {
                let is_filled_in = !text.replace("{me}", "").replace("{them}", "").contains('{');
                self.word("Say", is_filled_in, "Between braces it takes only `me` and `them`.")?;
            }
            Step::Settle | Step::EndPhase | Step::EndTurn | Step::ExtraTurn => {}
        }
        Ok(wording(step))
    }

    fn fire(&mut self, Fire { at, by, misses, hit, risk }: &mut Fire) -> Linked {
        let remedy =
            "With `hit:` give `risk:` too, in words that follow \"or\", such as \"lose 2 life\".";
        self.word("Fire", hit.is_some() == risk.is_some(), remedy)?;
        self.players(at).and(self.players(by)).and(self.amount(misses))?;
        let known = Known { them: true, source: true, ..self.known };
        hit.iter_mut().try_for_each(|steps| self.steps(steps, known))
    }

    /// A step that changes what is being answered.
    fn alteration(&mut self, step: &mut Step) -> Linked {
        const NO_SHOT: &str = "It needs a shot: use `when: [Shot]`, or `event: IsShot`.";
        let known = self.known;
        match step {
            Step::AddMisses(more) => {
                self.word("AddMisses", known.shot, NO_SHOT).and(self.amount(more))
            }
            Step::AddDamage(more) => {
                self.word("AddDamage", known.damage, NO_SHOT).and(self.amount(more))
            }
            Step::Spare(who) => {
                let remedy = "It needs `when: [Targeted]`, or `event: IsTargeted`.";
                self.word("Spare", known.targeting, remedy).and(self.players(who))
            }
            _ => self.word("Miss", known.shot, NO_SHOT),
        }
    }
}

/// What a step asks or says, if anything.
fn wording(step: &Step) -> Option<Wording> {
    let plain = |text: &str| Wording { text: text.to_owned(), ..Wording::default() };
    Some(match (step, step.pick()) {
        (
            Step::Say(Text(text))
            | Step::Demand { ask: Text(text), .. }
            | Step::Fire(Fire { risk: Some(Text(text)), .. }),
            _,
        ) => plain(text),
        (Step::PickPlayers(PickPlayers { ask, decline, .. }), _) => {
            Wording { decline: decline.clone().map(|text| text.0), ..plain(&ask.0) }
        }
        (Step::Check { wanted, .. }, _) => plain(&in_words(wanted)),
        (Step::Choose { ask, options, .. }, _) => Wording {
            options: options.iter().map(|it| it.label.0.clone()).collect(),
            ..plain(&ask.0)
        },
        (_, Some(Pick { ask, decline, .. })) => Wording {
            decline: decline.clone().map(|text| text.0),
            ..plain(ask.as_ref().map_or("Choose a card.", |text| &text.0))
        },
        _ => return None,
    })
}

fn in_words(filter: &Filter) -> String {
    let joined = |parts: &[Filter], glue| parts.iter().map(in_words).collect::<Vec<_>>().join(glue);
    match filter {
        Filter::Any => "any card".to_owned(),
        Filter::Named(name) | Filter::Tagged(name) => name.text.clone(),
        Filter::Ranks(low, high) => {
            let [low, high] = [low, high].map(|&rank| rank_name(rank).unwrap_or_default());
            if low == high { low.to_owned() } else { format!("{low} to {high}") }
        }
        Filter::All(parts) => joined(parts, " "),
        Filter::AnyOf(parts) => joined(parts, " or "),
        Filter::Not(part) => format!("anything but {}", in_words(part)),
        suit_or_colour => format!("{suit_or_colour:?}").to_lowercase(),
    }
}
