use turnback_ai::Landmark;

use super::*;

fn words(position: &Position, event: Event) -> String {
    kit().narrator().event(position.0.world(), &event).unwrap()
}

#[test]
fn every_death_has_both_words_that_people_search_for_and_its_cause() {
    let teams = position("players=4 teams=on", "1234");
    for (by, vent, cause) in [
        (Some(0), false, "in the blast of its own bomb"),
        (Some(1), false, "in the blast of Gold's bomb"),
        (Some(3), false, "in the blast of its team-mate Mint's bomb"),
        (None, false, "under the falling steel of the collapse"),
        (None, true, "on an erupting vent"),
    ] {
        let death = Event::KnockedOut { seat: Seat(0), by: by.map(Seat), vent };
        assert_eq!(words(&teams, death), format!("Blue is out: dies {cause}."));
        assert_eq!(kit().narrator().landmark(&death), Some(Landmark::Death(Seat(0))));
    }
}

#[test]
fn each_later_round_is_marked_where_it_begins() {
    let lost = position("arena=tour", "1....2").with_bomb(0, (1, 0), 0);
    let began = *lost.events_in(130).last().unwrap();
    assert_eq!(words(&lost, began), "Round 2 begins in the foundry.");
    assert_eq!(kit().narrator().landmark(&began), Some(Landmark::Round));
}

#[test]
fn the_ending_says_why_and_counts_each_seats_deeds() {
    let before = position("players=3 rounds=1", "1r.....2......3")
        .press(0, Move::Step(Direction::Right))
        .with_bomb(2, (13, 0), 5)
        .with_bomb(0, (6, 0), 9);
    let (events, after) = (before.events_in(10), before.ticks(10));
    let ending = kit().narrator().ending(after.0.world(), &events).unwrap();
    assert_eq!(ending.why, "Blue was left standing. Gold fell in the blast of Blue's bomb.");
    let rows: Vec<_> =
        ending.figures.iter().map(|(name, row)| format!("{name}: {}", row.join(" "))).collect();
    assert_eq!(
        rows,
        ["Rounds won: 1 0 0", "Rivals knocked out: 1 0 0", "Own goals: 0 0 1", "Power-ups: 1 0 0"]
    );
}

#[test]
fn the_ending_tells_a_run_of_draws_from_a_race_that_was_won() {
    let why = |it: Position| kit().narrator().ending(it.0.world(), &[]).unwrap().why;
    let win = |it: Position| it.with_bomb(0, (4, 0), 0).ticks(1);
    let draw = |it: Position| win(it.with_bomb(0, (1, 0), 0));
    let ahead = win(arena("1....2")).ticks(211);
    assert_eq!(why(win(ahead.clone())), "Blue was first to 2 rounds.");
    assert_eq!(why(draw(draw(ahead).ticks(211))), "2 rounds in a row were drawn, with Blue ahead.");
    assert_eq!(why(draw(position("rounds=1", "1....2"))), "Nobody was left standing.");
}
