//! Games as scripts. This file has the words that they are written in.

mod engine;
mod first_revision;
mod getting_about;
mod parser;
mod sentences;
mod usual;
mod worlds;

use turnback_core::{Action, Dice, GameState, Output, Problem, Seat, Setup, Viewer};

use crate::{Adventure, AdventureSetup, AdventureView, Event, Happening, Truth, Verdict};

fn try_setup(options: &str, file: &str) -> Result<AdventureSetup, Problem> {
    let choices: Vec<_> = options.split(' ').filter_map(|pair| pair.split_once('=')).collect();
    AdventureSetup::from_choices(&choices, &|_: &str| Ok(file.to_owned()))
}

/// A game, and what its last line led to.
#[derive(Clone)]
struct Session {
    state: GameState<Adventure>,
    told: Output<Adventure>,
}

fn start(options: &str, file: &str) -> Session {
    let opening = GameState::start(&try_setup(options, file).unwrap(), 1);
    Session { state: opening.state, told: opening.output }
}

fn harrow_light() -> Session {
    start("", "")
}

/// A shed with a tin that holds a nail, a rake, twine, two seeds, Nell and Dr. Reed.
fn shed() -> Session {
    start("world=shed.ron", include_str!("tests/shed.ron"))
}

fn cave() -> Session {
    start("world=little-cave", "")
}

fn strict_cave() -> Session {
    start("world=little-cave parser=strict", "")
}

/// A world with a lit `hall` that has the player and these things, and then these other entries.
fn world(in_the_hall: &str, others: &str, fields: &str) -> String {
    format!(
        "World(title: \"Test\", {fields}\nthings: [\nRoom(id: \"hall\", name: \"Hall\", lit: Always, things: [Character(id: \"player\", name: \"yourself\"),\n{in_the_hall}]),\n{others}])"
    )
}

fn own(in_the_hall: &str, others: &str, fields: &str) -> Session {
    start("world=my.ron", &world(in_the_hall, others, fields))
}

impl Session {
    /// Types lines that are parted by `|`.
    fn types(mut self, lines: &str) -> Self {
        for line in lines.split('|') {
            self.told.events.clear();
            self.state.advance(&Action::Play(Seat(0), line.to_owned()), &mut self.told).unwrap();
            while self.state.can_tick() {
                self.state.advance(&Action::Tick, &mut self.told).unwrap();
            }
        }
        self
    }

    fn rolling(self, rolls: &[u32]) -> Self {
        Self {
            state: GameState::new(
                self.state.world().clone(),
                Dice::new(1).forcing(rolls.iter().copied()),
            ),
            ..self
        }
    }

    fn view(&self) -> AdventureView {
        self.state.view(Viewer::AllSeeing)
    }

    fn thing(&self, id: &str) -> Truth {
        self.view().truth.into_iter().find(|thing| thing.seen.id == id).unwrap()
    }

    fn place_of(&self, id: &str) -> String {
        self.thing(id).seen.place.unwrap_or_default()
    }

    fn health(&self, id: &str) -> u16 {
        self.thing(id).seen.health.unwrap().0
    }

    /// The ids of what the player holds.
    fn holding(&self) -> String {
        self.view().holding.join(" ")
    }

    fn happenings(&self) -> Vec<Happening> {
        let events = self.told.events.iter().map(|told| told.event.clone());
        events
            .filter_map(|event| if let Event::Happened(it) = event { Some(it) } else { None })
            .collect()
    }

    fn text(&self) -> String {
        let said = self.told.events.iter().filter_map(|told| {
            if let Event::Said(_, text) = &told.event { Some(&**text) } else { None }
        });
        said.collect::<Vec<_>>().join(" ")
    }

    fn outcome(&self) -> (Verdict, u32) {
        let mut events = self.told.events.iter().rev();
        events
            .find_map(|told| {
                if let Event::Did { outcome, time } = told.event {
                    Some((outcome, time))
                } else {
                    None
                }
            })
            .unwrap()
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(self.text().contains(words), "{}", self.text());
        self
    }
}
