//! Conversation, and orders to characters.

use turnback_ai::directive::{Basic, Location, Spot};

use super::{Done, Order, Play, failure, refusal, say};
use crate::atlas::Id;
use crate::parser::{Request, Verb, parse};
use crate::scene::Distance;
use crate::{Sort, Verdict};

/// An order to attack comes before the fights that a character would pick for itself.
const TOLD: i16 = 60;

impl Play<'_, '_> {
    pub(super) fn talk(&mut self, request: &Request<&str>) -> Done {
        let phrase = request.slot(0).phrase;
        if request.nouns[1].is_some() {
            self.check_words(phrase)?;
        }
        let speaker = self.partner(request)?;
        if !self.scene().is_alive(speaker) {
            return failure(
                Verdict::NotAlive,
                format_args!("{} not answer.", self.scene().the(speaker).with("does")),
            );
        }
        let topic = match phrase {
            "" if self.is_strict => {
                self.infer(request.slot(0), &self.scene().scope()).map(|(id, _)| Some(id))?
            }
            "" => None,
            _ => Some(self.topic(phrase)?),
        };
        self.react(Verb::Talk, speaker, topic, |play| {
            let scene = play.scene();
            let name = play.scene().the(speaker);
            let gossip = topic.and_then(|topic| {
                scene.look(topic, |look| &look.gossip).or(play.atlas[topic]
                    .written
                    .gossip
                    .as_ref()
                    .map(|text| &*text.0))
            });
            match (topic, gossip) {
                (None, _) => say!(play, Prose, "{name} nods. You could ask about something."),
                (Some(topic), _) if topic == speaker => {
                    say!(play, Prose, "{name} would rather talk about something else.");
                }
                (_, Some(gossip)) => say!(play, Prose, "{name} says, “{gossip}”"),
                _ => say!(play, Prose, "{} nothing to say about that.", name.with("has")),
            }
            Ok(Verdict::Ok)
        })
    }

    /// A topic need not be present. The full parser prefers one that there is gossip about.
    fn topic(&mut self, phrase: &str) -> Done<Id> {
        self.check_words(phrase)?;
        let first = self.atlas.tags.get(phrase).map(|&(_, first)| first);
        let has_gossip = |id: &Id| self.atlas[*id].written.gossip.is_some();
        if let Some(first) = first.filter(|first| self.is_strict || has_gossip(first)) {
            return Ok(first);
        }
        let all = self.atlas.ids().map(|id| (id, Distance::Yonder)).collect::<Vec<_>>();
        let found = self.matching(phrase, all.into_iter());
        let ids = || found.iter().map(|(id, _)| *id);
        ids().find(has_gossip).or(ids().next()).map_or_else(
            || refusal(Verdict::UnknownNoun, format_args!("I cannot tell what “{phrase}” means.")),
            Ok,
        )
    }

    /// `guard, give me the coin`.
    pub(super) fn order_about(&mut self, command: &str) -> Done {
        let (name, words) = command.split_once(" , ").unwrap_or((command, ""));
        let words = words.trim_start_matches("please ").trim_end_matches(" please");
        let wanted = words
            .strip_prefix("give me ")
            .or(words.strip_prefix("give ").and_then(|rest| rest.strip_suffix(" to me")));
        let topic =
            words.strip_prefix("tell me about ").or(matches!(words, "hello" | "hi").then_some(""));
        if let Some((verb, thing)) =
            wanted.map(|thing| (Verb::Ask, thing)).or(topic.map(|topic| (Verb::Talk, topic)))
        {
            return self.carry_out(&Request { verb, nouns: [Some(thing), Some(name)] });
        }
        let who = self.reach(Request { verb: Verb::Talk, nouns: [None, Some(name)] }.slot(1))?;
        let scene = self.scene();
        let name = self.scene().the(who);
        let done = if !scene.is_alive(who) {
            failure(Verdict::NotAlive, format_args!("{} not answer.", name.with("does")))
        } else if scene.state(who).trust <= 0 {
            failure(Verdict::Refused, format_args!("{name} takes no orders from you."))
        } else {
            self.obey(who, words)
        };
        *self.time += u32::from(done.as_ref().map_or_else(|setback| setback.takes_time, |_| true));
        done
    }

    fn obey(&mut self, who: Id, words: &str) -> Done {
        let room = self.story.room;
        let player = self.atlas.player;
        let order = match (words, parse(self.atlas, words, false)) {
            ("follow" | "follow me" | "come" | "come with me", _) => Order::follow(player),
            ("stay" | "stay here" | "wait" | "wait here" | "stop", _) => Order::Guard(room),
            (_, Some(request @ Request { verb: Verb::Attack, .. })) => {
                Order::attack(self.reach(request.slot(0))?)
            }
            (_, Some(request @ Request { verb: Verb::Go, .. })) => {
                let (id, _) = self.see(request.slot(0))?;
                let beyond = self
                    .scene()
                    .destination(id)
                    .or((self.atlas[id].sort == Sort::Room).then_some(id));
                let Some(at) = beyond else {
                    return failure(
                        Verdict::Blocked,
                        format_args!("{} cannot go that way.", self.scene().the(who)),
                    );
                };
                Order::Basic(Basic::Move(Spot::At(Location { at, radius: 0 })))
            }
            (_, Some(request @ Request { verb: verb @ (Verb::Take | Verb::Drop), .. })) => {
                let (id, holder) = if verb == Verb::Take {
                    (self.reach(request.slot(0))?, who)
                } else {
                    (self.owned(who, request.slot(0))?, room)
                };
                self.check_room(id, holder)?;
                self.story.put(self.atlas, id, Some(holder));
                say!(
                    self,
                    Prose,
                    "{} {} {}.",
                    self.scene().the(who),
                    if verb == Verb::Take { "takes" } else { "puts down" },
                    self.scene().the(id)
                );
                return Ok(Verdict::Ok);
            }
            _ => {
                return refusal(
                    Verdict::UnknownVerb,
                    format_args!(
                        "You can tell someone to follow, wait, go, attack, take, drop, or give you something."
                    ),
                );
            }
        };
        // An order to attack is one more, and any other takes the place of where they were going.
        let is_attack = matches!(order, Order::Basic(Basic::Attack { .. }));
        if let Some(agenda) = self.story.agendas.get_mut(&who).filter(|_| !is_attack) {
            agenda
                .retain(|order| matches!(order, Order::Fight | Order::Defend | Order::Flee { .. }));
        }
        self.direct(who, if is_attack { TOLD } else { 10 }, order);
        say!(self, Prose, "{} nods.", self.scene().the(who));
        Ok(Verdict::Ok)
    }
}
