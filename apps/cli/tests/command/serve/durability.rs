//! No move is lost, and none counts twice.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Client, Process, wait_until};

const MATCHES: usize = 8;

/// Plays round after round until the server dies.
fn play_until_cut_off(client: &mut Client) {
    loop {
        client.play_on();
        let round = client.update["round"].clone();
        if client.has_ended() {
            client.say(&json!({"ready": true}));
        }
        while client.update["round"] == round {
            if client.next().is_none() {
                return;
            }
        }
    }
}

/// The round, and the moves in it that a client has been told of.
fn history(client: &Client) -> (u64, Vec<Value>) {
    let updates = client
        .heard
        .iter()
        .filter_map(|it| it.get("update"))
        .filter(|it| it["round"] == client.update["round"]);
    (
        client.update["round"].as_u64().unwrap(),
        updates.flat_map(|it| it["events"].as_array().unwrap().clone()).collect(),
    )
}

#[test]
fn after_twenty_kills_under_load_every_move_that_anyone_saw_is_there_and_every_match_goes_on() {
    let mut server = Process::start("");
    let mut clients: Vec<_> = (0..MATCHES).flat_map(|_| server.connect_four()).collect();
    let mut compared = 0;
    for kill in 0..20 {
        std::thread::scope(|scope| {
            for client in &mut clients {
                scope.spawn(|| play_until_cut_off(client));
            }
            std::thread::sleep(Duration::from_millis(100 + 7 * kill));
            server.restart();
        });
        for client in &mut clients {
            let mut back = server.bring_back(client);
            back.seq = back.hear("update")["ack"].as_u64().unwrap();
            let ((seen_round, seen), (round, kept)) = (history(client), history(&back));
            assert!(
                round > seen_round || round == seen_round && kept.starts_with(&seen),
                "saw {seen:?}, kept {kept:?}"
            );
            compared += seen.len();
            *client = back;
        }
    }
    assert!(compared > 100, "only {compared} moves were at stake");
    std::thread::scope(|scope| {
        for client in &mut clients {
            scope.spawn(|| client.play_on());
        }
    });
    assert!(clients.iter().all(Client::has_ended));
}

#[test]
fn a_move_that_is_sent_again_counts_once_even_after_a_restart() {
    let mut server = Process::start("");
    let mut player = server.begin(json!({"game": "adventure"})).remove(0);
    let request = player.answer(&json!("wait"));
    let step = player.say(&request).say(&request).until(|it| it.update["ack"] == 1).step();

    server.restart();
    let mut back = server.bring_back(&player);
    assert_eq!(back.welcome["ack"], 1);
    let mut again = request.clone();
    again["play"]["prompt"] = back.hear("update")["prompt"].clone();
    assert_eq!(back.say(&request).say(&again).play("wait").step(), 2 * step);
}

#[test]
fn moves_that_are_sent_at_the_same_moment_all_count() {
    let server = Process::start("");
    let mut clients = server.begin(json!({"game": "bomber", "options": [["players", "4"]]}));
    std::thread::scope(|scope| {
        for client in &mut clients {
            scope.spawn(|| {
                client.until(|it| !it.update["prompt"].is_null());
                for _ in 0..25 {
                    let request = client.answer(&json!({"hold": []}));
                    client.say(&request);
                }
                client.until(|it| it.update["ack"] == 25);
            });
        }
    });
    let position = &server.watch(&clients[0]).hear("update")["position"];
    assert_eq!(position["step"].as_u64().unwrap() - position["ticks"].as_u64().unwrap(), 100);
}

#[test]
fn coming_back_costs_the_same_however_long_the_match() {
    let server = Process::start("");
    let mut player = server.begin(json!({"game": "adventure"})).remove(0);
    let [early, late] = [150, 600].map(|moves| {
        for _ in 0..moves {
            player.play("score");
        }
        player = server.bring_back(&player);
        player.hear("update");
        player.heard.iter().map(|message| message.to_string().len()).sum::<usize>()
    });
    assert!(late.abs_diff(early) < early / 50, "{early} bytes, then {late}");
}

#[test]
fn an_abandoned_match_leaves_memory_and_is_there_for_whoever_returns() {
    let server = Process::start("--linger 0");
    let [mut red, mut yellow] = server.connect_four();
    red.play(3);
    assert_eq!(server.health(), json!({"ok": true, "matches": 1, "connections": 2}));
    for client in [&mut red, &mut yellow] {
        client.socket.close(None).unwrap();
    }
    wait_until("it has left", || {
        server.health() == json!({"ok": true, "matches": 0, "connections": 0})
    });
    assert_eq!(server.bring_back(&yellow).play(3).step(), 2);
}

#[cfg(unix)]
#[test]
fn sigterm_stops_the_server_cleanly_and_says_so() {
    let mut server = Process::start("");
    let [mut red, yellow] = server.connect_four();
    red.play(3);
    server.stop();
    let closed = red.hear("closed");
    assert!(closed["cause"] == "the server is stopping" && closed["retry"] == true, "{closed}");
    assert_eq!(red.close_code(), Some(1001));
    server.restart();
    assert_eq!(server.bring_back(&yellow).play(3).step(), 2);
}

#[test]
fn a_second_server_does_not_share_a_database() {
    let server = Process::start("");
    let mut second = crate::Shell::new().command("serve --listen 127.0.0.1:0 --data");
    let ran = crate::Ran::from(second.current_dir(server.folder()).arg(".").output().unwrap());
    assert!(ran.status == 2 && ran.errors.contains("another server is using"), "{}", ran.errors);
}

#[test]
fn a_database_from_the_first_release_opens_whole() {
    play_on_in_a_stored_database("server", 3, 2);
}

#[test]
fn so_does_one_of_version_2() {
    play_on_in_a_stored_database("server-2", 4, 3);
}

#[test]
fn so_does_one_of_version_3() {
    play_on_in_a_stored_database("server-3", 4, 3);
}

#[test]
fn so_does_one_of_version_4_with_its_pictures_and_its_replay() {
    let mut server = Process::start("");
    server.restore(&crate::rts_host::repository().join("tests/stored/server-4/matches.sqlite"));
    let mut guest =
        server.enter(&json!({"join": {"code": "XX6HD5N76L", "name": "Sam", "watch": true}}));
    assert_eq!(guest.say(&json!("pictures")).hear("pictures"), json!({"art/a.png": "AAAA"}));
    assert_eq!(guest.until(Client::has_ended).step(), 7);
    let link = format!("{}/REPLAY9BLMBAJY67YW5RCK", server.url());
    assert_eq!(crate::Shell::new().run(&format!("replay {link} --json")).object()["step"], 7);
}

fn play_on_in_a_stored_database(folder: &str, step: u64, ack: u64) {
    let (mut server, stored) =
        (Process::start(""), crate::rts_host::repository().join("tests/stored"));
    server.restore(&stored.join(folder).join("matches.sqlite"));

    let ticket =
        std::fs::read_dir(stored.join("data/tickets")).unwrap().next().unwrap().unwrap().path();
    let ticket: Value = serde_json::from_slice(&std::fs::read(ticket).unwrap()).unwrap();
    let mut ann = server.enter(
        &json!({"return": {"code": ticket["invitation"]["code"], "token": ticket["token"]}}),
    );
    ann.seq = ann.hear("update")["ack"].as_u64().unwrap();
    assert_eq!(
        (ann.step(), ann.seq, &ann.lobby["chat"][0]["text"]),
        (step, ack, &json!("see you later"))
    );

    // What is played now is stored after what was there, and all of it loads again.
    let offered = ann.until(|it| !it.update["prompt"].is_null()).update["offered"][0].clone();
    let step = ann.play(offered).step();
    ann.welcome["token"] = ticket["token"].clone();
    server.restart();
    let mut ann = server.bring_back(&ann);
    assert!(ann.hear("update")["position"]["step"].as_u64() >= Some(step));
    ann.play_on();
    assert!(ann.has_ended() && ann.update["position"]["crash"].is_null());
}

#[test]
fn a_lobby_from_older_rules_keeps_the_match_that_is_then_played_in_it() {
    let mut server = Process::start("");
    let ann = server.create(json!({"game": "connect-four", "players": ["human", "random"]}));
    server.kill();
    let older = r#"UPDATE records SET record = replace(record, '"revision":1', '"revision":0')"#;
    let database = rusqlite::Connection::open(server.database()).unwrap();
    assert_eq!(database.execute(older, []), Ok(1));
    drop(database);
    server.restart();
    server.bring_back(&ann).say(&json!({"ready": true})).play(3);
    server.kill();
    server.restart();
    assert_eq!(server.bring_back(&ann).hear("update")["ack"], 1);
}
