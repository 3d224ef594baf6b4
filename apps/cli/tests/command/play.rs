use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::Shell;

#[test]
fn two_people_play_to_the_end_in_text_and_a_mistake_costs_nothing() {
    let shell = Shell::new();
    let ran =
        shell.feed("play Connect_Four --bots human", "\u{feff}1\r\n2\n\n8\nhello\n1\n2\n1\n2\n1\n");
    for expected in ["Yellow> ", "No: there is no such column.", "| R Y . . . . . |", "Red wins."] {
        assert!(ran.output.contains(expected), "{}", ran.output);
    }
    let log = ran.output.lines().last().unwrap().strip_prefix("Saved in ").unwrap();
    let end = shell.run(&format!("replay {log} --json")).object();
    assert_eq!((&end["step"], &end["outcome"]), (&json!(7), &json!({"winners": [0]})));
}

#[test]
fn a_program_gets_an_object_at_the_start_and_one_for_each_line() {
    let replies =
        Shell::new().feed("play connect-four --seed 1 --json", "3\n9\n{oops\n\n0").objects();
    let column = |key: &str| replies.iter().map(|reply| reply[key].clone()).collect::<Value>();
    assert_eq!(column("step"), json!([0, 2, 2, 2, 2, 4]));
    assert_eq!(column("rejected")[2], "there is no such column");
    assert_eq!(replies.iter().filter(|reply| reply.get("rejected").is_some()).count(), 2);
    assert_eq!((&column("events")[1][0], &column("events")[2]), (&json!([0, 3]), &json!([])));
    assert_eq!(replies[1]["view"]["columns"][3][0], 0);
}

#[test]
fn a_program_drives_a_real_time_game_a_tick_to_a_line() {
    let input = format!(
        "{}\n{}\n{}",
        json!({"hold": ["right"]}),
        json!({"seat": 1, "move": "bomb"}),
        "null\n".repeat(10)
    );
    let replies = Shell::new().feed("play bomber --bots human --json", &input).objects();
    let round = &replies[12]["view"]["round"];
    assert_eq!((&round["now"], &round["fighters"][0]["cell"]), (&json!(12), &json!([3, 1])));
    assert_eq!(round["bombs"][0]["owner"], 1);
}

#[test]
fn a_saved_match_goes_on_in_its_own_file_and_shows_any_step_to_any_seat() {
    let shell = Shell::new();
    shell.feed("play connect-four --log a.jsonl --bots human", "1\n2\nquit\n3\n");
    let replies = shell.feed("play a.jsonl --json", "6\n").objects();
    assert_eq!((&replies[0]["events"], &replies[1]["step"]), (&json!([[0, 0], [1, 1]]), &json!(3)));

    let moment = shell.run("replay a.jsonl --at 1 --seat 1 --json").object();
    assert_eq!(
        moment,
        json!({"step": 1, "outcome": null, "scores": null, "view": {"columns": [[0], [], [], [], [], [], []]}})
    );
    assert_eq!(
        shell.run("replay a.jsonl --json").object()["state"]["world"]["columns"][6],
        json!([0])
    );
}

#[test]
fn killing_the_process_loses_no_move_that_was_shown() {
    let shell = Shell::new();
    let mut command = shell.command("play connect-four --log a.jsonl --json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"0\n6\n").unwrap();
    let shown = BufReader::new(child.stdout.take().unwrap()).lines().nth(2).unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    let shown: Value = serde_json::from_str(&shown).unwrap();
    assert_eq!(shell.run("replay a.jsonl --seat 0 --json").object()["view"], shown["view"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_one_warning_and_play_goes_on() {
    let ran = Shell::new().feed("play connect-four --log /dev/full --json", "0\n6\n");
    assert_eq!(ran.objects()[2]["step"], 4);
    assert_eq!(ran.errors.matches("Free some space").count(), 1, "{}", ran.errors);
}

#[test]
fn a_log_holds_its_map_however_that_was_saved() {
    let shell = Shell::new();
    let utf16: Vec<u8> = "\u{feff}1..\r..2".encode_utf16().flat_map(u16::to_le_bytes).collect();
    shell.write("map.txt", utf16);
    assert_eq!(shell.run("play bomber --set map=map.txt --bots random --log a.jsonl").status, 0);
    shell.write("map.txt", "gone");
    assert!(shell.run("replay a.jsonl --at 0").output.contains("\n1..\n..2\n"));
}

#[test]
fn a_stalemate_between_bots_is_left_with_a_small_log() {
    let shell = Shell::new();
    let ran = shell.run("play bomber --set rules=classic --bots idle --log a.jsonl");
    assert!(ran.output.contains("Nobody has won after 30 minutes"), "{}", ran.output);
    assert!(shell.read("a.jsonl").len() < 100_000);
}

#[test]
fn after_an_undo_between_two_people_each_hears_of_every_later_move_once() {
    let replies =
        Shell::new().feed("play connect-four --bots human --json", "3\n4\nundo\n5\n").objects();
    let heard: Vec<_> = replies.iter().map(|reply| reply["events"].to_string()).collect();
    assert_eq!(heard, ["[]", "[[0,3]]", "[[0,3],[1,4]]", "[]", "[[1,5]]"]);
}

#[test]
fn the_games_with_scores_give_them() {
    let shell = Shell::new();
    for (game, seats, measure) in [
        ("rts --bots gatherer --set seconds=30", 2, "crystal earned"),
        ("bomber --bots robot,idle --set rounds=1", 2, "rounds"),
        ("adventure --bots explorer", 1, "time"),
    ] {
        let report = shell.run(&format!("sim {game} --games 2 --json")).object();
        let scores = report["scores"].as_array().unwrap();
        assert_eq!(scores.len(), seats, "{game}");
        assert!(scores.iter().any(|mean| mean["value"].as_f64() > Some(0.0)), "{game}");
        assert!(report["measures"][measure]["value"].as_f64() > Some(0.0), "{game}");
    }
}
