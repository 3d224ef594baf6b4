//! The rulings and the classic cards are tested by the files in `tests/scenarios/bang`. These tests are
//! for the language, the engine's promises and the bots.

mod bots;
mod debugging;
mod foresight;
mod language;
mod manual;
mod mistakes;
mod properties;
mod revisions;
mod scenarios;
mod wording;
mod workshop;

use turnback_core::{GameState, Problem, Setup};

use crate::{Bang, BangSetup, scenario};

const HEADER: &str = "bang scenario 1\nsets: my.ron\nseats: Ann, Bob, Cat, Dan\n";

/// A user's set called `my.ron`, and any other file as a scenario in which `;` ends a line.
fn files(set: &str, lines: &str) -> impl Fn(&str) -> Result<String, Problem> {
    let script = format!("{HEADER}{}", lines.replace(';', "\n"));
    move |path| Ok(if path == "my.ron" { set.to_owned() } else { script.clone() })
}

/// The classic set with another over it.
fn load(set: &str) -> Result<BangSetup, Problem> {
    BangSetup::from_choices(&[("sets", "classic,my.ron")], &files(set, ""))
}

fn classic(players: u8) -> BangSetup {
    BangSetup::from_choices(&[("players", players.to_string())], &files("", "")).unwrap()
}

/// With every set that is built in.
fn complete(players: u8) -> BangSetup {
    let choices = [
        ("players", &*players.to_string()),
        ("sets", "classic,dodge-city,high-noon,fistful,valley"),
    ];
    BangSetup::from_choices(&choices, &files("", "")).unwrap()
}

/// A set with one card, called `New`, of which there are two copies.
fn card(fields: &str) -> String {
    format!(r#"Set(cards: [Card(name: "New", copies: "2S 3H", {fields})])"#)
}

fn position(set: &str, lines: &str) -> (BangSetup, GameState<Bang>) {
    let setup = BangSetup::from_choices(&[("scenario", "test")], &files(set, lines)).unwrap();
    let state = GameState::start(&setup, 0).state;
    (setup, state)
}

#[track_caller]
fn holds(set: &str, lines: &str) {
    assert_eq!(
        scenario::test("test", &files(set, lines)).map_err(|it| format!("{it:#}")),
        Ok(vec![])
    );
}
