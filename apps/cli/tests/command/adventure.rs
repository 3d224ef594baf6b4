use serde_json::{Value as Json, json};

use super::Shell;
use super::rts_host::repository;

/// What a walk records, from the all-seeing view that a log gives at a step.
fn hidden_facts(view: &turnback_adventure::AdventureView) -> Json {
    let thing = |id: &str| view.truth.iter().find(|thing| thing.seen.id == id).unwrap();
    let places: Json = ["silver", "gold", "box", "key", "lamp", "club", "dagger"]
        .map(|id| (id, json!(thing(id).seen.place)))
        .into_iter()
        .collect();
    json!({
        "places": places,
        "health": {"player": view.health.0, "guard": thing("guard").seen.health.unwrap().0},
        "trust": thing("guard").trust,
        "door": thing("door_north").seen.state,
        "box": thing("box").seen.state,
        "lamp": thing("lamp").seen.state,
        "fuel": thing("lamp").seen.fuel.unwrap().0,
        "passable": thing("entrance").is_passable,
    })
}

#[test]
fn every_walk_of_the_original_matches_line_for_line() {
    let walks: Vec<_> = std::fs::read_dir(repository().join("tests/walks"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert_eq!(walks.len(), 6);
    for path in walks {
        let walk: Vec<Json> = std::fs::read_to_string(&path)
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        let (shell, typed) = (
            Shell::new(),
            walk.iter().map(|line| line["command"].to_string() + "\n").collect::<String>(),
        );
        let replies = shell.feed("play adventure --set world=little-cave --set parser=strict --json --log walk.jsonl", &typed).objects();
        let log = turnback_runtime::Log::open(&shell.0.path().join("walk.jsonl")).unwrap();
        let timeline = log.replay::<turnback_adventure::Adventure>().unwrap().timeline;
        assert_eq!(replies.len(), walk.len() + 1);

        for (number, (mut expected, replies)) in
            walk.into_iter().zip(replies.windows(2)).enumerate()
        {
            let (view, step) = (&replies[1]["view"], replies[1]["step"].as_u64().unwrap() as usize);
            let mut actual = hidden_facts(
                &timeline.line().state_at(step).view(turnback_core::Viewer::AllSeeing),
            );
            for key in ["location", "lit", "holding", "visible"] {
                actual[key] = view[key].clone();
            }
            actual["outcome"] = replies[1]["events"]
                .as_array()
                .unwrap()
                .iter()
                .find_map(|event| event.get("did"))
                .unwrap()["outcome"]
                .clone();
            actual["time"] = json!(
                view["clock"].as_u64().unwrap() - replies[0]["view"]["clock"].as_u64().unwrap()
            );
            actual["command"] = expected["command"].clone();
            // The original marks `quit` with a time of -1. Leaving is the frontend's, and takes none.
            expected["time"] = json!(expected["time"].as_i64().unwrap().max(0));
            let differences: Vec<_> = turnback_core::changes(&expected, &actual)
                .iter()
                .map(ToString::to_string)
                .collect();
            assert!(
                differences.is_empty(),
                "{}:{} {}: {differences:?}",
                path.display(),
                number + 1,
                expected["command"]
            );
        }
    }
}

#[test]
fn a_script_is_echoed_wrapped_and_saved_and_play_goes_on_from_its_log() {
    let shell = Shell::new();
    let ran = shell.feed(
        "play adventure --log story.jsonl",
        "\u{feff}search nets\r\n\r\ntake cap. n\nquit\nwait\n",
    );
    assert!(
        ran.output.contains("> take cap. n\nYou pick up the keeper's cap.")
            && !ran.output.contains("Time passes"),
        "{}",
        ran.output
    );
    assert!(ran.output.lines().all(|line| line.chars().count() <= 88));
    let ran = shell.feed("play story.jsonl", "i\ntranscript\n");
    assert!(
        ran.output.contains("> search nets") && ran.output.contains("letter and a keeper's cap"),
        "{}",
        ran.output
    );
    assert!(shell.read("story-8.txt").contains("VILLAGE SQUARE"));
}

#[test]
fn undo_passes_over_slips_and_endings_and_restore_goes_to_a_save() {
    let shell = Shell::new();
    let holding = |typed: &str| {
        let replies = shell.feed("play adventure --set world=little-cave --json", typed).objects();
        replies.last().unwrap()["view"]["holding"].to_string()
    };
    assert_eq!(holding("take club\ntake lamp. take silver\nxyzzy\nundo\n"), r#"["club"]"#);
    assert_eq!(
        holding("take club\nsave armed\ndrop club\nrestart\ntake lamp\nrestore armed\n"),
        r#"["club"]"#
    );

    shell.write("pit.ron", r#"World(title: "Pit", things: [Room(id: "pit", name: "Pit", lit: Always, on: [After(verb: "wait", do: [Hurt(100)])], things: [Character(id: "player", name: "you")])])"#);
    let ran = shell.feed("play adventure --set world=pit.ron", "wait\nundo\nlook\n");
    assert!(
        ran.output.contains("You have died") && ran.output.contains("Undone.\n\n> look\nPIT"),
        "{}",
        ran.output
    );
}

#[test]
fn an_author_is_warned_of_a_lost_room_and_shown_what_the_explorer_missed() {
    let shell = Shell::new();
    let manual =
        std::fs::read_to_string(repository().join("docs/worlds.md")).unwrap().replace('\r', "");
    let world = manual.split("```ron\n").nth(1).unwrap().split("```").next().unwrap();
    shell.write("mill.ron", world);
    assert!(
        shell
            .feed("play adventure --set world=mill.ron", "in\nx sacks\ntake key\nup\nring bell\n")
            .output
            .contains("*** Help is coming ***")
    );

    shell.write("mill.ron", world.replace(r#"to: "loft""#, r#"to: "yard""#));
    assert!(
        shell
            .run("play adventure --set world=mill.ron --bots explorer --log tour.jsonl")
            .errors
            .contains("no way leads to `loft`")
    );
    assert!(shell.run("replay tour.jsonl").output.contains("Rooms never seen: loft."));
}

#[test]
fn hints_are_graded_in_a_terminal_and_undo_takes_back_a_whole_walk() {
    let typed = "hint\nhint\nn. n. up\ngo to the quay\nundo\nexits\n";
    let output = Shell::new().feed("play adventure", typed).output;
    for words in ["Hint 1 of 3", "Hint 2 of 3", "(through Village Square)", "down to Chapel"] {
        assert!(output.contains(words), "{output}");
    }
    assert!(!output.contains("Walked"), "{output}");
}
