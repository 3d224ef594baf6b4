//! Bang! in the terminal, its sets, and `turnback test`.

use std::path::Path;

use crate::Shell;

const STAND_OFF: &str = "bang scenario 1
seats: Ann, Bob, Cat, Dan
Ann hand: BANG!, Beer
Bob hand: Saloon
Ann plays BANG! at Bob
Bob passes
expect Bob life: 3
";

const ECHO: &str = r#"Set(rules: [
    Rule(name: "Ping", effects: [When(event: LosesLife, do: [Heal(Me, 1)])]),
    Rule(name: "Pong", effects: [When(event: GainsLife, do: [LoseLife(Me, 1)])]),
])"#;

#[test]
fn every_shipped_scenario_passes_and_every_ruling_has_one() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/scenarios");
    let ran = Shell::new().command("test").arg(folder).output().unwrap();
    let output = String::from_utf8(ran.stdout).unwrap().replace('\\', "/");
    assert!(ran.status.success(), "{output}{}", String::from_utf8_lossy(&ran.stderr));
    for ruling in 1..=102 {
        assert!(output.contains(&format!("/rulings/{ruling:02}-")), "ruling {ruling}");
    }
}

#[test]
fn a_failing_scenario_shows_expected_against_actual_and_exits_1() {
    let shell = Shell::new();
    shell.write(
        "good.txt",
        format!("\u{feff}{}", STAND_OFF.to_uppercase().replace('\n', "\r\n\r\n")),
    );
    shell.write("bad.scenario", STAND_OFF.replace("life: 3", "life: 4"));
    let ran = shell.run("test good.txt bad.scenario");
    let report = "ok      good.txt\nFAILED  bad.scenario:7\n    expected  Bob life: 4\n    actual    Bob life: 3\n\n1 passed, 1 failed.\n";
    assert_eq!((ran.status, &*ran.output), (1, report));
    assert_eq!(shell.run("test good.txt --json").object()["failed"], 0);
}

#[test]
fn what_is_no_scenario_is_bad_input() {
    let shell = Shell::new();
    shell.write("notes.txt", "Buy beer.");
    shell.write("other.txt", "bomber scenario 1");
    for (argument, cause) in [
        ("notes.txt", "no scenario"),
        ("other.txt", "has no scenarios"),
        (".", "no file whose name"),
    ] {
        let ran = shell.run(&format!("test {argument}"));
        assert!(ran.status == 2 && ran.errors.contains(cause), "{}", ran.errors);
    }
}

#[test]
fn someone_who_always_takes_the_first_option_finishes_a_game_that_replays() {
    let shell = Shell::new();
    let ran = shell.feed("play bang --seed 3 --log game.jsonl", &"x\n1\n".repeat(500));
    assert!(ran.output.contains("No: a choice is a number from 1 to"), "{}", ran.output);
    let verdict = ran.output.lines().rev().nth(1).unwrap();
    assert!(verdict.starts_with("The ") && verdict.contains(" win"), "{verdict}");
    assert!(shell.run("replay game.jsonl").output.trim_end().ends_with(verdict));
}

#[test]
fn the_table_passes_for_a_person_with_no_answer() {
    let shell = Shell::new();
    shell.write(
        "start.scenario",
        STAND_OFF.replace("Ann hand", "turn: Bob\nAnn hand").replace("Saloon", "BANG!"),
    );
    let ran = shell.run("play start.scenario --seed 1");
    assert!(ran.output.contains("Bob plays BANG! on you.\nYou lose 1 life."), "{}", ran.output);
}

#[test]
fn a_choice_says_what_it_costs_or_that_it_is_of_no_use() {
    let shell = Shell::new();
    shell.write(
        "start.scenario",
        STAND_OFF.replace("BANG!, Beer", "Beer 6H, Remington\nAnn table: Volcanic"),
    );
    let output = shell.run("play start.scenario --seed 1").output;
    for line in [
        "1. Play Beer 6♥ [No use now: you are at full life]",
        "2. Play Remington K♣ [It replaces your Volcanic]",
    ] {
        assert!(output.contains(line), "{output}");
    }
}

#[test]
fn a_stored_scenario_with_a_guide_still_asks_for_one() {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stored/guided-1/lesson.scenario");
    let shell = Shell::new();
    shell.write("lesson.scenario", std::fs::read(path).unwrap());
    assert_eq!(shell.run("test lesson.scenario").status, 0);
    assert_eq!(shell.run("play lesson.scenario --json").object()["view"]["is_guided"], true);
}

#[test]
fn people_who_share_a_terminal_hand_it_over_whatever_they_hold() {
    let shell = Shell::new();
    shell.write("start.scenario", STAND_OFF);
    let ran = shell.feed("play start.scenario --bots human", "\n1\n");
    let (_, after_the_shot) = ran.output.rsplit_once("Player 1>").unwrap();
    assert!(
        after_the_shot.trim_start().starts_with("Pass the keyboard to Player 2"),
        "{after_the_shot}"
    );
    assert!(!ran.output.contains("Saloon"));
}

#[test]
fn a_log_holds_its_sets_and_needs_no_file() {
    let shell = Shell::new();
    shell.write("my.ron", r#"Set(remove: ["Jail"])"#);
    assert_eq!(
        shell.run("play bang --set sets=classic,my.ron --bots shrewd --log game.jsonl").status,
        0
    );
    shell.write("my.ron", "broken");
    let view = &shell.run("replay game.jsonl --seat 0 --json").object()["view"];
    assert_eq!(view["legend"]["cards"].as_array().unwrap().len(), 77);
}

#[test]
fn cards_that_set_each_other_off_for_ever_are_named() {
    let shell = Shell::new();
    shell.write("echo.ron", ECHO);
    for command in ["sim bang --games 3", "play bang --seed 1 --bots random"] {
        let ran = shell.run(&format!("{command} --set sets=classic,echo.ron"));
        assert!(
            ran.status == 1 && ran.errors.contains("`Ping` and `Pong` go on for ever"),
            "{}",
            ran.errors
        );
    }
}

#[test]
#[cfg(unix)]
fn a_terminal_forgets_its_scrollback_between_two_people_and_a_pipe_gets_no_such_code() {
    let (shell, args, forget) = (Shell::new(), "play bang --seed 1 --bots human", "\x1b[3J");
    let shown = turnback_tests::Person::runs(shell.command(args)).reads_to("Pass the keyboard");
    assert!(shown.contains(forget), "{shown:?}");
    let piped = shell.run(args).output;
    assert!(piped.contains("Pass the keyboard") && !piped.contains(forget), "{piped:?}");
}
