//! Which abilities there are for a moment, a property or a block, and in what order.

use smallvec::SmallVec;
use turnback_core::Seat;

use super::{Reader, Scope};
use crate::frame::Hearer;
use crate::ids::{AbilityId, CardId, FaceId, HookId, PileId, PropertyId};
use crate::item::{Item, Value};
use crate::program::{Ability, Change, GRANTS, SILENCES, Source, Visibility, Zones};
use crate::viewers::{KNOWN, SPECTATOR};

/// Finding a thing's effects takes about as much of the stack as a formula of this height.
const EFFECT_HEIGHT: u32 = 4;

pub(crate) type Hearers = SmallVec<[Hearer; 4]>;

/// What an event sets off.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Responder {
    Ability(Hearer),
    /// A seat that, for all the others know, could hold a card with this optional ability.
    Window(Seat, AbilityId),
}

impl<'a> Reader<'a> {
    /// All that work now, the oldest first. The rules' own are older than any.
    pub(crate) fn hearers(&self, hook: HookId) -> Hearers {
        let index = &self.program[hook];
        let of_rules =
            |&ability| Hearer { ability, this: Item::None, me: None, since: 0, is_lasting: false };
        let mut hearers = Hearers::new();
        index.of_rules.iter().for_each(|ability| hearers.push(of_rules(ability)));
        for cards in self.piles_for(hook) {
            for &card in cards.iter().filter(|&&card| self.may_hear(card, hook)) {
                let zone = Zones::only(self.program[self.table[card].pile].zone);
                self.add_abilities(&mut hearers, card, hook, zone);
            }
        }
        self.meter.spend(self.table.lasting.len());
        for it in self.table.lasting.iter().filter(|it| self.program[it.ability].hook == hook) {
            let ability = it.ability;
            let this = it.this;
            let me = it.me;
            let since = it.since;
            hearers.push(Hearer { ability, this, me, since, is_lasting: true });
        }
        if hearers.len() > 1 {
            hearers.sort_by_key(|hearer| hearer.since);
        }
        hearers
    }

    /// The piles in which a card might have an ability for a hook, each with its cards.
    #[inline]
    fn piles_for(&self, hook: HookId) -> impl Iterator<Item = &'a [CardId]> {
        self.program[hook].piles.iter().filter_map(|&pile| {
            let (hidden_from, cards) =
                (self.program[pile].hidden_from, &self.table[pile].cards[..]);
            (!cards.is_empty() && hidden_from.among(self.viewers).is_empty()).then(|| {
                self.meter.peek(hidden_from);
                self.meter.spend(1 + cards.len() / 4);
                cards
            })
        })
    }

    #[inline]
    pub(crate) fn may_hear(&self, card: CardId, hook: HookId) -> bool {
        self.program[hook].is_conferred
            || self.program.face(self.table[card].identity.face).hooks.may_have(hook)
    }

    /// Whether there might be any ability for a hook now. Most often there is none.
    #[inline]
    pub(crate) fn may_be_heard(&self, hook: HookId) -> bool {
        let index = &self.program[hook];
        index.is_heard
            && (!index.of_rules.is_empty()
                || self.table.lasting.iter().any(|it| self.program[it.ability].hook == hook)
                || self
                    .piles_for(hook)
                    .any(|cards| cards.iter().any(|&card| self.may_hear(card, hook))))
    }

    /// Adds those of a card's abilities that are for a hook, and work in any of some zones.
    #[inline]
    pub(crate) fn add_abilities(
        &self,
        out: &mut Hearers,
        card: CardId,
        hook: HookId,
        zones: Zones,
    ) {
        let index = &self.program[hook];
        let held = &self.table[card];
        let fits = |&ability: &AbilityId| {
            self.program[ability].hook == hook && self.program[ability].zones.meets(zones)
        };
        let hearer = |ability| Hearer {
            ability,
            this: card.into(),
            me: held.holder,
            since: held.since,
            is_lasting: false,
        };
        let printed = &self.program.face(held.identity.face).abilities;
        self.meter.spend(1 + printed.len() + index.of_keywords.len());
        if printed.iter().any(fits) && self.silenced_since(card.into()).is_none() {
            out.extend(printed.iter().copied().filter(fits).map(hearer));
        }
        for &(tag, ability) in &index.of_keywords {
            if fits(&ability) && self.property(tag, card.into(), &Scope::default()).is_yes() {
                out.push(hearer(ability));
            }
        }
        if !index.granted.is_empty() {
            let silence = self.silenced_since(card.into());
            self.for_each_effect(card.into(), GRANTS, |since, change, _| {
                if let Change::Grant(granted) = change
                    && Some(since) >= silence
                {
                    out.extend(granted.iter().copied().filter(fits).map(hearer));
                }
            });
        }
    }

    /// The age of the newest effect that takes a card's abilities away.
    pub(super) fn silenced_since(&self, card: Item) -> Option<u32> {
        let mut newest = None;
        self.for_each_effect(card, SILENCES, |since, _, _| newest = Some(since));
        newest
    }

    /// Visits the continuous effects on something, the oldest first, each with its age. While they
    /// are being worked out, it has none.
    pub(super) fn for_each_effect(
        &self,
        bearer: Item,
        hook: HookId,
        mut visit: impl FnMut(u32, &'a Change, &Scope),
    ) {
        if !self.may_be_heard(hook) || !self.meter.begin_affecting(bearer, hook) {
            return;
        }
        self.meter.deeper(EFFECT_HEIGHT, None, || {
            for hearer in self.hearers(hook) {
                let Ability { effect, condition, height, spot, .. } = &self.program[hearer.ability];
                let Some(effect) = effect else { continue };
                let scope = self.scope_of_hearer(hearer, self.kept_by(hearer));
                self.meter.deeper(*height, Some(*spot), || {
                    if self.contains(&effect.subject, bearer, &scope)
                        && condition.as_ref().is_none_or(|it| self.holds(it, &scope))
                    {
                        visit(hearer.since, &effect.change, &scope.with_it(bearer));
                    }
                });
            }
        });
        self.meter.finish_affecting();
    }

    /// Whether a continuous effect applies to anything.
    pub(crate) fn is_felt(&self, hearer: Hearer) -> bool {
        let Ability { effect, condition, .. } = &self.program[hearer.ability];
        let scope = self.scope_of_hearer(hearer, self.kept_by(hearer));
        effect.as_ref().is_some_and(|effect| !self.list(&effect.subject, &scope).is_empty())
            && condition.as_ref().is_none_or(|it| self.holds(it, &scope))
    }

    /// The variables that a lasting effect has kept.
    fn kept_by(&self, hearer: Hearer) -> &'a [Value] {
        let lasting = hearer.lasting().and_then(|since| self.table.lasting(since));
        lasting.map_or(&[], |lasting| &lasting.locals)
    }

    /// In a rule, `me` is whoever did the verb.
    pub(super) fn scope_of_hearer<'s>(&self, hearer: Hearer, locals: &'s [Value]) -> Scope<'s> {
        let actor = || locals.first().and_then(|actor| actor.first()?.seat());
        let me = hearer.me.or_else(actor).unwrap_or(self.table.current);
        Scope { me, this: hearer.this, locals, ..Scope::default() }
    }

    /// The variables with which an ability's block begins.
    pub(crate) fn locals_for(&self, hearer: Hearer, arguments: &[Value]) -> Vec<Value> {
        let slots = self.program[self.program[hearer.ability].routine].lives.len();
        let kept = self.kept_by(hearer).iter().skip(arguments.len());
        let mut locals: Vec<_> = arguments.iter().chain(kept).cloned().collect();
        locals.resize(slots.max(locals.len()), Value::new());
        locals
    }

    /// Whether an ability's `if` holds for an event.
    pub(crate) fn applies(&self, hearer: Hearer, arguments: &[Value], is_recalling: bool) -> bool {
        let ability = &self.program[hearer.ability];
        let holds = |locals: &[Value]| {
            let scope = Scope { is_recalling, ..self.scope_of_hearer(hearer, locals) };
            let condition = ability.condition.as_ref();
            condition.is_none_or(|it| {
                self.meter.deeper(1, Some(ability.spot), || self.holds(it, &scope))
            })
        };
        if hearer.is_lasting {
            holds(&self.locals_for(hearer, arguments))
        } else {
            holds(arguments)
        }
    }

    /// Those of some abilities that an event sets off, in order: the rules', and then each
    /// player's from the current one.
    pub(crate) fn responders(
        &self,
        hook: HookId,
        hearers: &[Hearer],
        arguments: &[Value],
        is_recalling: bool,
    ) -> SmallVec<[Responder; 4]> {
        let is_set_off =
            |&it: &Hearer| !self.is_a_bluff(it) && self.applies(it, arguments, is_recalling);
        let mut responders: SmallVec<_> =
            hearers.iter().copied().filter(is_set_off).map(Responder::Ability).collect();
        if self.program[hook].has_bluffs {
            let window =
                |seat| Some(Responder::Window(seat, self.could_hold(seat, hook, arguments)?));
            responders.extend(self.table.players.iter().filter_map(window));
        }
        responders.sort_by_key(|responder| match *responder {
            Responder::Ability(hearer) => self.turn_order(hearer.me),
            Responder::Window(seat, _) => self.turn_order(Some(seat)),
        });
        responders
    }

    /// How many seats after the current one a seat is. The rules come before any.
    pub(crate) fn turn_order(&self, seat: Option<Seat>) -> Option<u8> {
        let seats = self.program.seats();
        seat.map(|seat| (seat.0 + seats - self.table.current.0) % seats)
    }

    /// Whether only its holder can tell that there is a choice to be made.
    pub(super) fn is_a_bluff(&self, hearer: Hearer) -> bool {
        let ability = &self.program[hearer.ability];
        let pile = hearer.this.card().map(|card| &self.program[self.table[card].pile]);
        let is_private =
            pile.is_some_and(|it| it.sight == Visibility::Private && ability.zones.has(it.zone));
        ability.is_optional && is_private && !hearer.is_lasting
    }

    /// An optional ability that a seat might be able to use on an event, as far as everyone knows.
    pub(crate) fn could_hold(
        &self,
        me: Seat,
        hook: HookId,
        arguments: &[Value],
    ) -> Option<AbilityId> {
        let is_theirs = |&&pile: &&PileId| {
            self.program[pile].sight == Visibility::Private && self.program[pile].seat == Some(me)
        };
        self.program[hook].piles.iter().filter(is_theirs).find_map(|&pile| {
            let might_apply = |ability, card: CardId| {
                let hearer = Hearer {
                    ability,
                    this: card.into(),
                    me: Some(me),
                    since: 0,
                    is_lasting: false,
                };
                let (applies, hidden_from) =
                    self.meter.watch(|| self.applies(hearer, arguments, false));
                applies || !hidden_from.is_empty()
            };
            let mut abilities = self.possible_abilities(pile, hook).into_iter();
            abilities.find(|&it| self.table[pile].cards.iter().any(|&card| might_apply(it, card)))
        })
    }

    /// The optional abilities for a hook that the cards of a private pile might have, in order.
    fn possible_abilities(&self, pile: PileId, hook: HookId) -> Vec<AbilityId> {
        let index = &self.program[hook];
        let pools = self.table.pools_of(&self.table[pile].cards, SPECTATOR);
        self.meter.spend(self.table.cards.len());
        let mut abilities = index.granted.clone();
        for card in &self.table.cards {
            let pool = card.pools[SPECTATOR];
            if if pool == KNOWN { card.pile == pile } else { pools.contains(&pool) } {
                let face = card.identity.face;
                let keywords = index
                    .of_keywords
                    .iter()
                    .filter(|it| index.is_conferred || self.is_printed_on(face, it.0));
                abilities.extend(keywords.map(|it| it.1));
                abilities.extend(&self.program.face(face).abilities);
            }
        }
        abilities.retain(|&ability| {
            let ability = &self.program[ability];
            ability.hook == hook
                && ability.is_optional
                && ability.zones.has(self.program[pile].zone)
        });
        abilities.sort_unstable();
        abilities.dedup();
        abilities
    }

    fn is_printed_on(&self, face: FaceId, tag: PropertyId) -> bool {
        matches!(&self.program[tag].of_card, Source::Printed(it) if it[face.index()].is_yes())
    }
}
