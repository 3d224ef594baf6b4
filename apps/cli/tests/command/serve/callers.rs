//! What one address may take.

use serde_json::{Value, json};

use super::{Client, Process, wait_until};

fn create() -> Value {
    json!({"create": {"game": "connect-four", "name": "Eve"}})
}

fn join(code: &str) -> Value {
    json!({"join": {"code": code, "name": "Eve", "watch": true}})
}

/// The cause for which a first request is turned away, if it is.
fn cause(client: &mut Client, first: &Value) -> Option<String> {
    client.say(first).next().unwrap()["closed"]["cause"].as_str().map(str::to_owned)
}

#[test]
fn a_caller_who_makes_too_many_matches_keeps_nobody_else_out_and_can_still_return() {
    let server = Process::start("--caller-matches 20 --trusted-proxy");
    let mut own = server.dial_from("192.0.2.1");
    own.say(&create()).hear("lobby");
    let causes: Vec<_> =
        (0..30).filter_map(|_| cause(&mut server.dial_from("192.0.2.1"), &create())).collect();
    assert_eq!(causes, ["your address has made too many matches"; 11]);

    assert_eq!(cause(&mut server.dial_from("192.0.2.2"), &create()), None);
    let back = json!({"return": {"code": own.code(), "token": own.welcome["token"]}});
    assert_eq!(cause(&mut server.dial_from("192.0.2.1"), &back), None);
}

#[test]
fn a_header_changes_nobodys_address_unless_its_proxy_is_trusted() {
    for flags in ["--caller-matches 1", "--caller-matches 1 --trusted-proxy 192.0.2.9"] {
        let server = Process::start(flags);
        let causes =
            ["192.0.2.1", "192.0.2.2"].map(|it| cause(&mut server.dial_from(it), &create()));
        assert_eq!(causes.map(|it| it.is_some()), [false, true]);
    }
}

#[test]
fn past_its_guesses_a_caller_cannot_tell_a_right_code_from_a_wrong_one() {
    let server = Process::start("--caller-guesses 3 --trusted-proxy");
    let ann = server.create(json!({"game": "connect-four"}));
    let ask = |address, first: &Value| cause(&mut server.dial_from(address), first);
    for _ in 0..3 {
        assert!(ask("192.0.2.1", &join("WRONG")).unwrap().contains("no match with that code"));
    }
    let come_back = |code: &str, token: &Value| json!({"return": {"code": code, "token": token}});
    for guess in [
        join("WRONG"),
        join(ann.code()),
        come_back("WRONG", &json!("wrong")),
        come_back(ann.code(), &json!("wrong")),
    ] {
        assert!(ask("192.0.2.1", &guess).unwrap().contains("too many wrong invitations"));
    }
    assert_eq!(ask("192.0.2.2", &join(ann.code())), None);
    assert_eq!(ask("192.0.2.1", &come_back(ann.code(), &ann.welcome["token"])), None);
}

#[test]
fn a_caller_has_only_so_many_connections_and_a_few_more_to_return_with() {
    let server = Process::start("--caller-connections 3");
    let ann = server.create(json!({"game": "connect-four"}));
    let watchers = [server.watch(&ann), server.watch(&ann)];
    assert!(server.refusal(&join(ann.code())).contains("too many connections"));
    let back = server.bring_back(&ann);
    drop(watchers);
    wait_until("there is room", || cause(&mut server.dial(), &join(back.code())).is_none());
}
