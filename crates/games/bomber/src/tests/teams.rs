use turnback_core::{Outcome, Seats};

use super::*;

/// Blue and Mint are on the left, and Gold and Pink on the right.
fn teams(options: &str) -> Position {
    position(&format!("players=4 teams=on {options}"), "1......4......2......3")
}

fn standing(position: &Position) -> Vec<u8> {
    position.round().standing().iter().map(|seat| seat.0).collect()
}

#[test]
fn a_flame_spares_a_team_mate_unless_there_is_friendly_fire_and_never_its_owner() {
    assert_eq!(standing(&teams("").with_bomb(0, (8, 0), 0).ticks(30)), [0, 1, 2, 3]);
    assert_eq!(standing(&teams("friendly-fire=on").with_bomb(0, (8, 0), 0).ticks(1)), [0, 1, 2]);
    assert_eq!(standing(&teams("").with_bomb(0, (1, 0), 0).ticks(1)), [1, 2, 3]);
}

#[test]
fn a_team_mates_flame_is_no_shelter_from_a_rivals() {
    let both = teams("").with_bomb(0, (6, 0), 0).with_bomb(1, (9, 0), 0);
    assert_eq!(
        both.events_in(1),
        [Event::KnockedOut { seat: Seat(3), by: Some(Seat(1)), vent: false }]
    );
}

#[test]
fn a_team_wins_together_with_its_fallen() {
    let one_each = teams("rounds=1").with_bomb(1, (1, 0), 0).with_bomb(3, (13, 0), 0).ticks(1);
    assert_eq!((standing(&one_each), one_each.0.outcome()), (vec![2, 3], None));
    let end = one_each.with_bomb(3, (20, 0), 0).ticks(1);
    let moon: Seats = [Seat(0), Seat(3)].into_iter().collect();
    assert_eq!(
        (&end.0.world().wins[..], end.0.outcome()),
        (&[1, 0, 0, 1][..], Some(Outcome::win(moon)))
    );
    assert_eq!(kit().verdict(end.0.world(), Outcome::win(moon)), "Team Moon wins");
}

#[test]
fn two_team_mates_need_not_fight_it_out() {
    let end = teams("rounds=1").with_bomb(0, (13, 0), 0).with_bomb(0, (20, 0), 0).ticks(1);
    assert_eq!((standing(&end), end.0.outcome().unwrap().winners.len()), (vec![0, 3], 2));
}

#[test]
fn a_run_of_draws_ends_the_match_for_the_team_that_leads() {
    let blast = |it: Position, columns: &[i16]| {
        let rival = |x| usize::from(x < 10);
        columns.iter().fold(it, |it, &x| it.with_bomb(rival(x), (x, 0), 0)).ticks(1)
    };
    let draw = |it| blast(it, &[1, 8, 13, 20]);
    assert_eq!(draw(draw(teams("")).ticks(211)).0.outcome(), Some(Outcome::DRAW));
    let ahead = blast(teams(""), &[1, 8]).ticks(211);
    let sun: Seats = [Seat(1), Seat(2)].into_iter().collect();
    assert_eq!(draw(draw(ahead).ticks(211)).0.outcome(), Some(Outcome::win(sun)));
}

#[test]
fn teams_need_four_fighters() {
    let refusal = format!("{:#}", try_setup("players=3 teams=on", "").unwrap_err());
    assert!(refusal.contains("set `players=4`"), "{refusal}");
}

#[test]
fn no_bot_hunts_its_team_mate() {
    for name in ["robot", "hunter"] {
        let beside_a_mate = position("players=4 teams=on", "41......../.#######.#/#######2.3");
        let play = beside_a_mate.first_move(&[name, "idle", "idle", "idle"], 1);
        assert_eq!(play, Some(Move::Step(Direction::Right)), "{name}");
    }
}

#[test]
fn a_hunter_holds_a_bomb_that_would_burn_its_team_mate() {
    let bombs = |options: &str| {
        let options = format!("players=4 teams=on {options}");
        let trap = position(&options, "#.####/41.2+3/#.####/..####");
        trap.first_move(&["hunter", "idle", "idle", "idle"], 1) == Some(Move::Bomb)
    };
    assert!(bombs("friendly-fire=off") && !bombs("friendly-fire=on"));
}
