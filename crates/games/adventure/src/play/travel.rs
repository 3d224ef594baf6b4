//! Going places.

use super::{Done, Play, failure, refusal, say};
use crate::atlas::Id;
use crate::parser::{Request, Verb, direction};
use crate::scene::Distance;
use crate::{Tone, Verdict};

impl Play<'_, '_> {
    pub(super) fn go(&mut self, request: &Request<&str>) -> Done {
        let exit = self.way(request)?;
        self.react(Verb::Go, exit, None, |play| play.pass(exit))
    }

    fn way(&mut self, request: &Request<&str>) -> Done<Id> {
        let room = self.story.room;
        let slot = request.slot(0);
        let exit_to = |play: &Self, beyond| {
            play.scene().exits(room).find(|(_, to)| Some(*to) == beyond).map(|(exit, _)| exit)
        };
        let back = exit_to(self, self.story.came_from);
        if request.verb == Verb::Back || slot.phrase == "back" {
            return back.map_or_else(
                || refusal(Verdict::Blocked, format_args!("There is no way back from here.")),
                Ok,
            );
        }
        let setback = match self.see(slot) {
            Ok((beyond, Distance::Yonder)) => {
                return Ok(exit_to(self, Some(beyond)).unwrap_or(beyond));
            }
            Ok((id, _)) => return Ok(id),
            Err(setback) => setback,
        };
        let scene = self.scene();
        let heading = direction(slot.phrase).filter(|_| !self.is_strict);
        let is_blind = setback.verdict == Verdict::TooDark
            && scene.exits(room).all(|(exit, _)| !scene.is_noticeable(exit, false));
        // In the dark one can feel the way that one came by, or with none any way at all.
        let felt = scene
            .exits(room)
            .map(|(exit, _)| (exit, Distance::Here))
            .filter(|(exit, _)| is_blind && back.is_none_or(|back| back == *exit));
        let felt: Vec<_> = felt.collect();
        let exits: Vec<_> = scene.exits(room).collect();
        match (self.matching(slot.phrase, felt.into_iter()).first(), heading, &exits[..]) {
            (Some(&(exit, _)), ..) => Ok(exit),
            (_, Some("out"), &[(only, _)]) => Ok(only),
            (_, Some(_), _) if setback.verdict == Verdict::NotHere => {
                refusal(Verdict::Blocked, format_args!("You cannot go that way."))
            }
            _ => Err(setback),
        }
    }

    fn pass(&mut self, exit: Id) -> Done {
        let written = &self.atlas[exit].written;
        if !self.is_strict && self.scene().prospect(exit).is_some() && self.scene().is_shut(exit) {
            say!(self, Aside, "(first opening {})", self.scene().the(exit));
            self.work(Verb::Open, exit, None)?;
        }
        let scene = self.scene();
        let Some(room) = scene.destination(exit) else {
            return match (&written.blocked, &written.go, scene.prospect(exit)) {
                (_, _, Some(_)) if scene.is_shut(exit) => {
                    failure(Verdict::Blocked, format_args!("{} shut.", scene.the(exit).with("is")))
                }
                (Some(text), ..) | (_, Some(text), None) => {
                    failure(Verdict::Blocked, format_args!("{}", text.0))
                }
                (_, _, Some(_)) => failure(Verdict::Blocked, format_args!("The way is barred.")),
                _ => failure(
                    Verdict::Blocked,
                    format_args!("You cannot get any closer to {} than you are.", scene.the(exit)),
                ),
            };
        };
        if let Some(text) = &written.go {
            self.tell(Tone::Prose, &text.0);
        }
        let usual = Verb::Go.number().map_or(0, |number| self.atlas.times[number]);
        *self.time += u32::from(written.time.unwrap_or(usual).saturating_sub(usual));
        self.story.put(self.atlas, self.atlas.player, Some(room));
        self.learn(exit);
        self.in_the_room(Verb::Arrive, |play| play.look_around(false))
    }
}
