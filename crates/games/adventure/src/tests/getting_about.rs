//! Directions in all their forms, and `go to`.

use super::*;

const ROUND_THE_VILLAGE: &str = "n. w. e. e. w. n. u";

/// Rooms in a row to the north of the hall, each with these things.
fn corridor(rooms: &[&str]) -> Session {
    let id = |place: usize| if place == 0 { "hall".to_owned() } else { format!("r{place}") };
    let room = |(place, things): (usize, &&str)| {
        let onward = if place + 1 < rooms.len() {
            format!(r#"Exit(tags: ["north"], to: "{}"),"#, id(place + 2))
        } else {
            String::new()
        };
        format!(
            r#"Room(id: "{}", name: "Passage", lit: Always, things: [Exit(tags: ["south"], to: "{}"), {onward} {things}]),"#,
            id(place + 1),
            id(place)
        )
    };
    let game = own(
        r#"Exit(tags: ["north"], to: "r1")"#,
        &rooms.iter().enumerate().map(room).collect::<String>(),
        "",
    );
    game.types(&vec!["n"; rooms.len()].join("|"))
}

#[test]
fn a_way_can_be_said_in_many_ways() {
    let chapel = harrow_light().types("n. n");
    for line in [
        "go upstairs",
        "climb the stairs",
        "climb up the steps",
        "walk up",
        "ascend",
        "take the stairs",
        "use stairs",
        "stairs",
        "go to the belfry",
    ] {
        assert_eq!(chapel.clone().types(line).view().location, "belfry", "{line}");
    }
    assert_eq!(chapel.clone().types("go down the stairs").outcome(), (Verdict::Blocked, 0));
    let inn = chapel.types("s|go into the inn");
    for line in
        ["leave", "exit the inn", "get out", "go outside", "go back out", "go out of the inn"]
    {
        assert_eq!(inn.clone().types(line).view().location, "square", "{line}");
    }
    inn.types("e|go up the lane|exits").says("Ways out: south to Village Square, north and up.");
}

#[test]
fn go_to_walks_a_room_in_each_turn_and_describes_only_the_last() {
    let belfry = harrow_light().types(ROUND_THE_VILLAGE);
    for line in
        ["go to the inn", "go to The Drowned Bell", "walk to marta", "return to the drowned bell"]
    {
        let game = belfry.clone().types(line).says("(through Village Square)").says("The taproom");
        assert_eq!(
            (&*game.view().location, game.view().clock - belfry.view().clock),
            ("inn", 3),
            "{line}"
        );
        assert!(!game.text().contains("Four ways meet"));
    }
    assert_eq!(belfry.clone().types("go to quay and take boathook").holding(), "letter boathook");
    belfry
        .clone()
        .types("where is the boathook?")
        .says("You last saw the boathook at Saltmarsh Quay.");
    belfry.types("go to belfry").says("You are there already.");
}

#[test]
fn go_to_knows_only_what_has_been_seen() {
    for line in ["go to the inn", "go to cave", "go to isbet", "where is the cutlass"] {
        assert_eq!(harrow_light().types(line).outcome(), (Verdict::NotHere, 0), "{line}");
    }
    assert_eq!(harrow_light().types("n. s. go to the inn").view().location, "inn");
    assert_eq!(harrow_light().types("n. n. go to the lighthouse").view().location, "chapel");
}

#[test]
fn a_route_keeps_clear_of_a_way_that_only_seems_to_lead_there() {
    let hall = r#"Exit(tags: ["north"], to: "far", on: [Instead(verb: "go", do: [Hurt(9)])]), Exit(tags: ["east"], to: "far", time: 5)"#;
    let far = r#"Room(id: "far", name: "Far Field", lit: Always, things: [Exit(tags: ["west"], to: "hall")])"#;
    let game = own(hall, far, "").types("e. w. go to far field");
    assert_eq!((&*game.view().location, game.health("player")), ("far", 100));
}

#[test]
fn a_walk_and_its_line_stop_at_an_enemy() {
    let game = corridor(&["", r#"Character(name: "a rat", trust: -1, impact: 0)"#, ""])
        .types("go to hall. wait");
    assert!(!game.text().contains("Time passes"));
    assert_eq!(game.says("You stop short at the sight of the rat.").view().location, "r2");
}

#[test]
fn a_walk_ends_where_the_world_moves_the_player_off_it() {
    let rooms = r#"Room(id: "mid", name: "Middle", lit: Always, things: [Exit(tags: ["north"], to: "end"), Exit(tags: ["south"], to: "hall")]),
        Room(id: "end", name: "End", lit: Always, on: [After(verb: "arrive", do: [Note("spell")])], things: [Exit(tags: ["south"], to: "mid")])"#;
    let rules = r#"rules: [Whenever(if: All([Noted("spell"), Here("mid")]), repeats: true, do: [Move("player", "end")])],"#;
    own(r#"Exit(tags: ["north"], to: "mid")"#, rooms, rules)
        .types("n. n. go to hall")
        .says("You have lost your way.");
}

#[test]
fn rooms_of_one_name_are_told_apart_by_id_and_one_walk_is_at_most_a_hundred_rooms() {
    let game = corridor(&[""; 120]);
    assert_eq!(game.clone().types("go to r117").view().location, "r117");
    assert_eq!(game.types("go to hall").says("the first 100 rooms").view().location, "r20");
}
