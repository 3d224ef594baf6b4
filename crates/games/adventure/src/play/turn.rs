//! The world's turn: characters act, lamps burn, the world's rules fire, and the dead wake elsewhere.

use super::{Play, say};
use crate::atlas::Id;
use crate::{Happening, Tone};

/// A flame gives warning as its fuel falls to these.
const FLICKERS: [(u16, &str); 2] = [(5, "gutters, and will not last"), (15, "begins to flicker")];

impl Play<'_, '_> {
    pub(crate) fn world_turn(&mut self) {
        let atlas = self.atlas;
        let time = std::mem::take(self.time);
        let room = self.story.room;
        let was_day = self.scene().is_lit(self.story.room);
        let health = self.scene().state(atlas.player).health;
        self.move_characters();
        self.burn(time.try_into().unwrap_or(u16::MAX));
        for rule in &atlas.rules {
            if (rule.repeats || !self.story.fired.contains(&rule.number))
                && self.scene().holds(&rule.test)
            {
                let is_first = self.story.fired.insert(rule.number).is_none();
                self.perform(&rule.steps, is_first);
            }
        }
        // Time that the rules spend passes at once, and starts no further turn.
        self.story.clock = self.story.clock.saturating_add(std::mem::take(self.time));
        let is_where_it_was = self.story.room == room;
        let has_died = !self.scene().is_alive(atlas.player) && self.story.ending.is_none();
        if has_died {
            self.die();
        }
        if self.story.ending.is_none()
            && (has_died || is_where_it_was && self.scene().is_lit(room) != was_day)
        {
            self.look_around(false);
        }
        // Being hurt is reason to think again before the rest of a line.
        if has_died || self.scene().state(atlas.player).health < health {
            self.memory.break_off();
        }
    }

    fn burn(&mut self, time: u16) {
        for id in std::mem::take(&mut self.story.burning) {
            if !self.scene().burns(id) {
                continue;
            }
            self.story.burning.push(id);
            let scene = self.scene();
            if scene.state(id).place.is_none() || !scene.is_present(id) {
                continue;
            }
            let before = scene.state(id).fuel;
            let is_near = scene.is_within(id, self.story.room)
                && !scene.holders(id).any(|holder| scene.is_shut(holder));
            let after = before.saturating_sub(time);
            let flicker = FLICKERS
                .iter()
                .find(|(mark, _)| (after..before).contains(mark))
                .map(|(_, words)| *words);
            if let Some(words) = (after == 0).then_some("goes out").or(flicker).filter(|_| is_near)
            {
                say!(self, Alarm, "{} {words}.", self.scene().the(id));
                if after == 0 {
                    self.note(Happening::Snuffed);
                }
            }
            self.story.edit(self.atlas, id).fuel = after;
        }
    }

    fn die(&mut self) {
        let atlas = self.atlas;
        let player = self.atlas.player;
        let room = self.scene().the(self.story.room).to_string();
        let reason = self.story.reason.take();
        let reason = reason.unwrap_or_else(|| format!("You died of your hurts at {room}."));
        self.story.deaths = self.story.deaths.saturating_add(1);
        self.note(Happening::Died(reason.clone()));
        let Some(afterlife) = &atlas.afterlife else {
            self.story.reason = Some(reason);
            return self.end("You have died", false);
        };
        self.tell(Tone::Alarm, &afterlife.text.0);
        let heap = Id::from(&afterlife.belongings);
        for held in self.scene().state(player).contents.clone() {
            if held != heap && !self.scene().is_within(heap, held) {
                self.story.put(atlas, held, Some(heap));
            }
        }
        self.story.edit(atlas, player).health = atlas[player].start.health;
        self.story.put(atlas, player, Some((&afterlife.room).into()));
    }
}
