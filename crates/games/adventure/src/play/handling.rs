//! Taking, dropping, putting, giving and asking: all the ways in which a thing changes hands.

use super::nouns::Slot;
use super::{Done, Play, failure, refusal, say};
use crate::atlas::Id;
use crate::parser::{Request, Verb};
use crate::scene::Distance;
use crate::{Sort, Verdict};

/// What can be seen is worked out again for each thing, since handling one may change that.
const MAX_AT_ONCE: usize = 100;

impl Play<'_, '_> {
    pub(super) fn handle(&mut self, request: &Request<&str>) -> Done {
        let slot = request.slot(0);
        let is_several = slot
            .phrase
            .split(' ')
            .any(|word| matches!(word, "all" | "everything" | "and" | "," | "them"));
        if !self.is_strict && is_several && !self.atlas.tags.contains_key(slot.phrase) {
            return self.handle_several(slot);
        }
        if let Some(split) = self.split_recipient(request) {
            return self.handle(&split);
        }
        if request.nouns[1].is_some() {
            self.check_words(slot.phrase)?;
        }
        let player = self.atlas.player;
        match request.verb {
            Verb::Take if request.nouns[1].is_none() => {
                let (id, distance) = self.see(slot)?;
                self.take_from(id, distance)
            }
            Verb::Take | Verb::Ask => {
                let source = self.partner(request)?;
                self.fetch(source, slot)
            }
            verb => {
                let id = self.owned(player, slot)?;
                let receiver =
                    if verb == Verb::Drop { self.story.room } else { self.partner(request)? };
                self.part_with(verb, id, receiver)
            }
        }
    }

    /// `give guard coin`, as `give coin to guard`.
    fn split_recipient<'a>(&self, request: &Request<&'a str>) -> Option<Request<&'a str>> {
        let [Some(phrase), None] = request.nouns else { return None };
        let scope =
            (!self.is_strict && request.verb == Verb::Give).then(|| self.scene().scope())?;
        let scene = self.scene();
        let named = |words| self.matching(words, scope.iter().copied());
        let ends =
            phrase.match_indices(' ').map(|(end, _)| end).filter(|_| named(phrase).is_empty());
        let end = ends.into_iter().find(|&end| {
            named(&phrase[..end]).iter().any(|(id, _)| scene.is_alive(*id))
                && !named(&phrase[end + 1..]).is_empty()
        })?;
        Some(Request { verb: Verb::Give, nouns: [Some(&phrase[end + 1..]), Some(&phrase[..end])] })
    }

    /// The other party of a command: the one named, or whoever stands by.
    pub(super) fn partner(&mut self, request: &Request<&str>) -> Done<Id> {
        if request.nouns[1].is_some() || request.verb == Verb::Put {
            return self.reach(request.slot(1));
        }
        let scene = self.scene();
        let Some(first) = scene.bystander() else {
            return refusal(Verdict::NobodyHere, format_args!("There is nobody here."));
        };
        let people = scene.contents(self.story.room).filter(|&id| scene.is_alive(id)).count();
        if self.is_strict || people <= 2 { Ok(first) } else { self.reach(request.slot(1)) }
    }

    fn take_from(&mut self, id: Id, distance: Distance) -> Done {
        let name = self.scene().the(id);
        match distance {
            Distance::Oneself => {
                failure(Verdict::Oneself, format_args!("You cannot lift yourself."))
            }
            Distance::Held => {
                refusal(Verdict::AlreadyHeld, format_args!("You already have {name}."))
            }
            Distance::Yonder => {
                refusal(Verdict::TooFar, format_args!("{} too far away.", name.with("is")))
            }
            _ => self.take(id),
        }
    }

    pub(super) fn take(&mut self, id: Id) -> Done {
        self.react(Verb::Take, id, None, |play| match play.keeper_of(id) {
            Some(keeper) if play.is_strict || play.scene().state(keeper).trust <= 0 => failure(
                Verdict::MustAsk,
                format_args!(
                    "{} that. You could ask for it.",
                    play.scene().the(keeper).with("has")
                ),
            ),
            _ => play.transfer(id, play.atlas.player),
        })
    }

    /// `get A from B` and `ask A from B`.
    fn fetch(&mut self, source: Id, slot: Slot) -> Done {
        let is_asking = slot.request.verb == Verb::Ask;
        let is_alive = self.scene().is_alive(source);
        if is_asking && !is_alive {
            return failure(
                Verdict::NotAlive,
                format_args!("{} not answer.", self.scene().the(source).with("does")),
            );
        }
        self.open_first(source)?;
        if slot.request.nouns[1].is_some() && self.is_strict {
            // The source settles which of several is meant.
            self.see(slot).map(drop).or_else(|setback| {
                if setback.verdict == Verdict::Ambiguous { Ok(()) } else { Err(setback) }
            })?;
        }
        if !is_asking && is_alive && (self.is_strict || self.scene().state(source).trust <= 0) {
            return failure(
                Verdict::MustAsk,
                format_args!("You would have to ask {} for it.", self.scene().the(source)),
            );
        }
        let id = self.owned(source, slot)?;
        if is_asking {
            self.react(Verb::Ask, source, Some(id), |play| {
                play.react(Verb::Take, id, None, |play| play.transfer(id, play.atlas.player))
            })
        } else {
            self.take(id)
        }
    }

    fn open_first(&mut self, container: Id) -> Done<()> {
        if !self.is_strict && self.scene().is_shut(container) && self.atlas[container].capacity > 0
        {
            say!(self, Aside, "(first opening {})", self.scene().the(container));
            self.work(Verb::Open, container, None)?;
        }
        Ok(())
    }

    fn part_with(&mut self, verb: Verb, id: Id, receiver: Id) -> Done {
        if verb == Verb::Drop {
            return self.react(verb, id, None, |play| play.transfer(id, receiver));
        }
        self.react(verb, receiver, Some(id), |play| match (verb, play.scene().is_alive(receiver)) {
            (Verb::Put, true) => failure(
                Verdict::MustGive,
                format_args!("You could give it to {}.", play.scene().the(receiver)),
            ),
            (Verb::Give, false) => failure(
                Verdict::NotAlive,
                format_args!("{} cannot take anything.", play.scene().the(receiver)),
            ),
            _ => {
                if play.key_of(receiver) != Some(id) {
                    play.open_first(receiver)?;
                }
                play.transfer(id, receiver)
            }
        })
    }

    /// Whether a thing fits in a holder, and in all that hold that.
    pub(super) fn check_room(&self, id: Id, holder: Id) -> Done<()> {
        let scene = self.scene();
        let is_mine = holder == self.atlas.player;
        let name = scene.the(id);
        let place = scene.the(holder);
        let weight = scene.weight(id);
        let capacity = if scene.is_shut(holder) { 0 } else { self.atlas[holder].capacity };
        let is_overloaded = |outer: Id| {
            self.atlas[outer].sort != Sort::Room
                && !scene.is_within(id, outer)
                && scene.load(outer) + weight > self.atlas[outer].capacity
        };
        if id == holder || scene.is_within(holder, id) && self.atlas[id].sort == Sort::Item {
            failure(Verdict::InsideItself, format_args!("{name} cannot go inside itself."))
        } else if capacity == 0 && self.key_of(holder) == Some(id) {
            failure(
                Verdict::KeyHint,
                format_args!(
                    "{} to fit. You could lock or unlock {place} with it.",
                    name.with("seems")
                ),
            )
        } else if capacity == 0 {
            failure(
                Verdict::NotContainer,
                format_args!(
                    "{place} {}.",
                    if scene.is_shut(holder) { "is shut" } else { "cannot hold anything" }
                ),
            )
        } else if weight > capacity
            || self.atlas[id].sort == Sort::Room
            || scene.is_within(holder, id)
        {
            match self.atlas[id].sort {
                _ if !is_mine => failure(
                    Verdict::TooHeavy,
                    format_args!("{} too much for {place}.", name.with("is")),
                ),
                Sort::Item => failure(
                    Verdict::TooHeavy,
                    format_args!("{} too heavy for you.", name.with("is")),
                ),
                _ => failure(
                    Verdict::TooHeavy,
                    format_args!("{} not something that you can carry.", name.with("is")),
                ),
            }
        } else if let Some(full) =
            [holder].into_iter().chain(scene.holders(holder)).find(|&outer| is_overloaded(outer))
        {
            if full == self.atlas.player {
                failure(Verdict::Full, format_args!("You cannot carry {name} as well."))
            } else {
                failure(
                    Verdict::Full,
                    format_args!("{} no room for {name}.", scene.the(full).with("has")),
                )
            }
        } else {
            Ok(())
        }
    }

    fn transfer(&mut self, id: Id, holder: Id) -> Done {
        let scene = self.scene();
        let player = self.atlas.player;
        if let Some(keeper) = self.keeper_of(id).filter(|&keeper| scene.state(keeper).trust <= 0) {
            return failure(
                Verdict::Refused,
                format_args!("{} will not part with {}.", scene.the(keeper), scene.the(id)),
            );
        }
        self.check_room(id, holder)?;
        let name = scene.the(id);
        match scene.state(id).place.filter(|&source| holder == player && source != self.story.room)
        {
            Some(source) => say!(self, Prose, "You get {name} from {}.", scene.the(source)),
            None if holder == player => say!(self, Prose, "You pick up {name}."),
            None if holder == self.story.room => say!(self, Prose, "You put down {name}."),
            None if scene.is_alive(holder) => {
                say!(self, Prose, "You give {name} to {}.", scene.the(holder));
            }
            None => say!(self, Prose, "You put {name} in {}.", scene.the(holder)),
        }
        self.story.put(self.atlas, id, Some(holder));
        self.learn(id);
        Ok(Verdict::Ok)
    }

    /// `all`, `all except the lamp`, `key and lamp` and `them`. Together they take the time of one.
    fn handle_several(&mut self, slot: Slot) -> Done {
        let request = slot.request;
        self.check_words(slot.phrase)?;
        let is_getting = matches!(request.verb, Verb::Take | Verb::Ask);
        let has_partner = request.verb != Verb::Drop
            && (request.verb != Verb::Take || request.nouns[1].is_some());
        let partner = has_partner.then(|| self.partner(request)).transpose()?;
        let pool = match partner.filter(|_| is_getting) {
            Some(source) => self.open_first(source).map(|()| self.belongings(source))?,
            None if is_getting => self.scene().scope(),
            None => self.belongings(self.atlas.player),
        };
        let is_loose = |&(id, distance): &(Id, Distance)| {
            let is_at_hand = if is_getting && partner.is_none() {
                self.aptness(slot, (id, distance)) > 0
                    && !self.scene().is_within(id, self.atlas.player)
            } else {
                distance == Distance::Held
            };
            is_at_hand && self.atlas[id].sort == Sort::Item && Some(id) != partner
        };
        let everything: Vec<_> = pool.iter().copied().filter(is_loose).map(|(id, _)| id).collect();
        let (wanted, unwanted) = [" except ", " but "]
            .iter()
            .find_map(|word| slot.phrase.split_once(word))
            .unwrap_or((slot.phrase, ""));
        let parts = |phrase: &str| {
            phrase
                .split(',')
                .flat_map(|part| part.split(" and "))
                .map(|part| part.trim().trim_start_matches("and ").to_owned())
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
        };

        let mut ids = Vec::new();
        for part in parts(wanted) {
            match &*part {
                "all" | "everything" => ids.extend(&everything),
                "them" => {
                    ids.extend(
                        self.matching("them", pool.iter().copied()).iter().map(|(id, _)| id),
                    );
                }
                phrase => ids.push(match partner.filter(|_| is_getting) {
                    None if is_getting => self.see(Slot { phrase, ..slot })?.0,
                    source => {
                        self.owned(source.unwrap_or(self.atlas.player), Slot { phrase, ..slot })?
                    }
                }),
            }
        }
        for part in parts(unwanted) {
            let spared = self.matching(&part, pool.iter().copied());
            ids.retain(|id| spared.iter().all(|(other, _)| other != id));
        }
        if ids.is_empty() {
            return refusal(
                Verdict::NotHere,
                format_args!("There is nothing to {}.", request.verb.word(self.atlas)),
            );
        }
        if ids.len() > MAX_AT_ONCE {
            ids.truncate(MAX_AT_ONCE);
            say!(self, Aside, "(the first {MAX_AT_ONCE})");
        }
        let mut worst = Verdict::Ok;
        for &id in &ids {
            let Some(&(_, distance)) = self
                .scene()
                .scope()
                .iter()
                .find(|(seen, _)| *seen == id)
                .filter(|_| self.story.ending.is_none())
            else {
                continue;
            };
            let done = if is_getting {
                self.take_from(id, distance)
            } else {
                self.part_with(request.verb, id, partner.unwrap_or(self.story.room))
            };
            worst =
                Some(self.report(done)).filter(|verdict| *verdict != Verdict::Ok).unwrap_or(worst);
        }
        self.memory.referents[3] = ids;
        Ok(worst)
    }
}
