//! `turnback serve` as a real process on loopback, and clients that speak its JSON by hand.

mod durability;
mod limits;
mod lobby;
mod process;
mod real_time;
mod relay;
mod secrets;
mod surface;
mod terminal;

use std::net::TcpStream;
use std::time::{Duration, Instant};

use process::Process;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

/// Far longer than anything takes, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(40);

#[track_caller]
fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "never came about: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

struct Client {
    socket: WebSocket<TcpStream>,
    /// Every message that has come, and the latest of three kinds.
    heard: Vec<Value>,
    welcome: Value,
    lobby: Value,
    update: Value,
    seq: u64,
}

impl Process {
    fn dial(&self) -> Client {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) = tungstenite::client(format!("{}/v1", self.url()), stream).unwrap();
        Client {
            socket,
            heard: Vec::new(),
            welcome: Value::Null,
            lobby: Value::Null,
            update: Value::Null,
            seq: 0,
        }
    }

    #[track_caller]
    fn enter(&self, first: &Value) -> Client {
        let mut client = self.dial();
        client.say(first).hear("lobby");
        client
    }

    /// Why a first request is turned away.
    #[track_caller]
    fn refusal(&self, first: &Value) -> String {
        self.dial().say(first).hear("closed").to_string()
    }

    #[track_caller]
    fn create(&self, mut creation: Value) -> Client {
        creation["name"] = "Ann".into();
        self.enter(&json!({"create": creation}))
    }

    #[track_caller]
    fn join(&self, host: &Client, name: &str) -> Client {
        self.enter(&json!({"join": {"code": host.code(), "name": name}}))
    }

    #[track_caller]
    fn watch(&self, host: &Client) -> Client {
        self.enter(&json!({"join": {"code": host.code(), "name": "Sam", "watch": true}}))
    }

    /// The same player on a new connection.
    #[track_caller]
    fn bring_back(&self, client: &Client) -> Client {
        let token = &client.welcome["token"];
        let mut back = self.enter(&json!({"return": {"code": client.code(), "token": token}}));
        (back.welcome["token"], back.seq) = (token.clone(), client.seq);
        back
    }

    /// A match that has begun, with a client for each seat that no bot has.
    #[track_caller]
    fn begin(&self, creation: Value) -> Vec<Client> {
        let mut clients = vec![self.create(creation)];
        for _ in 0..clients[0].lobby["seats"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| *it == "free")
            .count()
        {
            clients.push(self.join(&clients[0], "Bob"));
        }
        for client in &mut clients {
            client.say(&json!({"ready": true}));
        }
        for client in &mut clients {
            client.hear("update");
        }
        clients
    }

    fn connect_four(&self) -> [Client; 2] {
        self.begin(json!({"game": "connect-four"})).try_into().ok().unwrap()
    }
}

impl Client {
    fn code(&self) -> &str {
        self.welcome["code"].as_str().unwrap()
    }

    fn step(&self) -> u64 {
        self.update["position"]["step"].as_u64().unwrap()
    }

    fn has_ended(&self) -> bool {
        self.update["position"]["has_ended"] == true
    }

    /// What goes to a server that has died is lost, as it would be.
    fn say(&mut self, request: &Value) -> &mut Self {
        self.socket.send(Message::text(request.to_string())).ok();
        self
    }

    /// The next message, unless the connection has ended.
    fn next(&mut self) -> Option<Value> {
        let message: Value = serde_json::from_str(self.socket.read().ok()?.to_text().ok()?).ok()?;
        for (kind, latest) in [
            ("welcome", &mut self.welcome),
            ("lobby", &mut self.lobby),
            ("update", &mut self.update),
        ] {
            if let Some(body) = message.get(kind) {
                latest.clone_from(body);
            }
        }
        self.heard.push(message.clone());
        Some(message)
    }

    #[track_caller]
    fn hear(&mut self, kind: &str) -> Value {
        while let Some(message) = self.next() {
            if let Some(body) = message.get(kind) {
                return body.clone();
            }
        }
        panic!("no `{kind}` came, and the last was {:?}", self.heard.last());
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Self) -> bool) -> &mut Self {
        while !holds(self) {
            assert!(
                self.next().is_some(),
                "it never held, and the last was {:?}",
                self.heard.last()
            );
        }
        self
    }

    /// The request that answers the latest prompt.
    fn answer(&mut self, play: &Value) -> Value {
        self.seq += 1;
        let prompt = self.update["prompt"].as_u64().unwrap_or_default();
        json!({"play": {"seq": self.seq, "round": self.update["round"], "prompt": prompt, "move": play}})
    }

    /// Makes a move once it is the seat's turn, and waits until it has been made or refused.
    #[track_caller]
    fn play(&mut self, play: impl Into<Value>) -> &mut Self {
        let request = self.until(|it| !it.update["prompt"].is_null()).answer(&play.into());
        self.say(&request).until(|it| it.update["ack"] == it.seq)
    }

    #[track_caller]
    fn is_refused(&mut self, request: &Value, why: &str) {
        let said = self.say(request).hear("refused").to_string();
        assert!(said.contains(why), "{said}");
    }

    /// Makes moves that are on offer until the match or the connection ends.
    fn play_on(&mut self) {
        loop {
            let offered = self.update["offered"].as_array().cloned().unwrap_or_default();
            if !offered.is_empty() && self.update["ack"] == self.seq {
                let request =
                    self.answer(&offered[(self.seq.pow(2) + self.step()) as usize % offered.len()]);
                self.say(&request);
            }
            if self.has_ended() || self.next().is_none() {
                return;
            }
        }
    }

    #[track_caller]
    fn log(&mut self) -> String {
        self.say(&json!("log")).hear("log").as_str().unwrap().to_owned()
    }
}

/// The first seat wins in seven moves.
fn win_at_connect_four(red: &mut Client, yellow: &mut Client) {
    for _ in 0..3 {
        red.play(0);
        yellow.play(1);
    }
    red.play(0);
    yellow.until(Client::has_ended);
}
