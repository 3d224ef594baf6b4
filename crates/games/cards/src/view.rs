//! What a viewer sees. The designer writes none of it.

mod face;
mod follow;
mod question;

use std::collections::BTreeSet;

pub use face::FaceView;
pub use question::{Answer, Obstacle, Question, Slot};
use serde::{Deserialize, Serialize};
use turnback_core::{Dice, Seat, Seats, View, Viewer};

use crate::Cards;
use crate::backstage::Backstage;
use crate::frame::Role;
use crate::ids::{CardId, FaceId, Name, PileId, PropertyId, key};
use crate::item::{Item, List};
use crate::moves::{Place, Thing};
use crate::program::{Arrangement, DECKLIST, Program, Property, Source, Visibility};
use crate::read::{Meter, Reader, Scope};
use crate::table::Table;
use crate::viewers::{Eye, KNOWN, SPECTATOR, Viewers, eye};

/// A card game as one viewer sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardsView {
    /// The game's name.
    pub title: Name,
    /// What it is about, if its rules say.
    pub about: Name,
    /// Each keyword that the rules explain, with what it means.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    keywords: Vec<(Name, Name)>,
    /// The viewer's seat.
    pub viewer: Option<Seat>,
    /// One for each seat.
    pub players: Vec<PlayerView>,
    /// The innermost phase, and the player that it runs as.
    pub phase: Option<(Name, Option<Seat>)>,
    /// The game's own values.
    pub figures: Vec<Figure>,
    /// Every zone of every player, and the shared ones.
    pub piles: Vec<PileView>,
    /// What is printed on the cards that are in sight.
    pub faces: Vec<FaceView>,
    /// The pending stack, from the bottom up.
    pub pending: Vec<EntryView>,
    /// The lasting effects, the oldest first.
    pub lasting: Vec<LastingView>,
    /// Those who have to answer.
    pub awaited: Seats,
    /// What the viewer is asked.
    pub question: Option<Question>,
    /// A seat that is asked has this, to imagine worlds from.
    backstage: Option<Box<Backstage>>,
}

/// A seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayerView {
    /// What it is called.
    pub name: Name,
    /// Whether it has been dropped.
    pub is_out: bool,
    /// Its values, and those of its formulas that the viewer can work out.
    pub figures: Vec<Figure>,
}

/// A value by its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figure {
    /// Its name.
    pub name: Name,
    /// What it is now.
    pub value: Vec<Thing>,
}

impl Figure {
    /// Whether it is no or nothing, and so not worth showing.
    pub fn is_blank(&self) -> bool {
        matches!(self.value[..], [Thing::Nothing | Thing::Truth(false)])
    }
}

/// A zone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PileView {
    /// Which.
    pub place: Place,
    /// Who sees its cards.
    pub sight: Visibility,
    /// How the rules ask for it to be shown.
    pub layout: Option<Arrangement>,
    /// How many cards it has.
    pub count: usize,
    /// All of them from the bottom up, if the viewer sees it.
    pub cards: Vec<CardView>,
    /// Otherwise, those that the viewer knows to be in it.
    pub remembered: Vec<Name>,
}

/// A card that is seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardView {
    /// Its name.
    pub name: Name,
    /// The place of its row among those of the sheet, to sort by.
    pub row: u32,
    /// Who holds it.
    pub holder: Option<Seat>,
    /// Its values that differ from those of a new card.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Figure>,
}

/// An entry of the pending stack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EntryView {
    /// The card that it came from.
    pub card: Option<Name>,
    /// Who pushed it.
    pub holder: Seat,
    /// What it is aimed at.
    pub targets: Vec<Thing>,
}

/// An effect that lasts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LastingView {
    /// The card that made it.
    pub card: Option<Name>,
    /// Who did.
    pub holder: Option<Seat>,
    /// What it does.
    pub wording: Name,
    /// What it is on, if that is settled.
    pub things: Vec<Thing>,
}

impl View<Cards> for CardsView {
    fn of(world: &Cards, viewer: Viewer) -> Self {
        Self::asking(world, viewer, viewer.seat())
    }
}

impl CardsView {
    pub(crate) fn imagine(&self, program: &Program, dice: &mut Dice) -> Option<Table> {
        Some(self.backstage.as_ref()?.imagine(program, dice))
    }

    /// A line for each keyword that a card has, such as `Guard: It is attacked first.`
    pub fn meanings(&self, face: &FaceView, changes: &[Figure]) -> Vec<String> {
        let has = |keyword: &Name| {
            let figure =
                changes.iter().chain(&face.figures).find(|it| key(&it.name) == key(keyword));
            figure.is_some_and(|it| it.value == [Thing::Truth(true)])
        };
        let own = self.keywords.iter().filter(|(keyword, _)| has(keyword));
        own.map(|(keyword, meaning)| format!("{keyword}: {meaning}")).collect()
    }

    /// For someone who plays every seat.
    pub(crate) fn with_nothing_hidden(world: &Cards) -> Self {
        Self::asking(world, Viewer::AllSeeing, world.table.awaited().iter().next())
    }

    fn asking(world: &Cards, viewer: Viewer, asked: Option<Seat>) -> Self {
        let program = world.setup.program();
        let table = &world.table;
        let meter = &Meter::default();
        let eye = (viewer != Viewer::AllSeeing).then(|| viewer.seat().map_or(SPECTATOR, eye));
        let viewers = eye.map_or(Viewers::NONE, Viewers::only);
        let painter =
            Painter { reader: Reader { viewers, ..Reader::new(program, table, meter) }, eye };
        let ask = table.asks.iter().find(|ask| Some(ask.seat) == asked && !ask.is_done);
        let shown = shown_piles(program);
        Self {
            title: program.title.clone(),
            about: program.about.clone(),
            keywords: program.meanings.clone(),
            viewer: viewer.seat(),
            players: Seats::all(program.seats()).iter().map(|seat| painter.player(seat)).collect(),
            phase: painter.phase(),
            figures: painter.figures(Item::Game, |it| matches!(it.of_game, Source::Stored(_))),
            piles: shown.clone().map(|pile| painter.pile(pile)).collect(),
            faces: painter.faces(shown),
            pending: painter.pending(),
            lasting: painter.lasting(),
            awaited: table.awaited(),
            question: ask.map(|ask| painter.question(ask)),
            backstage: ask.map(|ask| Backstage::of(program, table, ask.seat).into()),
        }
    }
}

/// Those of the zones that the rules declare.
pub(crate) fn shown_piles(program: &Program) -> impl Iterator<Item = PileId> + Clone {
    (0..program.piles.len()).map(PileId::at).filter(|&it| program[it].zone > DECKLIST)
}

struct Painter<'a> {
    reader: Reader<'a>,
    /// The all-seeing have none.
    eye: Option<Eye>,
}

impl Painter<'_> {
    fn is_known(&self, card: CardId) -> bool {
        self.eye.is_none_or(|eye| self.reader.table[card].pools[eye] == KNOWN)
    }

    fn is_seen(&self, pile: PileId) -> bool {
        self.reader.program[pile].hidden_from.among(self.reader.viewers).is_empty()
    }

    fn player(&self, seat: Seat) -> PlayerView {
        let Reader { program, table, .. } = self.reader;
        PlayerView {
            name: program.seat_names[seat.index()].clone(),
            is_out: !table.players.contains(seat),
            figures: self.figures(seat.into(), |property| property.of_player.exists()),
        }
    }

    fn phase(&self) -> Option<(Name, Option<Seat>)> {
        let Reader { program, table, .. } = self.reader;
        table.frames.iter().rev().filter(|frame| frame.role != Role::As).find_map(|frame| {
            let verb = &program[program[frame.routine].verb?];
            verb.is_phase.then(|| (verb.name.clone(), frame.me))
        })
    }

    /// A value, unless it takes a secret to work it out.
    fn figure(&self, id: PropertyId, bearer: Item) -> Option<Figure> {
        let Reader { program, table, meter, viewers } = self.reader;
        let scope = Scope { me: table.current, ..Scope::default() };
        let (value, hidden_from) = meter.watch(|| self.reader.property_value(id, bearer, &scope));
        let is_shown = hidden_from.among(viewers).is_empty() && !program[id].is_quiet;
        is_shown
            .then(|| Figure { name: program[id].name.clone(), value: self.reader.things(&value) })
    }

    fn figures(&self, bearer: Item, is_wanted: impl Fn(&Property) -> bool) -> Vec<Figure> {
        let properties = self.reader.program.properties.iter().zip((0..).map(PropertyId));
        properties
            .filter(|(it, _)| is_wanted(it))
            .filter_map(|(_, id)| self.figure(id, bearer))
            .collect()
    }

    fn card(&self, card: CardId) -> CardView {
        let Reader { program, table, .. } = self.reader;
        let face = Item::Word(table[card].identity.face);
        let change = |&id: &PropertyId| {
            let mut printed = List::new();
            self.reader.add_base(&mut printed, id, face, &Scope::default());
            self.figure(id, card.into())
                .filter(|figure| figure.value != self.reader.things(&printed))
        };
        let changes = program.changeable.iter().filter_map(change).collect();
        let row = table[card].identity.face.0;
        CardView { name: self.reader.card_name(card), row, holder: table[card].holder, changes }
    }

    fn pile(&self, pile: PileId) -> PileView {
        let Reader { program, table, .. } = self.reader;
        let zone = &program[program[pile].zone];
        let cards = table[pile].cards.iter().copied();
        let (seen, unseen) =
            (cards.clone().filter(|_| self.is_seen(pile)), cards.filter(|_| !self.is_seen(pile)));
        let mut remembered: Vec<_> =
            unseen.filter(|&it| self.is_known(it)).map(|it| self.reader.card_name(it)).collect();
        if zone.sight == Visibility::Private {
            remembered.sort_unstable();
        }
        PileView {
            place: self.reader.place(pile),
            sight: zone.sight,
            layout: zone.layout,
            count: table[pile].cards.len(),
            cards: seen.map(|card| self.card(card)).collect(),
            remembered,
        }
    }

    fn faces(&self, piles: impl Iterator<Item = PileId>) -> Vec<FaceView> {
        let Reader { program, table, .. } = self.reader;
        let cards = piles.flat_map(|pile| &table[pile].cards).filter(|&&card| self.is_known(card));
        let own_offers =
            table.offers.iter().filter(|offer| self.eye.is_none_or(|it| it == eye(offer.seat)));
        let offered = own_offers.map(|offer| self.reader.name_of(offer.item));
        let offered =
            offered.filter_map(|it| if let Item::Word(word) = it { Some(word) } else { None });
        let faces: BTreeSet<FaceId> =
            cards.map(|&card| table[card].identity.face).chain(offered).collect();
        let has_a_face = |id: &FaceId| program.faces.get(id.index()).is_some_and(|it| !it.is_plain);
        faces.into_iter().filter(has_a_face).map(|id| FaceView::of(program, id)).collect()
    }

    fn pending(&self) -> Vec<EntryView> {
        let Reader { program, table, .. } = self.reader;
        let entries = table.pending.iter().map(|entry| {
            let targets = entry.blocks.iter().flat_map(|block| block.targets(program));
            let targets = targets.map(|target| self.reader.thing(target)).collect();
            EntryView { card: entry.name.clone(), holder: entry.holder, targets }
        });
        entries.collect()
    }

    fn lasting(&self) -> Vec<LastingView> {
        let Reader { program, table, .. } = self.reader;
        let told = table.lasting.iter().filter(|it| !program[it.ability].wording.is_empty());
        let effects = told.map(|lasting| LastingView {
            card: lasting.name.clone(),
            holder: lasting.me,
            wording: program[lasting.ability].wording.clone(),
            things: lasting.subjects(program).map(|it| self.reader.things(it)).unwrap_or_default(),
        });
        effects.collect()
    }
}
