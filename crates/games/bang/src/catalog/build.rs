//! From the text of some sets to the catalog for a number of players.

use turnback_core::{Problem, TextFile};

use super::link::{Known, Linker};
use super::merge::{Merged, refuse_doubles};
use super::names::Mistake;
use super::{Catalog, MAX_PLAYERS, MIN_PLAYERS, Traits};
use crate::language::{
    Ability, Card, Character, Effect, EventCard, Mode, Name, Role, Rule, Source, Text, Value,
};
use crate::{CardFace, Colour, Kind, KindId, Legend, Sort};

const MAX_CARDS: usize = 2000;
const STRANGERS_LIFE: u8 = 4;

impl Catalog {
    /// `strangers` are the names of characters to add that have no ability and are never dealt.
    pub(crate) fn load(
        sets: &[TextFile],
        players: u8,
        strangers: &[&str],
    ) -> Result<Self, Problem> {
        let sources: Vec<_> = sets
            .iter()
            .map(|set| Source::new(crate::language::DIALECT, &set.name, &set.text))
            .collect::<Result<_, _>>()?;
        let mut merged = Merged::new();
        for source in &sources {
            merged.add(source.parse()?, source).map_err(|mistake| mistake.located(&sources))?;
        }
        let catalog =
            Builder::build(merged, players, strangers).map_err(|it| it.located(&sources))?;

        let lacks = |what: &str| {
            let remedy = "Add some, or name the classic set first, as in `sets=classic,my.ron`.";
            Err(Problem::new(format_args!("the sets have {what}"), remedy))
        };
        if catalog.legend.deal.is_empty() {
            lacks(&format!("no mode with a deal for {players} players"))
        } else if catalog.characters.len() + strangers.len() < players.into() {
            lacks(&format!("too few characters for {players} players"))
        } else if catalog.legend.cards.is_empty() {
            lacks("no cards")
        } else {
            Ok(catalog)
        }
    }
}

pub(super) struct Builder {
    pub(super) catalog: Catalog,
    pub(super) legend: Legend,
    pub(super) linker: Linker,
}

impl Builder {
    fn build(merged: Merged, players: u8, strangers: &[&str]) -> Result<Catalog, Mistake> {
        let Merged { mut glossary, cards, characters, events, rules, modes, bases, most_copies } =
            merged;
        // The cards come first and the roles next, so a linked name of either is its kind.
        glossary.roles.offset = cards.len() as u16;
        let catalog = Catalog {
            changes: vec![Vec::new(); Value::BUILT_IN + bases.len()],
            bases,
            ..Catalog::default()
        };
        let mut this = Self { catalog, legend: Legend::default(), linker: Linker::new(glossary) };
        let deck: usize = cards.iter().flat_map(|card| &card.copies).map(|it| it.0.len()).sum();
        if let Some((name, count)) = most_copies.filter(|_| deck > MAX_CARDS) {
            let cause =
                format!("the deck has over {MAX_CARDS} cards, and {count} of them are given here");
            return Err(Mistake::at(&name, Problem::new(cause, "Leave some copies out.")));
        }
        cards.into_iter().try_for_each(|card| this.card(card))?;
        for name in this.linker.glossary.roles.written.clone() {
            this.declare(name, Text::default(), Text::default(), Sort::Role);
        }
        let modes: Vec<_> = modes.into_items().collect();
        let suits = |mode: &Mode| mode.deals.iter().any(|deal| deal.len() == usize::from(players));
        let chosen = modes.iter().rposition(suits);
        for (mode, index) in modes.into_iter().zip(0..) {
            this.mode(mode, (chosen == Some(index)).then_some(players))?;
        }
        characters.into_items().try_for_each(|character| this.character(character))?;
        rules.into_items().try_for_each(|rule| this.rule(rule, true))?;
        events.into_items().try_for_each(|event| this.event(event))?;
        for &name in strangers {
            let text = Text("Has no ability.".into());
            let sort = Sort::Character(STRANGERS_LIFE);
            let kind = this.declare(name.to_owned(), text, Text::default(), sort);
            this.catalog.strangers.push(kind);
        }
        Ok(this.finish())
    }

    fn declare(&mut self, name: String, text: Text, icon: Text, sort: Sort) -> KindId {
        self.legend.kinds.push(Kind { name, text: text.0, icon: icon.0, sort });
        self.catalog.traits.push(Traits::default());
        KindId(self.legend.kinds.len() as u16 - 1)
    }

    fn card(&mut self, card: Card) -> Result<(), Mistake> {
        let Card {
            name,
            text,
            icon,
            colour,
            copies,
            tags,
            slot,
            counts_as,
            always_on,
            mut effects,
        } = card;
        let kind = self.declare(name.text.clone(), text, icon, Sort::Card(colour));
        let first_copy = self.legend.cards.len() as u16;
        self.legend.cards.extend(
            copies.into_iter().flat_map(|copies| copies.0).map(|pips| CardFace { kind, pips }),
        );
        let counts_as = counts_as.map(|mut name| self.linker.glossary.cards.link(&mut name));
        self.catalog.traits[kind.index()] = Traits {
            copies: first_copy..self.legend.cards.len() as u16,
            counts_as: counts_as.transpose()?.map(KindId),
            can_be_switched_off: !always_on,
            tags: tags.iter().map(|tag| tag.index).collect(),
            slot: slot.map(|slot| slot.index),
            ..Traits::default()
        };
        if colour != Colour::Brown && !effects.iter().any(|it| matches!(it, Effect::Play(_))) {
            effects.push(Effect::Play(Ability::default()));
        }
        self.effects(&name, Sort::Card(colour), effects, Some(kind))
    }

    fn character(
        &mut self,
        Character { name, life, text, tags, effects }: Character,
    ) -> Result<(), Mistake> {
        if life == 0 {
            let cause = format!("`{}` has no life", name.text);
            return Err(Mistake::at(&name, Problem::new(cause, "Give a `life` of at least 1.")));
        }
        let kind = self.declare(name.text.clone(), text, Text::default(), Sort::Character(life));
        self.catalog.characters.push(kind);
        self.catalog.traits[kind.index()] = Traits {
            can_be_switched_off: true,
            tags: tags.iter().map(|tag| tag.index).collect(),
            ..Traits::default()
        };
        self.effects(&name, Sort::Character(life), effects, Some(kind))
    }

    fn event(&mut self, event: EventCard) -> Result<(), Mistake> {
        let EventCard { name, text, icon, last, effects } = event;
        let kind = self.declare(name.text.clone(), text, icon, Sort::Event);
        self.catalog.events.push(kind);
        self.catalog.traits[kind.index()].is_last = last;
        self.effects(&name, Sort::Event, effects, Some(kind))
    }

    fn rule(&mut self, Rule { name, text, effects }: Rule, applies: bool) -> Result<(), Mistake> {
        let kind =
            applies.then(|| self.declare(name.text.clone(), text, Text::default(), Sort::Rule));
        self.catalog.rules.extend(kind);
        self.effects(&name, Sort::Rule, effects, kind)
    }

    /// Every mode is checked. Only the one that is dealt to some number of `players` is kept.
    fn mode(&mut self, mode: Mode, players: Option<u8>) -> Result<(), Mistake> {
        let Mode { name, roles, deals, rules, mut endings } = mode;
        refuse_doubles(roles.iter().map(|role| &role.name))?;
        refuse_doubles(rules.iter().map(|rule| &rule.name))?;
        let declared: Vec<_> = roles
            .into_iter()
            .map(|role| self.role(role, players.is_some()))
            .collect::<Result<_, _>>()?;
        for mut deal in deals {
            let kinds = self.roles(&mut deal)?;
            let is_sound = (MIN_PLAYERS.into()..=MAX_PLAYERS.into()).contains(&kinds.len())
                && kinds.iter().all(|kind| declared.contains(kind));
            if !is_sound {
                let remedy = format!(
                    "List {MIN_PLAYERS} to {MAX_PLAYERS} roles, all of them this mode's own."
                );
                return Err(Mistake::at(
                    deal.first().unwrap_or(&name),
                    Problem::new("this cannot be dealt", remedy),
                ));
            }
            if players == Some(kinds.len() as u8) {
                self.legend.deal = kinds;
            }
        }
        rules.into_iter().try_for_each(|rule| self.rule(rule, players.is_some()))?;
        self.linker.begin(&name);
        self.linker.known = Known::default();
        for ending in &mut endings {
            self.linker.test(&mut ending.test).and(self.linker.players(&mut ending.winners))?;
        }
        if players.is_some() {
            self.catalog.endings = endings;
        }
        Ok(())
    }

    fn role(&mut self, mut role: Role, is_dealt: bool) -> Result<KindId, Mistake> {
        let kind = KindId(self.linker.glossary.roles.link(&mut role.name)?);
        let traits = Traits {
            is_shown: role.shown,
            starts: role.starts,
            hunts: self.roles(&mut role.hunts)?,
            helps: self.roles(&mut role.helps)?,
            needs: self.roles(&mut role.needs)?,
            ..Traits::default()
        };
        if is_dealt {
            let printed = &mut self.legend.kinds[kind.index()];
            printed.text = role.text.0;
            printed.icon = role.icon.0;
            self.catalog.traits[kind.index()] = traits;
        }
        self.effects(&role.name, Sort::Role, role.effects, is_dealt.then_some(kind))?;
        Ok(kind)
    }

    fn roles(&self, names: &mut [Name]) -> Result<Vec<KindId>, Mistake> {
        names.iter_mut().map(|name| self.linker.glossary.roles.link(name).map(KindId)).collect()
    }

    /// Links the effects of one thing, and lists them if it has a `kind` in this catalog.
    fn effects(
        &mut self,
        name: &Name,
        sort: Sort,
        effects: Vec<Effect>,
        kind: Option<KindId>,
    ) -> Result<(), Mistake> {
        self.linker.begin(name);
        for (mut effect, place) in effects.into_iter().zip(1..) {
            self.linker.effect(&mut effect, sort)?;
            if let Some(owner) = kind {
                self.list(effect, owner, place);
            }
        }
        Ok(())
    }
}
