//! Figures from other people's implementations, on as few games as will tell.
//! `docs/card-games.md` has their sources.

#![expect(clippy::float_arithmetic, reason = "these are statistics")]

use turnback_ai::Lockstep;
use turnback_core::{Action, Game, Seat};

use super::{Shelf, begin, play_out};
use crate::{Cards, Happened};

/// Whether the mean of some samples is within three standard errors of a figure.
#[track_caller]
fn assert_near(samples: impl IntoIterator<Item = impl Into<f64>>, figure: f64) {
    let samples: Vec<f64> = samples.into_iter().map(Into::into).collect();
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let error = (variance / count).sqrt();
    assert!((mean - figure).abs() <= 3.0 * error, "{mean} ± {error} is not {figure}");
}

fn games(options: &str, bots: &[&str], count: u64) -> Vec<Lockstep<Cards>> {
    let setup = Shelf::new().setup(options);
    (0..count).map(|seed| play_out(&setup, seed, bots)).collect()
}

fn measure(game: &Lockstep<Cards>, name: &str) -> Option<f64> {
    game.state().world().measures().into_iter().find(|it| it.0 == name).map(|it| it.1 as f64)
}

fn wins_alone(game: &Lockstep<Cards>, seat: u8) -> bool {
    game.state().outcome().unwrap().winners == Seat(seat).into()
}

#[test]
fn hearts_is_as_in_open_spiel() {
    let games = games("game=hearts target=1", &["random"], 1500);
    assert_near(games.iter().filter_map(|game| measure(game, "moon")), 0.0108);
    assert_near(games.iter().map(|game| game.state().scores().unwrap()[0] == 0), 0.229);
}

#[test]
fn a_play_in_hearts_has_as_many_legal_cards_as_in_open_spiel() {
    let setup = Shelf::new().setup("game=hearts target=1");
    let mean_of_a_hand = |seed| {
        let mut game = begin(&setup, seed, &["random"]);
        game.play_until(12).unwrap();
        let (mut plays, mut options) = (0, 0);
        while let Some(action @ Action::Play(seat, _)) = game.decide() {
            (plays, options) = (plays + 1, options + game.state().offered(seat).count() as u32);
            game.apply(&action).unwrap();
        }
        // A play that everyone can see to be forced is not asked for.
        f64::from(options + 52 - plays) / 52.0
    };
    assert_near((0..500).map(mean_of_a_hand), 3.474);
}

#[test]
fn crazy_eights_is_as_in_open_spiel() {
    for (players, out, figures) in
        [(4, 0.345, [36.06, 30.22, 12.56]), (2, 0.133, [40.65, 35.72, 5.74])]
    {
        let games = games(&format!("game=crazy-eights players={players}"), &["random"], 600);
        assert_near(games.iter().filter_map(|game| measure(game, "someone goes out")), out);
        for (verb, figure) in ["shed _", "draw", "pass"].into_iter().zip(figures) {
            let is_it =
                |what: &Happened| matches!(what, Happened::Did { phrase, .. } if phrase == verb);
            let count = |game: &Lockstep<Cards>| {
                game.events().iter().filter(|it| is_it(&it.event.what)).count()
            };
            assert_near(games.iter().map(|game| count(game) as f64), figure);
        }
    }
}

#[test]
fn whispers_is_as_in_a_separate_model() {
    let games = games("game=whispers", &["random"], 3000);
    assert_near(games.iter().filter_map(|game| measure(game, "turns")), 9.20);
    assert_near(games.iter().filter_map(|game| measure(game, "one is left")), 0.322);
    for (seat, share) in (0..).zip([0.245, 0.249, 0.254, 0.257]) {
        assert_near(
            games.iter().map(|it| it.state().outcome().unwrap().winners.contains(Seat(seat))),
            share,
        );
    }
}

#[test]
fn boroughs_alone_is_as_in_dominiate() {
    for (plan, turns) in [("plan:money", 16.8), ("plan:scribe", 14.9)] {
        let games = games("game=boroughs players=1", &[plan], 80);
        assert_near(games.iter().filter_map(|game| measure(game, "turns to four Castles")), turns);
    }
}

#[test]
fn money_against_money_in_boroughs_is_as_in_a_separate_model() {
    let games = games("game=boroughs", &["plan:money"], 200);
    assert_near(games.iter().map(|game| wins_alone(game, 0)), 0.244);
    assert_near(games.iter().map(|game| wins_alone(game, 1)), 0.424);
}
