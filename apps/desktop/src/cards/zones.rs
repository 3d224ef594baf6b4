//! The zones and their cards, at rest and in the air.

use std::collections::HashMap;

use egui::{Align2, Color32, Rect, StrokeKind, vec2};
use turnback_cards::{Happened, Name, PileView, Place, Slot, Thing, Visibility};

use turnback_core::words::{capitalised, counted};
use turnback_ui::theme::{self, rgb};

use super::faces::spoken;
use super::layout::Style;
use super::paint::{ASPECT, Pose, paint_back};
use super::scene::{Attention, CREAM, CloseUp, FAINT, NIGHT, Scene};
use super::spread::{Placed, spread};
use super::steering::{Handle, answers_about, answers_for};
use crate::table::GOLD;

pub const AIMED_AT: Color32 = rgb(0xff6b5a);
const CHOSEN: Color32 = rgb(0x6fd3ff);
/// How many times a second a card halves its distance from where it belongs.
const GLIDE: f32 = 22.0;
const MAX_IN_THE_AIR: usize = 13;
const GIFT_SECONDS: f64 = 12.0;

/// A card in the air, and its face if that is known.
pub struct Flight(Pose, Option<Name>);

/// Where the cards were last drawn, so that they can glide and fly from there.
#[derive(Default)]
pub struct Trails {
    /// By a card's pile and name, and how many like it lie before it.
    poses: HashMap<(usize, Option<Name>, usize), Pose>,
    /// The event that is being shown, and where each of its cards set out.
    flight: Option<(u32, Vec<Pose>)>,
    /// The cards that last came to the near seat from another, with their place and the time.
    gifts: Option<(Place, Vec<Name>, f64)>,
}

impl Trails {
    /// Tags the cards that another player has just passed, as they are sorted in among the rest.
    fn mark_gifts(&mut self, scene: &Scene, spreads: &[Vec<Placed>]) {
        let now = scene.ui.input(|input| input.time);
        let near = Some(scene.showing.near);
        if let Some(Happened::Moved { from, to, cards, .. }) =
            scene.showing.beat.map(|beat| &beat.event.what)
            && from.seat.is_some_and(|seat| Some(seat) != near)
            && to.seat == near
        {
            self.gifts = Some((to.clone(), cards.to_vec(), now));
            return;
        }
        self.gifts.take_if(|(.., time)| now - *time > GIFT_SECONDS);
        let Some((place, names, _)) = &self.gifts else { return };
        scene.ui.ctx().request_repaint_after_secs(1.0);
        let piles = scene.showing.view.piles.iter().zip(spreads);
        for (pile, stacks) in piles.filter(|(pile, _)| pile.place == *place) {
            let name_of = |stack: &Placed| Some(&pile.cards.get(*stack.cards.last()?)?.name);
            for stack in
                names.iter().filter_map(|it| stacks.iter().find(|stack| name_of(stack) == Some(it)))
            {
                let foot = stack.showing.center_bottom() - vec2(0.0, 8.0);
                scene.tag(foot, Align2::CENTER_BOTTOM, "new", theme::bold(11.0), CHOSEN);
            }
        }
    }
}

/// Draws the cards at rest, and gives those that are not.
pub fn show(scene: &mut Scene, trails: &mut Trails) -> Vec<Flight> {
    let view = scene.showing.view;

    let spread_of = |(place, pile)| {
        spread(scene.layout, place, pile, |card| {
            scene.steering.has_chosen(Slot { pile: place, card })
        })
    };
    let spreads: Vec<_> = view.piles.iter().enumerate().map(spread_of).collect();
    let (flights, landing) = flights(scene, trails, &spreads);
    let share = 1.0 - 0.5_f32.powf(GLIDE * scene.ui.input(|input| input.stable_dt));
    let mut gliding =
        Gliding { before: std::mem::take(&mut trails.poses), after: &mut trails.poses, share };
    // The hand comes last, so that it is on top.
    let mut order: Vec<_> = (0..view.piles.len()).collect();
    order.sort_by_key(|&pile| view.piles[pile].place.seat == Some(scene.showing.near));
    for place in order {
        let in_the_air = landing.filter(|&(pile, _)| pile == place).map_or(0, |(_, count)| count);
        let zone = Zone {
            place,
            pile: &view.piles[place],
            style: scene.layout.zones[place].1,
            in_the_air,
        };
        zone.show(scene, &spreads[place], &mut gliding);
    }
    trails.mark_gifts(scene, &spreads);
    flights
}

struct Gliding<'a> {
    before: HashMap<(usize, Option<Name>, usize), Pose>,
    after: &'a mut HashMap<(usize, Option<Name>, usize), Pose>,
    /// How much of the way a card gets in this frame.
    share: f32,
}

impl Gliding<'_> {
    fn pose(&mut self, scene: &Scene, pile: usize, name: Option<&Name>, wanted: Pose) -> Pose {
        let mut key = (pile, name.cloned(), 0);
        while self.after.contains_key(&key) {
            key.2 += 1;
        }
        let is_away = |last: &&Pose| {
            (last.rect.min - wanted.rect.min).length() + (last.rect.max - wanted.rect.max).length()
                > 1.0
        };
        let pose =
            self.before.get(&key).filter(is_away).map(|last| last.towards(wanted, self.share));
        pose.inspect(|_| scene.ui.ctx().request_repaint());
        *self.after.entry(key).or_insert(pose.unwrap_or(wanted))
    }
}

/// The cards that the beat moves, and the pile that so many of its top cards have yet to reach.
fn flights(
    scene: &Scene,
    trails: &mut Trails,
    spreads: &[Vec<Placed>],
) -> (Vec<Flight>, Option<(usize, usize)>) {
    let view = scene.showing.view;
    let Some(beat) = scene.showing.beat else { return Default::default() };
    let (from, to, count, names) = match &beat.event.what {
        Happened::Moved { from, to, count, cards } => {
            (Some(from), to, usize::from(*count), &cards[..])
        }
        Happened::Created { card, place } => (None, place, 1, std::slice::from_ref(card)),
        _ => return Default::default(),
    };
    let place_of = |place: &Place| view.piles.iter().position(|pile| pile.place == *place);
    let (from, to) = (from.and_then(place_of), place_of(to));
    let anywhere_in = |pile: Option<usize>| -> Pose {
        let rect = pile.map_or(scene.layout.centre, |pile| scene.layout.zones[pile].0);
        let height =
            if pile.is_some() { rect.height().min(rect.width() / ASPECT).min(110.0) } else { 8.0 };
        Rect::from_center_size(rect.center(), vec2(ASPECT, 1.0) * height).into()
    };
    let first = count.saturating_sub(MAX_IN_THE_AIR);
    if trails.flight.as_ref().is_none_or(|(id, _)| *id != beat.event.id) {
        let mut origin = |card: usize| {
            let is_it = |key: &&(usize, Option<Name>, usize)| {
                Some(key.0) == from && (key.1.is_none() || key.1.as_ref() == names.get(card))
            };
            let key = trails.poses.keys().filter(is_it).max().cloned();
            key.and_then(|key| trails.poses.remove(&key)).unwrap_or_else(|| anywhere_in(from))
        };
        trails.flight = Some((beat.event.id, (first..count).map(&mut origin).collect()));
    }
    let origins = trails.flight.iter().flat_map(|(_, origins)| origins);
    let flight = |(origin, card): (&Pose, usize)| {
        let landed = to.and_then(|to| {
            let place = (view.piles[to].count + card).checked_sub(count)?;
            spreads[to].iter().find(|stack| stack.cards.contains(&place))
        });
        let goal = landed.map_or_else(|| anywhere_in(to), |stack| stack.pose);
        let share = egui::emath::easing::cubic_in_out(beat.progress);
        Flight(origin.towards(goal, share), names.get(card).cloned())
    };
    (origins.zip(first..).map(flight).collect(), to.map(|to| (to, count)))
}

pub fn paint_flights(scene: &Scene, flights: Vec<Flight>) {
    for Flight(pose, name) in flights {
        match name {
            Some(name) => scene.face(pose, &name, &[], None),
            None => paint_back(&scene.painter, pose, &scene.showing.view.title),
        }
    }
}

struct Zone<'a> {
    place: usize,
    pile: &'a PileView,
    style: Style,
    /// So many of its top cards are still on their way.
    in_the_air: usize,
}

impl Zone<'_> {
    fn count(&self) -> usize {
        self.pile.count.saturating_sub(self.in_the_air)
    }

    fn name(&self, scene: &Scene) -> String {
        capitalised(&scene.showing.view.place(&self.pile.place))
    }

    fn show(&self, scene: &mut Scene, stacks: &[Placed], gliding: &mut Gliding) {
        let rect = scene.layout.zones[self.place].0;
        let is_it = |thing: &Thing| matches!(thing, Thing::Zone(place) | Thing::Unseen(place) if *place == self.pile.place);
        let answers = scene.question.map(|it| answers_about(it, is_it)).unwrap_or_default();
        let is_spent = self.pile.place.seat.is_none()
            && self.pile.sight == Visibility::Hidden
            && self.count() == 0;
        if is_spent && answers.is_empty() && scene.showing.marked.is_none() {
            return;
        }
        let name = self.name(scene);
        let attention =
            scene.offer(Handle::Zone(self.place), rect, || name.clone(), answers.clone());
        self.paint_ground(scene, rect, attention);
        if attention.is_pointed_at
            && (self.style == Style::Pile || self.pile.cards.is_empty())
            && self.count() > 0
        {
            let note = format!("{name}: {}", counted(self.count(), "card"));
            scene.close_up = Some((rect, CloseUp { card: None, note }));
        }
        for stack in stacks {
            let landed: Vec<_> =
                stack.cards.iter().copied().filter(|&card| card < self.count()).collect();
            if let Some(&top) = landed.last() {
                let name = self.pile.cards.get(top).map(|card| &card.name);
                let pose = gliding.pose(scene, self.place, name, stack.pose);
                match name {
                    Some(_) => {
                        self.show_stack(scene, &Placed { pose, cards: landed, ..*stack }, &answers);
                    }
                    None => {
                        self.show_back(scene, &Placed { pose, cards: landed, ..*stack }, &answers);
                    }
                }
            }
        }
        self.paint_label(scene, rect);
    }

    fn paint_ground(&self, scene: &Scene, rect: Rect, attention: Attention) {
        let rounding = (rect.width() / 15.0).min(9.0);
        let edge = (1.0, Color32::from_white_alpha(16));
        if !matches!(self.style, Style::Fan | Style::Trick) || attention.glow.is_some() {
            scene.painter.rect(
                rect,
                rounding,
                Color32::from_black_alpha(28),
                edge,
                StrokeKind::Inside,
            );
        }
        scene.outline(rect, rounding, attention);
    }

    fn paint_label(&self, scene: &Scene, rect: Rect) {
        let title = self.pile.place.title();
        let count = self.count();
        match self.style {
            Style::Fan | Style::Trick if count == 0 => {}
            _ if count == 0 => {
                let ink = FAINT.gamma_multiply(0.6);
                let number =
                    Some(self.pile.place.number).filter(|&it| it > 0).map(|it| it.to_string());
                let tries = [(title.clone(), 12.0), (title, 9.0)]
                    .into_iter()
                    .chain(number.map(|it| (it, 12.0)));
                let mut tries = tries.map(|(text, size)| {
                    scene.painter.layout_no_wrap(text, theme::regular(size), ink)
                });
                if let Some(words) = tries.find(|words| words.size().x < rect.width()) {
                    scene.painter.galley(rect.center() - words.size() / 2.0, words, ink);
                }
            }
            Style::Pile => {
                let eye = if self.pile.remembered.is_empty() { "" } else { " 👁" };
                let has_room = rect.width() > 5.6 * (title.len() + 3) as f32 - 8.0;
                let text = if has_room {
                    format!("{title} {count}{eye}")
                } else {
                    format!("{count}{eye}")
                };
                scene.tag(
                    rect.center_bottom() + vec2(0.0, 7.0),
                    Align2::CENTER_BOTTOM,
                    &text,
                    theme::bold(11.0),
                    CREAM,
                );
            }
            _ if self.pile.cards.is_empty() && count > 2 => {
                scene.tag(
                    rect.center_bottom(),
                    Align2::CENTER_BOTTOM,
                    &count.to_string(),
                    theme::bold(11.0),
                    CREAM,
                );
            }
            Style::Row | Style::Column
                if rect.width()
                    > (count as f32 * rect.height() * ASPECT * 1.06
                        + 14.0 * title.len() as f32) =>
            {
                scene.painter.text(
                    rect.left_top() + vec2(7.0, 3.0),
                    Align2::LEFT_TOP,
                    title,
                    theme::regular(11.0),
                    FAINT.gamma_multiply(0.6),
                );
            }
            _ => {}
        }
    }

    /// A card that is remembered in a hand shows its face.
    fn show_back(&self, scene: &mut Scene, stack: &Placed, answers_for_zone: &[usize]) {
        let slot = Slot { pile: self.place, card: stack.cards[0] };
        let Some(name) = self.pile.remembered.get(slot.card).filter(|_| self.style != Style::Pile)
        else {
            scene.halo(stack.pose, (!answers_for_zone.is_empty()).then_some(GOLD));
            self.paint_depth(scene, stack);
            return paint_back(&scene.painter, stack.pose, &scene.showing.view.title);
        };
        let holder = self.pile.place.seat;
        let is_it = |thing: &Thing| *thing == Thing::Card { name: name.clone(), holder };
        let own = scene.question.map(|it| answers_about(it, is_it)).filter(|it| !it.is_empty());
        let answers = own.unwrap_or_else(|| answers_for_zone.to_vec());
        let attention = scene.offer(
            Handle::Memory(slot),
            stack.showing,
            || format!("{} (seen)", spoken(name)),
            answers,
        );
        scene.face(stack.pose, name, &[], attention.glow);
        scene.tag(
            stack.pose.rect.left_bottom(),
            Align2::LEFT_BOTTOM,
            "👁",
            theme::regular(10.0),
            GOLD,
        );
        if attention.is_pointed_at {
            let note =
                format!("You know that this is in {}.", scene.showing.view.place(&self.pile.place));
            scene.close_up =
                Some((stack.pose.rect, CloseUp { card: Some((name.clone(), Vec::new())), note }));
        }
    }

    /// The edges of the cards below the top one.
    fn paint_depth(&self, scene: &Scene, stack: &Placed) {
        let layers = (stack.cards.len() - 1).div_ceil(6).min(3);
        for layer in
            (1..=layers).rev().filter(|_| self.style != Style::Fan || !self.pile.cards.is_empty())
        {
            let pose = Pose {
                rect: stack.pose.rect.translate(vec2(1.2, 1.2) * layer as f32),
                ..stack.pose
            };
            pose.fill(&scene.painter, 0.4, NIGHT.gamma_multiply(0.7));
            pose.fill(&scene.painter, -0.3, rgb(0xcfc8b6));
        }
    }

    fn show_stack(&self, scene: &mut Scene, stack: &Placed, answers_for_zone: &[usize]) {
        let view = scene.showing.view;
        let slot = Slot { pile: self.place, card: stack.cards[stack.cards.len() - 1] };
        let card = &self.pile.cards[slot.card];
        // Only the top of a pile can be picked where it lies.
        let is_mixed =
            self.style == Style::Pile || stack.cards.iter().any(|&it| self.pile.cards[it] != *card);
        let within_reach = if is_mixed { &[slot.card][..] } else { &stack.cards };
        let own = scene
            .question
            .map(|it| answers_for(view, it, self.place, within_reach))
            .unwrap_or_default();
        let is_for_its_zone = own.is_empty() && !answers_for_zone.is_empty();
        let answers = if own.is_empty() { answers_for_zone.to_vec() } else { own };
        let attention =
            scene.offer(Handle::Card(slot), stack.showing, || spoken(&card.name), answers);
        let is_chosen = scene.steering.has_chosen(slot);
        let obstacle = scene.question.and_then(|question| question.obstacle_to(slot));
        let named = Thing::Card { name: card.name.clone(), holder: card.holder };
        let is_aimed_at =
            self.style == Style::Row && view.pending.iter().any(|it| it.targets.contains(&named));
        let glow = attention.glow.filter(|&glow| glow != GOLD || !is_chosen && !is_for_its_zone);
        let glow = glow.or(is_chosen.then_some(CHOSEN)).or(is_aimed_at.then_some(AIMED_AT));

        let rise = if is_chosen && self.style == Style::Fan { 11.0 } else { 0.0 };
        let pose = Pose { rect: stack.pose.rect.translate(vec2(0.0, -rise)), ..stack.pose };
        self.paint_depth(scene, stack);
        scene.face(pose, &card.name, &card.changes, glow);
        let is_in_hand =
            self.style == Style::Fan && self.pile.place.seat == Some(scene.showing.near);
        let hand_is_asked = || {
            scene.question.is_some_and(|it| {
                it.answers.iter().any(|it| it.slot.is_some_and(|it| it.pile == self.place))
            })
        };
        if !attention.is_lit && !is_chosen && (obstacle.is_some() || is_in_hand && hand_is_asked())
        {
            pose.fill(&scene.painter, 0.0, Color32::from_black_alpha(88));
        }
        if stack.cards.len() > 1
            && self.style != Style::Pile
            && (is_mixed || pose.rect.width() > 36.0)
        {
            let (corner, anchor) = if stack.showing.width() < pose.rect.width() {
                (pose.rect.left_bottom() + vec2(0.0, 3.0), Align2::LEFT_BOTTOM)
            } else {
                (pose.rect.right_top() + vec2(2.0, pose.rect.height() * 0.23), Align2::RIGHT_TOP)
            };
            let count = stack.cards.len();
            let text = if is_mixed { counted(count, "card") } else { format!("×{count}") };
            scene.tag(corner, anchor, &text, theme::bold(11.0), CREAM);
        }
        let is_anyones = self.pile.place.seat.is_none()
            && self.pile.layout.is_none()
            && self.style == Style::Row;
        if let Some(holder) = card.holder.filter(|_| is_anyones) {
            let strip = Rect::from_center_size(
                pose.rect.center_bottom() + vec2(0.0, 2.0),
                vec2(pose.rect.width() * 0.5, 4.0),
            );
            scene.painter.rect_filled(strip, 2, theme::seat_colour(holder));
        }
        if attention.is_pointed_at {
            let note = match obstacle {
                Some(reason) if !attention.is_lit => format!("{}.", capitalised(reason)),
                _ if is_mixed => format!(
                    "{}: {}. Click to look through.",
                    self.name(scene),
                    counted(self.count(), "card")
                ),
                _ => String::new(),
            };
            scene.close_up = Some((
                pose.rect,
                CloseUp { card: Some((card.name.clone(), card.changes.clone())), note },
            ));
        }
    }
}
