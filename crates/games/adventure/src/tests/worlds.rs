use turnback_ai::{Landmark, Lockstep, Narrator};

use super::*;
use crate::Sort;
use crate::narrator::Scribe;

const WALKTHROUGH: &str = include_str!("../../worlds/harrow-light.walkthrough.txt");

fn harrow(seed: u64, lines: impl Iterator<Item = &'static str>) -> Session {
    let opening = GameState::start(&try_setup("", "").unwrap(), seed);
    lines.fold(Session { state: opening.state, told: opening.output }, Session::types)
}

#[test]
fn the_walkthrough_wins_the_harrow_light_with_every_point() {
    for seed in 0..5 {
        let game = harrow(seed, WALKTHROUGH.lines()).says("The light is burning");
        assert_eq!(game.health("sorrel"), 0);
        assert_eq!(
            (game.view().score, game.state.outcome().unwrap().winners.len()),
            ((105, 105), 1)
        );
    }
}

#[test]
fn night_falls_on_the_long_walk_and_the_ship_does_not_wait() {
    let game = harrow(0, WALKTHROUGH.lines().take_while(|line| *line != "n. n")).types("n");
    let before = game.view().clock;
    let game = game.types("n").says("Night has fallen");
    assert_eq!((game.view().clock - before, game.clone().types("n").view().lit), (60, false));
    let end = std::iter::successors(Some(game), |game| {
        game.state.outcome().is_none().then(|| game.clone().types("wait"))
    })
    .last()
    .unwrap();
    assert_eq!(end.says("The Marigold is lost").state.outcome().unwrap().winners.len(), 0);
}

#[test]
fn storming_the_cave_goes_far_worse_than_drawing_its_captain_out() {
    let losses = |plan: &'static str| -> usize {
        let fight = |seed| {
            harrow(seed, WALKTHROUGH.lines().take_while(|line| !line.starts_with("feed")))
                .types("feed the dog the mutton")
                .types(plan)
                .types(&["attack sorrel"; 12].join("|"))
        };
        (0..10).map(fight).filter(|game| game.health("sorrel") > 0).count()
    };
    let (stormed, planned) =
        (losses("n|d|e"), losses("n|w|attack crake|attack crake|douse fire|z|z|z"));
    assert!(stormed >= 5 && planned == 0, "{stormed} and {planned}");
}

#[test]
fn the_explorer_finds_all_of_the_little_cave_and_then_stops() {
    let mut game = Lockstep::start(
        &crate::kit(),
        &try_setup("world=little-cave", "").unwrap(),
        1,
        &["explorer"],
    );
    let view = game.play_until(100_000).unwrap().view(Viewer::AllSeeing);
    let missed: Vec<_> = view
        .truth
        .iter()
        .filter(|it| !it.is_known && matches!(it.seen.sort, Sort::Room | Sort::Item))
        .map(|it| &*it.seen.id)
        .collect();
    assert_eq!((missed, game.state().step() < 100_000), (vec!["heaven"], true));
}

#[test]
fn the_shipped_worlds_have_no_room_that_is_cut_off_and_another_is_warned_of_one() {
    assert_eq!(
        ["", "world=little-cave"].map(|options| try_setup(options, "").unwrap().warning()),
        [None, None]
    );
    let warning = try_setup("world=my.ron", &world("", r#"Room(id: "attic", name: "Attic")"#, ""))
        .unwrap()
        .warning()
        .unwrap();
    assert_eq!(warning.to_string(), "my.ron:5:11: no way leads to `attic`");
}

#[test]
fn a_mistake_is_pointed_at_with_its_remedy() {
    for (thing, message) in [
        (r#"Exit(tags: ["north"], to: "hal")"#, "Did you mean `hall`?"),
        (r#"Exit(tags: ["north"], to: "player")"#, "there is no room with the id `player`"),
        (r#"Exit(tags: ["north"])"#, "leads nowhere"),
        (r#"Itme(name: "a cup")"#, "Did you mean `Item`?"),
        (r#"Item(name: "a cup", wieght: 2)"#, "Did you mean `weight`?"),
        (r#"Item(id: "hall", name: "a cup")"#, "two things have the id"),
        (r#"Item(id: "cup")"#, "has no name"),
        (r#"Item(id: "cup", name: "a cup", impact: 5)"#, "an impact is negative"),
        (
            r#"Item(id: "cup", name: "a cup", if: Is("cup", "full"))"#,
            "no state of `cup` called `full`",
        ),
        (
            r#"Item(name: "a cup", if: Noted("nihgt"), on: [After(verb: "take", do: [Note("night")])])"#,
            "Did you mean `night`?",
        ),
        (r#"Item(name: "a cup", on: [After(verb: "quaff", do: [])])"#, "there is no verb `quaff`"),
        (
            r#"Item(name: "a cup", on: [After(verb: "take", do: [Remove("player")])])"#,
            "cannot be removed",
        ),
    ] {
        let problem =
            format!("{:#}", try_setup("world=my.ron", &world(thing, "", "")).unwrap_err());
        assert!(problem.starts_with("my.ron:4:") && problem.contains(message), "{problem}");
    }
    let ring = r#"Item(id: "a", name: "a cup", in: "b"), Item(id: "b", name: "a jug", in: "a")"#;
    assert!(
        try_setup("world=my.ron", &world("", ring, ""))
            .unwrap_err()
            .to_string()
            .contains("inside itself")
    );
    assert!(
        try_setup("world=my.ron", r#"World(title: "T", things: [])"#)
            .unwrap_err()
            .to_string()
            .contains("no player")
    );
}

#[test]
fn a_mistake_in_an_answer_or_a_hint_is_explained() {
    for (fields, message) in [
        (
            r#"answers: {"sing": "La."}, hints: [Hint(until: Seen("hal"), say: ["Look."])],"#,
            "Did you mean `hall`?",
        ),
        ("hints: [Hint(until: Always, say: [])],", "hint number 1 says nothing"),
        (r#"hints: [Hint(say: ["Look."])],"#, "until"),
        (r#"answers: {"sign": "La."},"#, "Did you mean `sing`?"),
        (r#"answers: {"take": "No."},"#, "`take` has no stock answer"),
        (r#"answers: {"sing": "La."}, verbs: [Verb(words: ["chant", "sing"])],"#, "`otherwise`"),
    ] {
        let problem =
            format!("{:#}", try_setup("world=my.ron", &world("", "", fields)).unwrap_err());
        assert!(problem.starts_with("my.ron") && problem.contains(message), "{problem}");
    }
}

#[test]
fn the_hints_keep_step_with_the_walkthrough_and_every_puzzle_has_its_turn() {
    let mut game = harrow_light();
    let mut nudges = Vec::new();
    for line in WALKTHROUGH.lines() {
        nudges.push(game.clone().types("hint").says("Hint 1 of").text());
        game = game.types(line);
    }
    nudges.dedup();
    let topics = [
        "bag",
        "that cap",
        "all that you need",
        "mire",
        "dog",
        "must go out",
        "Sorrel",
        "prisoner",
        "must turn",
        "dry",
    ];
    let places = topics.map(|topic| nudges.iter().position(|nudge| nudge.contains(topic)));
    assert!(places[0].is_some() && places.is_sorted(), "{nudges:#?}");
}

#[test]
fn a_newcomer_wins_in_words_of_their_own_and_every_line_is_understood() {
    let game = include_str!("newcomer.txt").lines().fold(harrow_light(), |game, line| {
        let game = game.types(line);
        let is_lost = matches!(
            game.outcome().0,
            Verdict::UnknownVerb | Verdict::UnknownNoun | Verdict::Ambiguous | Verdict::MissingNoun
        );
        assert!(!is_lost, "{line}: {}", game.text());
        game
    });
    assert_eq!(game.says("The light is burning").view().score, (105, 105));
}

fn ending(game: &Session) -> (String, Vec<String>) {
    let events: Vec<_> = game.told.events.iter().map(|told| told.event.clone()).collect();
    let ending = Scribe.ending(&game.view(), &events).unwrap();
    (
        ending.why,
        ending.figures.iter().map(|(name, values)| format!("{name} {}", values[0])).collect(),
    )
}

#[test]
fn an_ending_has_the_worlds_reason_or_the_killer_or_the_last_line() {
    let bell = |steps| {
        format!(
            r#"Item(name: "a bell", on: [After(verb: "take", do: [Score(3), {steps} Win("Rung")])])"#
        )
    };
    let won = own(&bell(r#"Because("It rang."),"#), "", "").types("take bell");
    let figures = ["Score 3 of 3", "Time 1", "Lines typed 1", "Places found 1", "Deaths 0"];
    assert_eq!(ending(&won), ("It rang.".to_owned(), figures.map(String::from).into()));
    assert_eq!(
        ending(&own(&bell(""), "", "").types("get bell")).0,
        "It ended at Hall, after “get bell”."
    );

    let ogre =
        r#"Character(name: "an ogre", trust: -1, things: [Item(name: "an axe", impact: -90)])"#;
    let killed = own(ogre, "", "").rolling(&[5]).types("wait");
    let reason = "The ogre killed you with the axe, at Hall.";
    assert_eq!(ending(&killed).0, reason);
    assert_eq!(killed.happenings(), [Happening::Hurt, Happening::Died(reason.to_owned())]);
}

#[test]
fn the_timeline_marks_new_places_points_and_deaths() {
    let game = harrow_light().types("search nets. n. s");
    let marked = |told: &turnback_core::Told<Event>| {
        Some((Scribe.landmark(&told.event)?, Scribe.event(&game.view(), &told.event)?))
    };
    assert_eq!(
        game.told.events.iter().filter_map(marked).collect::<Vec<_>>(),
        [
            (Landmark::Feat, "You score 5 at Saltmarsh Quay.".to_owned()),
            (Landmark::Round, "You come to Village Square.".to_owned())
        ]
    );
    let death = Event::Happened(Happening::Died(String::new()));
    assert_eq!(Scribe.landmark(&death), Some(Landmark::Death(Seat(0))));
}
