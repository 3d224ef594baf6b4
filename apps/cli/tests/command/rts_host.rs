//! The host and `tcp:` players, against bots that the tests play on ports of their own.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value as Json;

use super::{Ran, Shell};

const PASS: &[u8] = b"{\"commands\":[]}\n";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// A bot's end of its connection.
pub struct Desk(BufReader<TcpStream>);

pub struct Running(std::thread::JoinHandle<Ran>);

impl Running {
    fn start(shell: &Shell, args: &str) -> Self {
        let child =
            shell.command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self(std::thread::spawn(|| child.wait_with_output().unwrap().into()))
    }

    pub fn finish(self) -> Ran {
        self.0.join().unwrap()
    }
}

fn listen() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

impl Desk {
    pub fn host<const N: usize>(shell: &Shell, flags: &str) -> (Running, [Self; N]) {
        let listeners = [(); N].map(|()| listen());
        let seats: Vec<_> = listeners
            .iter()
            .zip(1..)
            .map(|((_, port), n)| format!("-p{n} 127.0.0.1 -p{n}p {port}"))
            .collect();
        let host = Running::start(shell, &format!("rts-host {} {flags}", seats.join(" ")));
        (host, listeners.map(|(listener, _)| Self::accept(&listener)))
    }

    fn accept(listener: &TcpListener) -> Self {
        let stream = listener.accept().unwrap().0;
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn read(&mut self) -> Json {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    /// The host may have hung up.
    pub fn write(&mut self, bytes: &[u8]) {
        self.0.get_mut().write_all(bytes).ok();
    }

    /// Gives one answer to turn 0 and passes afterwards, and gives the results.
    fn play(mut self, mut answer: &[u8]) -> Json {
        loop {
            if let Some(results) = self.read().get("results") {
                return results.clone();
            }
            self.write(std::mem::replace(&mut answer, PASS));
        }
    }
}

const BUY_A_WORKER: &[u8] = b"{\"commands\":[{\"command\":\"CREATE\",\"type\":\"worker\"},{\"command\":\"MOVE\",\"unit\":2}]}\n";

#[test]
fn the_exit_status_is_the_winner_and_each_ignored_command_is_explained() {
    let shell = Shell::new();
    let (host, [first, second]) =
        Desk::host(&shell, "-f -nu -t 3000 --turn_time 60000 -p2n Thrift --log match.jsonl");
    let spender = std::thread::spawn(|| first.play(BUY_A_WORKER));
    assert_eq!(second.play(PASS), spender.join().unwrap());
    let ran = host.finish();
    assert!(ran.status == 1 && ran.output.contains("player 1, Thrift: bank 750"), "{}", ran.output);
    assert!(
        ran.errors.contains(
            "turn 0, player 0: {\"command\":\"MOVE\",\"unit\":2} is ignored: `dir` must be"
        ),
        "{}",
        ran.errors
    );
    assert!(
        shell
            .run("replay match.jsonl --actions --containing ignored")
            .output
            .contains("`dir` must be")
    );
}

#[test]
fn a_bot_that_is_silent_gone_or_flooding_harms_only_itself() {
    let troubles: [fn(Desk) -> Option<Desk>; 4] = [
        Some,
        |_| None,
        |mut desk| (0..300).map(|_| desk.write(&[b'x'; 10_000])).last().map(|()| desk),
        |mut desk| {
            (0..300)
                .map(|_| desk.write(&b"[null]\n{\"commands\":[1,{}]}\n\xff\n".repeat(300)))
                .last()
                .map(|()| desk)
        },
    ];
    std::thread::scope(|scope| {
        for trouble in troubles {
            scope.spawn(move || {
                let shell = Shell::new();
                let (host, [first, second]) = Desk::host(&shell, "-f -nu -q -t 2400");
                let nuisance = std::thread::spawn(move || trouble(first));
                assert_eq!(second.play(BUY_A_WORKER)["1"]["workers"], 7);
                assert_eq!(host.finish().status, 0);
                nuisance.join().unwrap();
            });
        }
    });
}

#[test]
fn a_paced_match_takes_its_time_and_logs_the_traffic() {
    let (shell, began) = (Shell::new(), std::time::Instant::now());
    let (host, [alone]) = Desk::host(&shell, "-t 800 -l");
    assert_eq!(alone.play(PASS).as_object().unwrap().len(), 1);
    assert_eq!(host.finish().status, 0);
    assert!(began.elapsed().as_millis() >= 800);
    assert_eq!(shell.read("game-log.txt").matches("\"to_player\"").count(), 5);
}

#[test]
fn any_error_has_status_2() {
    let (shell, (_, closed)) = (Shell::new(), listen());
    for (flags, cause) in [
        ("--wait 0", "no bot answers at 127.0.0.1"),
        ("-m none.json", "none.json"),
        ("-t 5", "from 200"),
        ("--p3", "--p3"),
    ] {
        let ran = shell.run(&format!("rts-host -nu -p1 127.0.0.1 -p1p {closed} {flags}"));
        assert!(ran.status == 2 && ran.errors.contains(cause), "{}", ran.errors);
    }
}

#[test]
fn an_outside_bot_plays_a_built_in_one_and_its_log_never_calls_it() {
    let (shell, (listener, port)) = (Shell::new(), listen());
    let sim = Running::start(
        &shell,
        &format!(
            "sim rts --games 1 --set seconds=4 --bots tcp:127.0.0.1:{port},gatherer --logs logs --json"
        ),
    );
    assert_eq!(Desk::accept(&listener).play(BUY_A_WORKER)["0"]["workers"], 7);
    assert_eq!(sim.finish().object()["finished"], 1);

    let start: Vec<_> =
        shell.read("logs/rts-0-000001.jsonl").lines().take(2).map(String::from).collect();
    shell.write("unfinished.jsonl", start.join("\n") + "\n");
    assert_eq!(shell.run("play unfinished.jsonl").status, 0);
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

struct Stopped(Child);

impl Drop for Stopped {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

#[test]
fn the_starter_bot_gathers() {
    let mut python = Command::new("python3");
    let Ok(bot) = python
        .arg(repository().join("examples/rts-bot/starter.py"))
        .arg("0")
        .stderr(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()
    else {
        return eprintln!("python3 is not installed, so the starter bot is not played");
    };
    let (mut bot, mut greeting) = (Stopped(bot), String::new());
    BufReader::new(bot.0.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
    let (shell, port) = (Shell::new(), greeting.split_whitespace().last().unwrap());
    for rules in ["original", "standard"] {
        let ran = shell.run(&format!("rts-host -p1 127.0.0.1 -p1p {port} -f -nu -t 60000 --turn_time 60000 --seed 1 --set rules={rules} --log {rules}.jsonl"));
        let tally =
            shell.run(&format!("replay {rules}.jsonl --seat 0 --json")).object()["view"]["sides"]
                [0]["tally"]
                .clone();
        assert!(ran.status == 0 && tally["earned"].as_u64() > Some(950), "{tally}");
    }
}
