//! What may cross the wire, and who may do what.

use serde_json::{Value, json};
use turnback_bang::Bang;
use turnback_core::{Seat, Timeline, Viewer};
use turnback_runtime::Log;

use super::{Client, Process, win_at_connect_four};
use crate::Shell;

fn keys(object: &Value) -> Vec<&str> {
    let mut keys: Vec<_> = object.as_object().unwrap().keys().map(String::as_str).collect();
    keys.sort_unstable();
    keys
}

/// The step of each event up to an update that the viewer may know of.
fn steps_of_events(update: &Value, viewer: Viewer, truth: &Timeline<Bang>) -> Value {
    let last = update["position"]["step"].as_u64().unwrap() as usize;
    let heard =
        truth.line().events_in(0..=last).filter(|(_, told)| told.heard_by(viewer).is_some());
    heard.map(|(step, _)| *step).collect()
}

/// Each message must be one that holds nothing of the match, or exactly what the viewer may know.
fn audit(client: &Client, viewer: Viewer, truth: &Timeline<Bang>) {
    let (mut events, key) = (Vec::new(), truth.terms().key.unwrap());
    let spellings = [json!(key).to_string(), key.map(|byte| format!("{byte:02x}")).concat()];
    for message in &client.heard {
        assert!(spellings.iter().all(|it| !message.to_string().contains(it)));
        match (keys(message)[0], &message[keys(message)[0]]) {
            ("update", update) => {
                let mut update = update.clone();
                let steps = update.as_object_mut().unwrap().remove("event_steps");
                let is_first = update["is_first"] == true;
                assert_eq!(steps, is_first.then(|| steps_of_events(&update, viewer, truth)));
                let state =
                    truth.line().state_at(update["position"]["step"].as_u64().unwrap() as usize);
                assert_eq!(
                    keys(&update),
                    [
                        "ack",
                        "events",
                        "is_first",
                        "millis_left",
                        "offered",
                        "position",
                        "prompt",
                        "round",
                        "view"
                    ]
                );
                assert_eq!(update["view"], json!(state.view(viewer)));
                let offered: Vec<_> = if let Viewer::Seat(seat) = viewer {
                    state.offered(seat).collect()
                } else {
                    Vec::new()
                };
                assert_eq!(update["offered"], json!(offered));
                events.extend(update["events"].as_array().unwrap().clone());
            }
            ("lobby", lobby) => {
                let public = [
                    "chat",
                    "code",
                    "game",
                    "host",
                    "is_on",
                    "opponent",
                    "options",
                    "revision",
                    "round",
                    "seats",
                    "spectators",
                    "title",
                    "turn_seconds",
                ];
                assert_eq!(keys(lobby), public);
                assert!(!lobby.to_string().contains("token"));
            }
            ("welcome", welcome) => assert_eq!(keys(welcome), ["ack", "code", "seat", "token"]),
            other => panic!("{other:?}"),
        }
    }
    let told = truth
        .line()
        .events_in(0..=truth.state().step())
        .filter_map(|(_, told)| told.heard_by(viewer));
    assert_eq!(events, told.map(|event| json!(event)).collect::<Vec<_>>());
}

#[test]
fn in_a_whole_game_of_bang_everyone_is_sent_their_own_view_and_events_and_nothing_else() {
    let server = Process::start("");
    let mut ann = server.create(json!({"game": "bang", "options": [["players", "4"]], "players": ["human", "shrewd", "human", "shrewd"]}));
    let (mut sam, mut bob) = (server.watch(&ann), server.join(&ann, "Bob"));
    std::thread::scope(|scope| {
        for player in [&mut ann, &mut bob] {
            scope.spawn(|| {
                player.say(&json!({"ready": true})).until(|it| !it.update.is_null()).play_on();
            });
        }
        sam.until(Client::has_ended);
    });

    let shell = Shell::new();
    shell.write("match.jsonl", server.bring_back(&ann).log());
    let truth = Log::open(&shell.path("match.jsonl")).unwrap().replay::<Bang>().unwrap().timeline;
    assert!(truth.state().outcome().is_some() && truth.state().step() > 20);
    for (client, viewer) in
        [(&ann, Viewer::Seat(Seat(0))), (&bob, Viewer::Seat(Seat(2))), (&sam, Viewer::Spectator)]
    {
        audit(client, viewer, &truth);
    }
    let first = ann.heard.iter().find_map(|it| it.get("update")).unwrap();
    assert_ne!(first["view"], json!(truth.line().state_at(0).view(Viewer::AllSeeing)));
}

#[test]
fn no_client_chooses_the_dice_and_each_round_has_its_own() {
    let server = Process::start("");
    assert!(
        server
            .refusal(&json!({"create": {"game": "bang", "name": "Ann", "seed": 1}}))
            .contains("unknown field `seed`")
    );
    let scenario = json!({"game": "bang", "name": "Ann", "options": [["scenario", "s"]], "files": {"s": "bang scenario 1\nseats: Ann, Bob, Cat, Dan\nseed: 7 at 120\n"}});
    let refusal = server.refusal(&json!({"create": scenario}));
    assert!(refusal.contains("brings its own dice"), "{refusal}");

    let [mut red, mut yellow] = server.connect_four();
    let mut keys = Vec::new();
    for round in [2, 3] {
        win_at_connect_four(&mut red, &mut yellow);
        let header: Value = serde_json::from_str(red.log().lines().next().unwrap()).unwrap();
        keys.push(header["key"].clone());
        red.say(&json!({"ready": true}));
        yellow.say(&json!({"ready": true})).until(|it| it.update["round"] == round);
        red.until(|it| it.update["round"] == round);
    }
    assert!(!keys[0].is_null() && keys[0] != keys[1], "{keys:?}");
}

#[test]
fn a_seat_is_held_by_a_token_that_the_server_does_not_keep() {
    let mut server = Process::start("");
    let [red, yellow] = server.connect_four();
    let token = red.welcome["token"].as_str().unwrap();
    assert!(token.len() == 32 && yellow.welcome["token"] != token);
    assert!(
        server
            .refusal(&json!({"return": {"code": red.code(), "token": "A".repeat(32)}}))
            .contains("no longer yours")
    );

    server.kill();
    let files = std::fs::read_dir(server.folder())
        .unwrap()
        .flat_map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let stored = String::from_utf8_lossy(&files.collect::<Vec<_>>()).into_owned();
    assert!(stored.contains(red.code()) && !stored.contains(token));
}

#[test]
fn nobody_moves_for_another_seat_or_for_the_system() {
    let server = Process::start("");
    let [mut red, mut yellow] = server.connect_four();
    let mut sam = server.watch(&red);
    let early = yellow.answer(&json!(3));
    yellow.is_refused(&early, "may not move now");
    sam.is_refused(&early, "a spectator can only chat");
    for forged in [json!("tick"), json!({"play": [1, 3]}), json!({"timeout": {"tag": 0}})] {
        let request = red.answer(&forged);
        red.is_refused(&request, "no move of this game");
    }
    let mut for_red = yellow.answer(&json!(3));
    for_red["play"]["seat"] = 0.into();
    assert!(yellow.say(&for_red).hear("closed").to_string().contains("unknown field `seat`"));
    assert_eq!(red.play(3).step(), 1);
}

#[test]
fn the_log_is_for_the_players_once_the_match_is_over_and_replays() {
    let server = Process::start("");
    let [mut red, mut yellow] = server.connect_four();
    red.is_refused(&json!("log"), "once the match is over");
    win_at_connect_four(&mut red, &mut yellow);
    server.watch(&red).is_refused(&json!("log"), "for the players");

    let shell = Shell::new();
    shell.write("match.jsonl", yellow.log());
    let replayed = shell.run("replay match.jsonl --json").object();
    assert_eq!((&replayed["step"], &replayed["outcome"]["winners"]), (&json!(7), &json!([0])));
}
