//! Hints online, and the bots that a server never seats.

use serde_json::json;

use super::Process;
use crate::Shell;

#[test]
fn hints_are_off_unless_the_match_allows_them_and_then_only_for_the_mover() {
    let mut server = Process::start("");
    let [mut red, _] = server.connect_four();
    assert!(red.lobby.get("hints").is_none());
    red.is_refused(&json!("hint"), "does not allow hints");

    let mut clients = server.begin(json!({"game": "connect-four", "hints": true}));
    let [red, yellow] = &mut clients[..] else { panic!() };
    for _ in 0..3 {
        red.play(0);
        yellow.play(1);
    }
    yellow.is_refused(&json!("hint"), "not being asked");
    server.watch(red).is_refused(&json!("hint"), "not being asked");
    server.restart();
    let mut red = server.bring_back(red);
    let prompt = red.until(|it| it.update["prompt"].is_u64()).update["prompt"].clone();
    let expected = json!({
        "round": 1, "prompt": prompt, "move": 0, "words": "column 1", "percent": null, "why": "It wins at once."
    });
    assert_eq!(red.say(&json!("hint")).hear("hint"), expected);
}

#[test]
fn a_terminal_is_told_why_it_gets_no_hint() {
    let server = Process::start("");
    let command = format!("play connect-four --server {} --bots human,random", server.url());
    let output = Shell::new().feed(&command, "hint\n").output;
    assert!(output.contains("No: this match does not allow hints."), "{output}");
}

#[test]
fn a_server_starts_no_program_and_reads_no_weights_for_a_client() {
    let server = Process::start("");
    let mut ann = server.create(json!({"game": "connect-four"}));
    for bot in ["py:Cargo.toml", "learned:Cargo.toml", "mcts+learned:Cargo.toml"] {
        let creation =
            json!({"create": {"game": "connect-four", "name": "Ann", "players": ["human", bot]}});
        assert!(server.refusal(&creation).contains("there is no bot"), "{bot}");
        ann.is_refused(&json!({"bot": {"seat": 1, "bot": bot}}), "there is no bot");
    }
}
