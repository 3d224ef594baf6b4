use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use turnback_core::testing::assert_sound;

use super::*;

const TO_THE_BOX: &str =
    "get silver|give silver|get lamp|turn on lamp|e|get key|open door|s|unlock box|open box";

#[test]
fn the_worked_fight_comes_out_with_its_dice() {
    let mut game = strict_cave().types("get club").rolling(&[1, 4, 3, 1, 5, 1, 4, 0, 3, 1, 2]);
    for (line, player, guard, trust) in [
        ("attack", 100, 98, -1),
        ("attack", 87, 90, -2),
        ("wait", 83, 90, -2),
        ("attack guard with club", 79, 82, -3),
        ("wait", 63, 82, -3),
        ("attack", 51, 82, -3),
        ("attack", 43, 81, -4),
    ] {
        game = game.types(line);
        assert_eq!(
            (game.health("player"), game.health("guard"), game.thing("guard").trust),
            (player, guard, trust),
            "{line}"
        );
    }
}

#[test]
fn the_worlds_turn_is_a_step_of_its_own_and_a_mistake_gives_it_none() {
    assert_eq!(["wait", "xyzzy", "score"].map(|line| cave().types(line).state.step()), [2, 1, 1]);
}

#[test]
fn the_dead_wake_in_heaven_and_find_their_things_in_the_field() {
    let game = cave()
        .types("get club")
        .rolling(&[1, 5, 5, 5, 5, 5])
        .types("attack|z|z|z|z|z")
        .says("You have died");
    assert_eq!(
        (&*game.view().location, game.health("player"), &*game.place_of("club")),
        ("heaven", 100, "field")
    );
    assert_eq!(game.types("enter portal").view().location, "field");
}

#[test]
fn a_body_is_described_and_searched_and_not_attacked() {
    let game = strict_cave()
        .types("get club|give club|get dagger")
        .rolling(&[5, 0, 5, 0, 5, 0, 5])
        .types("attack|attack|attack|attack");
    let game = game.types("look").says("the body of the burly guard").types("get club from guard");
    assert_eq!(game.place_of("club"), "player");
    assert_eq!(
        ["attack guard", "attack forest"].map(|line| game.clone().types(line).outcome()),
        [(Verdict::NotAlive, 0); 2]
    );
}

#[test]
fn nothing_goes_inside_itself_and_contents_have_weight() {
    let game = strict_cave().types(TO_THE_BOX).types("get box|put box in box");
    assert_eq!(game.outcome().0, Verdict::InsideItself);
    let game = game.types("n|w|get dagger|put dagger in box|get club");
    assert_eq!(game.outcome().0, Verdict::Full);
}

#[test]
fn a_lamp_shines_from_a_carried_box_and_a_holder_keeps_all_that_is_in_one() {
    let game = strict_cave().types(TO_THE_BOX).types("get box|put lamp in box");
    assert!(game.view().lit);
    assert_eq!(game.types("n|w|give box|ask gold").outcome().0, Verdict::Refused);
}

#[test]
fn a_lamp_flickers_before_it_fails_and_the_way_back_can_be_felt() {
    let game = strict_cave()
        .types(TO_THE_BOX)
        .types(&["wait"; 78].join("|"))
        .says("flicker")
        .types(&["wait"; 15].join("|"))
        .says("goes out");
    assert_eq!(game.types("n|w").view().location, "field");
}

#[test]
fn a_guard_with_full_hands_leaves_a_weapon_lying() {
    let ogre = r#"Character(id: "ogre", name: "an ogre", trust: -1, capacity: 3), Item(id: "axe", name: "an axe", weight: 4, impact: -9)"#;
    assert_eq!(own(ogre, "", "").types("wait").place_of("axe"), "hall");
}

#[test]
fn the_source_settles_which_coin_and_errors_name_the_missing_part() {
    let game = strict_cave().types("get dagger").rolling(&[5, 5, 0, 5, 0, 5]).types("attack|attack|attack|attack|get silver|get lamp|turn on lamp|e|get key|open door|s|unlock box|open box");
    assert_eq!(game.types("get coin from box").place_of("gold"), "player");
    strict_cave()
        .types("get club|put club")
        .says("put it in")
        .types("put zeppelin in box")
        .says("“zeppelin”")
        .types("talk with guard")
        .says("talk about");
}

#[test]
fn a_world_can_make_a_command_or_a_journey_cost_more() {
    let things = r#"Exit(tags: ["north"], to: "far", time: 30), Item(id: "torch", name: "a torch", fuel: 50)"#;
    let game = own(things, r#"Room(id: "far", name: "Far")"#, r#"time: {"take": 3},"#)
        .types("get torch|n");
    assert_eq!((game.view().clock, game.thing("torch").seen.fuel), (33, Some((17, 50))));
}

#[test]
fn characters_follow_guard_flee_and_fight_each_other() {
    let hall = r#"Exit(tags: ["north"], to: "den"), Character(id: "pal", name: "Pal", impact: -9, trust: 1, orders: [(1, Follow("player")), (2, Defend)])"#;
    let rooms = r#"Room(id: "den", name: "Den", lit: Always, things: [Exit(tags: ["north"], to: "hole"), Exit(tags: ["south"], to: "hall"),
            Character(id: "rat", name: "a rat", trust: -1, orders: [(99, Flee("hole", 60))])]),
        Room(id: "hole", name: "Hole", things: [Exit(tags: ["south"], to: "den"), Character(id: "owl", name: "an owl", orders: [(1, Guard("hall"))])])"#;
    let game = own(hall, rooms, "")
        .rolling(&[0, 5])
        .types("n")
        .says("Pal follows you")
        .types("wait")
        .says("Pal hits the rat, for 45")
        .says("The rat goes north");
    assert_eq!(["pal", "rat", "owl"].map(|id| game.place_of(id)), ["den", "hole", "hall"]);
}

#[test]
fn the_view_shows_nothing_that_has_not_been_seen() {
    let view =
        serde_json::json!(cave().types("look").state.view(Viewer::Seat(Seat(0)))).to_string();
    assert!(
        ["gold", "backroom", "heaven", "key"].iter().all(|secret| !view.contains(secret)),
        "{view}"
    );
}

#[test]
fn it_passes_the_checks_for_any_game() {
    assert_sound::<Adventure>(&try_setup("world=little-cave", "").unwrap());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_words_leave_every_thing_in_one_place(
        is_strict: bool,
        lines in prop::collection::vec(prop::collection::vec(prop::sample::select(vec![
            "get", "put", "drop", "give", "ask", "open", "attack", "go", "in", "to", "from", "with", "all", "it", "them", "and", ",", ".", "then", "except",
            "box", "coin", "guard", "yourself", "me", "lamp", "key", "field", "backroom", "n", "w", "again", "oops", "the", "é", "\u{0}", "talk", "about", "turn", "on",
            "use", "throw", "show", "wear", "off", "two", "coins", "both", "first", "tell", "climb", "up", "leave", "hint", "cave", "exmaine", "'s", "-", "please", "?", "where",
        ]), 0..6), 150),
    ) {
        let mut game = if is_strict { strict_cave() } else { cave() }.types(TO_THE_BOX);
        for line in lines {
            game = game.types(&line.join(" "));
            let scene = game.state.world().scene();
            for id in scene.atlas.ids() {
                prop_assert!(scene.holders(id).nth(9).is_none());
                prop_assert!(scene.state(id).contents.iter().all(|&held| scene.state(held).place == Some(id)));
                prop_assert_eq!(scene.state(id).place.is_some(), scene.atlas[id].start.place.is_some());
            }
            prop_assert!(scene.load(scene.atlas.player) <= 20 && scene.state(scene.atlas.player).place == Some(scene.story.room));
        }
    }
}

#[test]
fn the_last_word_has_the_time_that_the_last_command_took() {
    for steps in [r#"Win("Rung")"#, r#"Spend(5), Lose("Cracked")"#] {
        let bell = format!(r#"Item(name: "a bell", on: [After(verb: "take", do: [{steps}])])"#);
        let game = own(&bell, "", "").types("wait|take bell");
        let clock = game.view().clock;
        game.says(&format!("clock stands at {clock}."));
    }
}
