use super::*;

const IN_THE_BACKROOM: &str = "take silver|give it to guard|take lamp|light it|east|take key|s";

#[test]
fn synonyms_articles_and_any_distinguishing_words_will_do() {
    for line in [
        "take the club",
        "pick up a wooden club",
        "pick club up",
        "GRAB  WOODEN!",
        "get club from the field",
    ] {
        assert_eq!(cave().types(line).holding(), "club", "{line}");
    }
    for (line, words) in [
        ("l", "open field"),
        ("i", "nothing"),
        ("z", "Time passes"),
        ("read silver", "worn smooth"),
        ("x me", "go into a cave"),
        ("ask guard about the lamp", "in the dark"),
        ("talk to guard", "nods"),
        ("ask guard for silver", "has no silver"),
        ("switch on lamp", "You light"),
        ("ne", "cannot go that way"),
        ("up", "cannot go that way"),
        ("kill her", "not sure"),
        ("help", "AGAIN"),
        ("score", "keeps no score"),
        ("give guard the silver coin", "You give"),
        ("guard, give me the coin", "has no coin"),
    ] {
        cave().types(line).says(words);
    }
}

#[test]
fn pronouns_mean_the_last_fitting_thing() {
    let game = cave().types("x guard|x club|take it|give it to him");
    assert_eq!(game.place_of("club"), "guard");
    assert_eq!(
        cave()
            .types(
                "take lamp and silver|take club|take dagger, lamp|drop club and silver|take them"
            )
            .holding(),
        "silver lamp club dagger"
    );
}

#[test]
fn all_skips_scenery_and_gives_a_line_for_each_thing() {
    let game = cave().types("take all");
    assert_eq!((game.text().matches("You pick up").count(), game.view().clock), (4, 1));
    assert_eq!(game.types("drop all except the lamp").holding(), "lamp");
    assert_eq!(cave().types(IN_THE_BACKROOM).types("take all from box").holding(), "gold key lamp");
}

#[test]
fn again_repeats_and_oops_mends_the_word_that_was_named() {
    assert_eq!(cave().types("wait|g|again").view().clock, 3);
    let game = cave().types("take the cudgel").says("“cudgel”");
    assert_eq!((game.view().clock, game.types("oops club").holding()), (0, "club".to_owned()));
    assert_eq!(cave().types("nab club").says("“nab”").types("o take").holding(), "club");
}

#[test]
fn a_chain_stops_at_its_first_error() {
    assert_eq!(cave().types("take club. take silver then take lamp").holding(), "silver lamp club");
    assert_eq!(cave().types("take club. take gold. take lamp").holding(), "club");
}

#[test]
fn it_prefers_the_sensible_thing_or_asks_which() {
    let coins = r#"Item(id: "red", name: "a red coin"), Item(id: "blue", name: "a blue coin")"#;
    let asked = own(coins, "", "")
        .types("take coin")
        .says("Which do you mean, the red coin or the blue coin?");
    assert_eq!(asked.view().clock, 0);
    assert_eq!(asked.clone().types("the blue one").holding(), "blue");
    assert_eq!(asked.types("take red|take coin").holding(), "red blue");
}

#[test]
fn a_missing_noun_is_inferred_or_asked_for() {
    cave().types("light").says("(the lamp)");
    assert_eq!(
        cave().types("take").says("What do you want to take?").types("dagger").holding(),
        "dagger"
    );
    cave().types("take").types("look").says("open field");
}

#[test]
fn doors_open_and_things_are_picked_up_unasked_but_never_by_the_strict_parser() {
    cave().types("give silver to guard").says("(first taking the silver coin)");
    let game = cave()
        .types(IN_THE_BACKROOM)
        .says("(first opening the door)")
        .types("open box")
        .says("(first unlocking the wooden box)");
    cave()
        .types(IN_THE_BACKROOM)
        .types("unlock box with lamp")
        .says("does not fit")
        .types("unlock box with key")
        .says("You unlock");
    assert_eq!(game.types("insert key into box|shut box").place_of("key"), "box");
    assert_eq!(
        ["take club", "north", "give silver to guard"]
            .map(|line| strict_cave().types(line).outcome().0),
        [Verdict::UnknownVerb, Verdict::UnknownVerb, Verdict::NotHeld]
    );
}

#[test]
fn a_friend_takes_orders_and_a_stranger_does_not() {
    cave().types("guard, go east").says("takes no orders");
    let hall = r#"Exit(tags: ["north"], to: "den"), Character(id: "pal", name: "Pal", trust: 1), Item(id: "rock", name: "a rock")"#;
    let game = own(
        hall,
        r#"Room(id: "den", name: "Den", lit: Always, things: [Exit(tags: ["south"], to: "hall")])"#,
        "",
    );
    let game = game.types("pal, take the rock|pal, follow me|n|pal, wait|s");
    assert_eq!((game.place_of("rock"), game.place_of("pal")), ("pal".to_owned(), "den".to_owned()));
    assert_eq!(game.types("n|pal, give me the rock").holding(), "rock");
}

#[test]
fn brief_describes_a_room_only_the_first_time() {
    let back =
        |mode| cave().types(mode).types("give silver to guard|e|w").text().contains("Forest hems");
    assert_eq!(["brief", "verbose"].map(back), [false, true]);
}

#[test]
fn a_verb_agrees_with_a_thing_that_is_called_them() {
    let things = r#"Scenery(name: "the boats", pronoun: "them"), Scenery(name: "the quay")"#;
    own(things, "", "")
        .types("take boats")
        .says("The boats are not")
        .types("take quay")
        .says("The quay is not");
}

#[test]
fn all_is_at_most_a_hundred_things() {
    let heap = own(&r#"Item(name: "a pebble", weight: 0),"#.repeat(130), "", "");
    let once = heap.types("take all").says("(the first 100)");
    assert_eq!(once.view().holding.len(), 100);
    assert_eq!(once.types("take all").view().holding.len(), 130);
}
