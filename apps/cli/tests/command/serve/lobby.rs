//! Meeting, talking, and what happens to a seat whose player is slow or gone.

use serde_json::{Value, json};

use super::{Client, Process, wait_until, win_at_connect_four};

#[test]
fn only_public_matches_are_listed_and_a_code_may_be_typed_in_any_case() {
    let server = Process::start("");
    let (open, private) = (
        server.create(json!({"game": "bomber", "public": true})),
        server.create(json!({"game": "bang"})),
    );
    let listed = server.dial().say(&json!("list")).hear("matches");
    assert_eq!(
        listed.as_array().unwrap().iter().map(|it| &it["code"]).collect::<Vec<_>>(),
        [open.code()]
    );
    let guest = server.enter(
        &json!({"join": {"code": format!(" {} ", private.code().to_lowercase()), "name": "Bob"}}),
    );
    assert_eq!(guest.welcome["seat"], 1);
    assert!(
        server
            .refusal(&json!({"join": {"code": "NOSUCHCODE", "name": "Bob"}}))
            .contains("no match with that code")
    );
}

#[test]
fn a_match_begins_once_the_host_has_filled_the_seats_and_everyone_is_ready() {
    let server = Process::start("");
    let mut ann = server.create(json!({"game": "bomber", "options": [["players", "3"]]}));
    let mut bob = server.join(&ann, "Bob");
    bob.is_refused(&json!({"bot": {"seat": 2, "bot": "idle"}}), "only the host");
    ann.is_refused(&json!({"bot": {"seat": 1, "bot": "idle"}}), "someone is in that seat");
    ann.is_refused(&json!({"bot": {"seat": 2, "bot": "idel"}}), "idle");
    ann.say(&json!({"ready": true})).say(&json!({"bot": {"seat": 2, "bot": "idle"}}));
    assert_eq!(bob.until(|it| it.lobby["seats"][2] == json!({"bot": "idle"})).lobby["round"], 0);
    assert!(
        server
            .refusal(&json!({"join": {"code": ann.code(), "name": "Cy"}}))
            .contains("every seat is taken")
    );
    assert_eq!(bob.say(&json!({"ready": true})).hear("update")["round"], 1);
}

#[test]
fn a_users_own_map_travels_with_the_setup() {
    let (server, map) = (Process::start(""), "#######\r\n#1...2#\r\n#######\r\n");
    let creation =
        json!({"game": "bomber", "options": [["map", "lane.txt"]], "files": {"lane.txt": map}});
    let mut clients = server.begin(creation);
    let view: turnback_bomber::Bomber =
        serde_json::from_value(clients[1].update["view"].take()).unwrap();
    assert_eq!((view.round.terrain.grid().width(), view.round.terrain.grid().height()), (7, 3));
}

#[test]
fn chat_reaches_everyone_as_plain_text_and_not_too_fast() {
    let server = Process::start("");
    let [mut red, _yellow] = server.connect_four();
    let mut sam = server.watch(&red);
    sam.say(&json!({"chat": " hello\u{1b}[2J "}));
    let said = red.until(|it| it.lobby["chat"] != json!([])).lobby["chat"][0].clone();
    assert!(
        said["name"] == "Sam (watching)" && said["text"].as_str().unwrap().starts_with("hello")
    );
    assert!(!said["text"].as_str().unwrap().contains('\u{1b}'));
    sam.is_refused(&json!({"chat": "x".repeat(301)}), "1 to 300 characters");
    for _ in 0..50 {
        sam.say(&json!({"chat": "again"}));
    }
    assert_eq!(sam.hear("refused"), "that is too much chat at once");
}

#[test]
fn a_rematch_needs_everyone_and_no_move_of_the_last_round_counts_in_it() {
    let server = Process::start("");
    let [mut red, mut yellow] = server.connect_four();
    let mut stale = red.answer(&json!(5));
    win_at_connect_four(&mut red, &mut yellow);
    red.say(&json!({"ready": true}));
    yellow
        .until(|it| it.lobby["seats"][0]["person"]["is_ready"] == true && it.lobby["round"] == 1)
        .say(&json!({"ready": true}));
    assert_eq!(red.until(|it| it.update["round"] == 2).step(), 0);
    red.seq += 1;
    stale["play"]["seq"] = red.seq.into();
    assert_eq!(red.say(&stale).until(|it| it.update["ack"] == it.seq).step(), 0);
}

#[test]
fn when_the_turn_timer_runs_out_a_bot_moves_and_the_log_says_so() {
    let mut server = Process::start("");
    let mut red = server
        .begin(json!({"game": "connect-four", "turn_seconds": 1, "players": ["human", "random"]}))
        .remove(0);
    assert!(red.update["millis_left"].as_u64().is_some_and(|left| left <= 1000));
    red.until(|it| it.step() >= 2);
    server.restart();
    let mut red = server.bring_back(&red);
    red.until(|it| !it.update.is_null()).play_on();
    let records: Vec<Value> =
        red.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mark = records.iter().find_map(|it| it.get("bookmark")).unwrap();
    assert!(
        mark["step"] == 1 && mark["note"].as_str().unwrap().contains("ran out of time"),
        "{mark}"
    );
}

#[test]
fn a_bot_stands_in_for_a_player_who_drops_until_they_return() {
    let server = Process::start("");
    let mut clients = server.begin(json!({"game": "connect-four", "stand_in_seconds": 0}));
    let [red, yellow] = &mut clients[..] else { panic!() };
    yellow.socket.close(None).unwrap();
    red.until(|it| it.lobby["seats"][1]["person"]["is_here"] == false)
        .play(3)
        .until(|it| it.step() == 2);
    let mut yellow = server.bring_back(yellow);
    red.play(3);
    assert_eq!(yellow.play(0).step(), 4);
}

#[test]
fn a_seat_has_one_connection_and_one_that_is_given_up_goes_to_a_bot() {
    let server = Process::start("");
    let [mut red, mut yellow] = server.connect_four();
    let mut twin = server.bring_back(&yellow);
    assert_eq!(yellow.hear("closed")["cause"], "your seat has been taken up somewhere else");
    twin.say(&json!("leave")).hear("closed");
    assert!(
        server
            .refusal(&json!({"return": {"code": red.code(), "token": yellow.welcome["token"]}}))
            .contains("no longer yours")
    );
    red.play_on();
    assert!(red.until(Client::has_ended).lobby["seats"][1]["bot"].is_string());
    wait_until("the others have gone", || server.health()["connections"] == 1);
}

#[test]
fn a_name_must_be_seen_and_no_two_look_alike() {
    let server = Process::start("");
    let ann = server.create(json!({"game": "bomber", "options": [["players", "3"]]}));
    let unseen = json!({"join": {"code": ann.code(), "name": "\u{200b}"}});
    assert!(server.refusal(&unseen).contains("cannot be a player's name"));
    let _second = server.join(&ann, "Ann");
    let seats = server.join(&ann, "ANN").lobby["seats"].take();
    assert_eq!([0, 1, 2].map(|seat| &seats[seat]["person"]["name"]), ["Ann", "Ann 2", "ANN 3"]);
}
