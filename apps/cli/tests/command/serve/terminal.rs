//! `turnback play` with an invitation.

use std::sync::Arc;

use serde_json::json;
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;

use super::Process;
use crate::{Ran, Shell};

#[test]
fn a_terminal_joins_chats_quits_comes_back_to_its_seat_and_keeps_the_log() {
    let server = Process::start("");
    let shell = Shell::new();
    let mut ann = server.create(json!({"game": "connect-four"}));
    let command = format!("play {}/{} --name Bob", server.url(), ann.code());
    let [first, second] = std::thread::scope(|scope| {
        scope.spawn(|| {
            ann.say(&json!({"ready": true}));
            for _ in 0..4 {
                ann.play(0);
            }
        });
        ["say good luck\n9\n2\nquit\n", "2\n2\n2\n"].map(|typed| shell.feed(&command, typed))
    });
    assert!(
        first.output.contains("<Bob> good luck") && first.output.contains("No: "),
        "{}",
        first.output
    );
    assert!(
        second.output.contains("Seats: Ann, Bob.") && second.output.contains("Red wins"),
        "{}",
        second.output
    );
    let log = second.output.lines().find_map(|line| line.strip_prefix("Saved in ")).unwrap();
    assert_eq!(shell.run(&format!("replay {log} --json")).object()["step"], 7);
}

#[test]
fn a_terminal_makes_a_match_on_a_server_and_says_what_is_wrong_with_one_that_it_cannot_play() {
    let (mut server, shell) = (Process::start(""), Shell::new());
    let url = server.url();
    let ran = shell.feed(&format!("play adventure --server {url} --name Ann"), "inventory\n");
    assert!(
        ran.status == 0
            && ran.output.contains(&format!("Others can join with http://{}/", server.address)),
        "{}",
        ran.errors
    );

    let bomber = server.create(json!({"game": "bomber"}));
    let fails_with = |args: String, reason| {
        let ran = shell.run(&args);
        assert!(ran.status == 2 && ran.errors.contains(reason), "{}", ran.errors);
    };
    fails_with(format!("play {url}/{}", bomber.code()), "real time");
    assert_eq!(
        server.join(&bomber, "Bob").welcome["seat"],
        1,
        "the terminal has left the seat free"
    );
    fails_with(format!("play {url}/NOSUCHCODE"), "no match with that code");
    fails_with(format!("play {url}"), "is no invitation");
    fails_with(format!("play {url}/wrong/NOSUCHCODE"), "there is no Turnback server at");
    server.kill();
    fails_with(format!("play {url}/NOSUCHCODE"), "no connection");
}

#[test]
fn the_client_speaks_wss_to_a_proxy_whose_certificate_it_trusts() {
    let (server, shell, runtime) =
        (Process::start(""), Shell::new(), tokio::runtime::Runtime::new().unwrap());
    let [own, other] =
        [(); 2].map(|()| rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap());
    let key = own.signing_key.serialize_der().try_into().unwrap();
    #[expect(deprecated, reason = "it takes the same cryptography as the client does")]
    let config = ServerConfig::builder()
        .with_no_client_auth()
        .with_single_cert(vec![own.cert.der().clone()], key);
    let (acceptor, behind) = (TlsAcceptor::from(Arc::new(config.unwrap())), server.address);
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let args = format!("play adventure --server wss://{}", listener.local_addr().unwrap());
    runtime.spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            if let Ok(mut near) = acceptor.accept(stream).await {
                tokio::io::copy_bidirectional(
                    &mut near,
                    &mut TcpStream::connect(behind).await.unwrap(),
                )
                .await
                .ok();
            }
        }
    });
    let trusting = |certificate: String| {
        shell.write("roots.pem", certificate);
        Ran::from(
            shell
                .command(&args)
                .env("SSL_CERT_FILE", "roots.pem")
                .env_remove("SSL_CERT_DIR")
                .output()
                .unwrap(),
        )
    };
    let (trusted, untrusted) = (trusting(own.cert.pem()), trusting(other.cert.pem()));
    assert!(trusted.output.contains("join with https://"), "{}", trusted.errors);
    assert!(
        untrusted.status == 2 && untrusted.errors.contains("certificate"),
        "{}",
        untrusted.errors
    );
}

#[test]
fn a_player_whose_seat_was_freed_joins_afresh_and_a_refusal_does_not_cost_the_log() {
    let server = Process::start("");
    let shell = Shell::new();
    let mut ann = server.create(json!({"game": "connect-four"}));
    let command = format!("play {}/{} --name Bob", server.url(), ann.code());
    shell.run(&command);
    ann.until(|it| it.lobby["seats"][1]["person"]["is_here"] == false);
    ann.say(&json!({"bot": {"seat": 1, "bot": null}})).until(|it| it.lobby["seats"][1] == "free");
    let ran = std::thread::scope(|scope| {
        scope.spawn(|| {
            ann.say(&json!({"ready": true}));
            for _ in 0..3 {
                ann.play(0);
            }
            ann.until(|it| !it.lobby["chat"][0].is_null()).play(0);
        });
        // Its last line keeps it listening.
        let typed = format!("2\n2\n2\nsay now\nsay {}\n2\n", "o".repeat(301));
        shell.feed(&command, &typed)
    });
    assert!(ran.output.contains("Red wins.\nSaved in "), "{}{}", ran.output, ran.errors);
}

#[test]
#[cfg(unix)]
fn a_person_who_moves_out_of_turn_is_told_so_and_can_still_chat_and_move() {
    let server = Process::start("");
    let shell = Shell::new();
    let mut ann = server.create(json!({"game": "connect-four"}));
    let command = shell.command(&format!("play {}/{} --name Bob", server.url(), ann.code()));
    let mut bob = turnback_tests::Person::runs(command);
    ann.say(&json!({"ready": true})).until(|it| !it.update["prompt"].is_null());
    bob.types("7").reads_to("No: it is not your turn.");
    bob.types("say sorry").reads_to("<Bob> sorry");
    ann.play(0);
    bob.reads_to("Your move.");
    bob.types("2");
    ann.until(|it| it.step() == 2);
    assert_eq!(ann.update["view"]["columns"][1], json!([1]));
}

#[test]
fn a_card_games_folder_goes_to_the_server_with_its_workbook_and_its_plans() {
    let server = Process::start("");
    let shell = Shell::new();
    let workbook = crate::rts_host::repository().join("tests/stored/cards-1/workbook/cards.xlsx");
    std::fs::create_dir_all(shell.path("mine/bots")).unwrap();
    std::fs::copy(workbook, shell.path("mine/cards.xlsx")).unwrap();
    shell.write("mine/bots/imp.plan", "choose Imp");
    let start =
        "start: move cards to table; as players from next: choose c from table; run play of c";
    shell.write(
        "mine/game.rules",
        format!("cards 1\ngame \"Mine\" for 2\nzones table open\n{start}"),
    );
    let ran =
        shell.feed(&format!("play mine --server {} --bots human,plan:imp", server.url()), "café\n");
    for sentence in ["You choose Café.", "Player 2 chooses Imp.", "Draw.", "Saved in"] {
        assert!(ran.output.contains(sentence), "{}{}", ran.output, ran.errors);
    }
}

#[test]
#[cfg(unix)]
fn after_a_break_a_terminal_tells_only_the_moves_that_are_new() {
    let server = Process::start("");
    let shell = Shell::new();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let relay = runtime.block_on(super::relay::Relay::to(server.address));
    let mut ann = server.create(json!({"game": "connect-four"}));
    let command = shell.command(&format!("play {}/{} --name Bob", relay.url, ann.code()));
    let mut bob = turnback_tests::Person::runs(command);
    ann.say(&json!({"ready": true})).play(0);
    assert!(bob.reads_to("Your move.").contains("column 1"));
    bob.types("2").reads_to("column 2");

    relay.target.send_replace(server.address);
    ann.until(|it| it.lobby["seats"][1]["person"]["is_here"] == false).play(4);
    let told = bob.reads_to("column 5");
    assert!(!told.contains("column 1") && !told.contains("column 2"), "{told}");
}

#[test]
#[cfg(unix)]
fn a_person_at_a_terminal_shares_the_replay_and_asks_for_a_rematch() {
    let server = Process::start("");
    let shell = Shell::new();
    let mut ann = server.create(json!({"game": "connect-four"}));
    let link = format!("http://{}/{}", server.address, ann.code());
    let mut bob = turnback_tests::Person::runs(shell.command(&format!("play {link} --name Bob")));
    ann.say(&json!({"ready": true}));
    for _ in 0..3 {
        ann.play(0);
        bob.reads_to("Your move.");
        bob.types("2");
    }
    ann.play(0);
    bob.reads_to("Type `rematch`");
    bob.types("share").reads_to("/REPLAY");
    bob.types("rematch").reads_to("Bob (wants a rematch)");
    ann.say(&json!({"ready": true})).play(6);
    bob.reads_to("column 7");
}
