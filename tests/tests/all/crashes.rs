//! A bug in a game or a bot ends one match, with a log, and nothing else.

use serde_json::Value;
use tempfile::tempdir;

use crate::faulty;

#[test]
fn a_panic_in_play_leaves_a_log_that_reproduces_it() {
    let folder = tempdir().unwrap();
    let expected = "a.jsonl: the match broke off after step 2: the rules panicked: a cursed number";
    for (args, input) in
        [("play race --bots human,one --log a.jsonl", "2\n13\n1\n"), ("replay a.jsonl", "")]
    {
        let (status, _, errors) = faulty(&folder, args, input);
        assert!(status == 1 && errors.contains(expected), "{args}: {errors}");
    }
    assert_eq!(faulty(&folder, "replay a.jsonl --at 1", "").0, 0);
    assert_eq!(faulty(&folder, "play a.jsonl", "3\n").0, 0);
    assert!(faulty(&folder, "replay a.jsonl", "").1.contains("Step 4 of 4"));
}

#[test]
fn a_faulty_bot_ends_the_match_and_does_not_hang_it() {
    for (bot, cause) in
        [("cheat", "made an illegal move: that is too much"), ("broken", "panicked: out of ideas")]
    {
        let (folder, expected) = (tempdir().unwrap(), format!("the bot in seat 1 {cause}"));
        let (status, _, errors) =
            faulty(&folder, &format!("play race --bots one,{bot} --log a.jsonl"), "");
        assert!(status == 1 && errors.contains(&expected), "{errors}");
        assert!(faulty(&folder, "replay a.jsonl", "").2.contains(&expected));
    }
}

#[test]
fn a_simulation_goes_on_past_a_panic_and_saves_the_first() {
    let folder = tempdir().unwrap();
    let (status, output, errors) =
        faulty(&folder, "sim race --games 3 --bots one,cursed --json", "");
    let report: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(
        (status, &report["failed"], &report["first_failure"]["game"]),
        (1, &3.into(), &1.into())
    );

    let log = errors
        .split([' ', ':'])
        .find(|word| word.starts_with("data") && word.contains("race"))
        .unwrap();
    let (status, _, errors) = faulty(&folder, &format!("replay {log}"), "");
    assert!(status == 1 && errors.contains("a cursed number"), "{errors}");
}
