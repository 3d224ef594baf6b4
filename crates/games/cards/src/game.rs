//! Any card game as a [`Game`].

use serde::{Deserialize, Serialize};
use turnback_core::{Context, Dice, Game, Rejection, Seat, Seats};

use crate::event::Event;
use crate::ids::{CardId, PropertyId};
use crate::item::Item;
use crate::machine::Machine;
use crate::moves::Move;
use crate::program::Property;
use crate::read::{Meter, Reader, Scope};
use crate::table::Table;
use crate::viewers::{KNOWN, Viewers, eye};
use crate::{CardsSetup, CardsView, scenario};

/// A match of a card game that was read from a folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cards {
    #[serde(flatten)]
    pub(crate) table: Table,
    pub(crate) setup: CardsSetup,
}

impl Cards {
    pub(crate) fn read<T>(&self, read: impl FnOnce(Reader) -> T) -> T {
        read(Reader::new(self.setup.program(), &self.table, &Meter::default()))
    }

    pub(crate) fn machine<'a, 'cx>(
        &'a mut self,
        cx: &'a mut Context<'cx, Self>,
    ) -> Machine<'a, 'cx> {
        Machine::new(self.setup.program(), &mut self.table, cx)
    }

    /// The reason against a move's card, if the seat sees it.
    fn obstacle(&self, seat: Seat, play: &Move) -> Option<Rejection> {
        let ask = self.table.asks.iter().find(|ask| ask.seat == seat && !ask.is_done)?;
        let (Move::Act { thing: Some(thing), .. } | Move::Pick { thing, .. }) = play else {
            return None;
        };
        self.read(|reader| {
            let is_meant = |&card: &CardId| {
                !self.table[card].hidden_from.has(eye(seat))
                    && Item::from(card).named(reader.program, reader.table) == *thing
            };
            let (_, reason) = reader.obstacles(ask).into_iter().find(|(card, _)| is_meant(card))?;
            Some(reason.to_string().into())
        })
    }

    fn offer(&self, seat: Seat, play: &Move) -> Option<usize> {
        let program = self.setup.program();
        self.table
            .offers
            .iter()
            .position(|it| it.seat == seat && it.is_called(play, program, &self.table))
    }
}

impl Game for Cards {
    const NAME: &str = "cards";
    const CANDIDATES_ARE_LEGAL: bool = true;
    const MOVES_ARE_OPEN: bool = true;
    type Setup = CardsSetup;
    type Move = Move;
    type View = CardsView;
    type Event = Event;

    fn seats(setup: &CardsSetup) -> u8 {
        setup.program().seats()
    }

    fn start(setup: &CardsSetup, cx: &mut Context<Self>) -> Self {
        let mut world =
            Self { table: Table::new(setup.program(), setup.opening()), setup: setup.clone() };
        world.table.current = setup.first_seat().unwrap_or_default();
        world.machine(cx).interrupt(setup.program().start, None);
        scenario::stage(&mut world, cx);
        world
    }

    fn awaited(&self) -> Seats {
        self.table.awaited()
    }

    fn candidates(&self, seat: Seat) -> impl Iterator<Item = Move> {
        let offers = self.table.offers.iter().filter(move |offer| offer.seat == seat);
        offers.map(|offer| offer.to_move(self.setup.program(), &self.table))
    }

    fn check(&self, seat: Seat, play: &Move) -> Result<(), Rejection> {
        self.offer(seat, play).map(|_| ()).ok_or_else(|| match play {
            Move::Pass => "you cannot pass now".into(),
            _ => self.obstacle(seat, play).unwrap_or("that is not one of the options".into()),
        })
    }

    fn apply(&mut self, seat: Seat, play: &Move, cx: &mut Context<Self>) {
        if let Some(offer) = self.offer(seat, play) {
            self.machine(cx).answer(offer);
        }
    }

    fn scores(&self) -> Option<Vec<i64>> {
        let program = self.setup.program();
        let is_the_score =
            |it: &Property| it.name.eq_ignore_ascii_case("score") && it.of_player.exists();
        let score = PropertyId::at(program.properties.iter().position(is_the_score)?);
        let of = |seat: Seat| {
            self.read(|it| it.property(score, seat.into(), &Scope::default()).number().into())
        };
        Some(Seats::all(program.seats()).iter().map(of).collect())
    }

    fn measures(&self) -> Vec<(String, i64)> {
        let measures = self.setup.program().measures.iter();
        let figure = |expr| self.read(|reader| reader.one(expr, &Scope::default()));
        let figures =
            measures.map(|(name, expr)| (name, figure(expr))).filter(|it| it.1 != Item::None);
        figures.map(|(name, figure)| (name.to_string(), figure.number().into())).collect()
    }

    fn audit(&self) -> Result<(), String> {
        let program = self.setup.program();
        let table = &self.table;
        let placed: usize = table.piles.iter().map(|pile| pile.cards.len()).sum();
        if placed != table.cards.len() {
            return Err(format!("{placed} of {} cards are in piles", table.cards.len()));
        }
        for ((pile, info), place) in table.piles.iter().zip(&program.piles).zip(0..) {
            let seeing = Viewers::all(program.seats()).but(info.hidden_from);
            for card in pile.cards.iter().map(|&card| &table[card]) {
                let is_known = seeing.eyes().all(|eye| card.pools[eye] == KNOWN);
                if card.pile.index() != place || card.hidden_from != info.hidden_from || !is_known {
                    return Err(format!(
                        "a card of `{}` is out of step with it",
                        program[info.zone].name
                    ));
                }
            }
        }
        Ok(())
    }

    fn imagine(setup: &CardsSetup, view: &CardsView, dice: &mut Dice) -> Option<Self> {
        Some(Self { table: view.imagine(setup.program(), dice)?, setup: setup.clone() })
    }

    /// The cards of each pile, and the stored values that are numbers.
    fn facts(&self) -> impl Serialize {
        let program = self.setup.program();
        let table = &self.table;
        let name = |&card: &CardId| &program[table[card].identity.face];
        let piles: Vec<Vec<_>> =
            table.piles.iter().map(|it| it.cards.iter().map(name).collect()).collect();
        let numbers: Vec<_> =
            table.values.iter().map(|it| it.first().map(|it| it.number())).collect();
        (piles, numbers, table.players, table.current, table.awaited())
    }
}
