//! A client that speaks the server's JSON by hand. The benchmarks use this too.

use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Message, WebSocket};

use super::process::Process;

/// Far longer than anything takes, even on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(40);

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "never came about: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    /// Every message that has come, and the latest of three kinds.
    pub heard: Vec<Value>,
    pub welcome: Value,
    pub lobby: Value,
    pub update: Value,
    pub seq: u64,
}

impl Process {
    pub fn dial(&self) -> Client {
        self.open(self.request("/v1"))
    }

    /// As a proxy would for someone at that address.
    pub fn dial_from(&self, address: &str) -> Client {
        self.open(self.request("/v1").with_header("X-Forwarded-For", address))
    }

    pub fn request(&self, path: &str) -> ClientRequestBuilder {
        ClientRequestBuilder::new(format!("{}{path}", self.url()).parse().unwrap())
    }

    pub fn open(&self, request: ClientRequestBuilder) -> Client {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) = tungstenite::client(request, stream).unwrap();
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
    pub fn enter(&self, first: &Value) -> Client {
        let mut client = self.dial();
        client.say(first).hear("lobby");
        client
    }

    /// Why a first request is turned away.
    #[track_caller]
    pub fn refusal(&self, first: &Value) -> String {
        self.dial().say(first).hear("closed").to_string()
    }

    #[track_caller]
    pub fn create(&self, mut creation: Value) -> Client {
        creation["name"] = "Ann".into();
        self.enter(&json!({"create": creation}))
    }

    #[track_caller]
    pub fn join(&self, host: &Client, name: &str) -> Client {
        self.enter(&json!({"join": {"code": host.code(), "name": name}}))
    }

    #[track_caller]
    pub fn watch(&self, host: &Client) -> Client {
        self.enter(&json!({"join": {"code": host.code(), "name": "Sam", "watch": true}}))
    }

    /// The same player on a new connection.
    #[track_caller]
    pub fn bring_back(&self, client: &Client) -> Client {
        let token = &client.welcome["token"];
        let mut back = self.enter(&json!({"return": {"code": client.code(), "token": token}}));
        (back.welcome["token"], back.seq) = (token.clone(), client.seq);
        back
    }

    /// A match that has begun, with a client for each seat that no bot has.
    #[track_caller]
    pub fn begin(&self, creation: Value) -> Vec<Client> {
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

    pub fn connect_four(&self) -> [Client; 2] {
        self.begin(json!({"game": "connect-four"})).try_into().ok().unwrap()
    }
}

impl Client {
    pub fn code(&self) -> &str {
        self.welcome["code"].as_str().unwrap()
    }

    pub fn step(&self) -> u64 {
        self.update["position"]["step"].as_u64().unwrap()
    }

    pub fn has_ended(&self) -> bool {
        self.update["position"]["has_ended"] == true
    }

    /// What goes to a server that has died is lost, as it would be.
    pub fn say(&mut self, request: &Value) -> &mut Self {
        self.socket.send(Message::text(request.to_string())).ok();
        self
    }

    /// The next message, unless the connection has ended.
    pub fn next(&mut self) -> Option<Value> {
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
    pub fn hear(&mut self, kind: &str) -> Value {
        while let Some(message) = self.next() {
            if let Some(body) = message.get(kind) {
                return body.clone();
            }
        }
        panic!("no `{kind}` came, and the last was {:?}", self.heard.last());
    }

    /// Reads on to the server's Close frame.
    pub fn close_code(&mut self) -> Option<u16> {
        loop {
            if let Message::Close(frame) = self.socket.read().ok()? {
                return Some(frame?.code.into());
            }
        }
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) -> &mut Self {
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
    pub fn answer(&mut self, play: &Value) -> Value {
        self.seq += 1;
        let prompt = self.update["prompt"].as_u64().unwrap_or_default();
        json!({"play": {"seq": self.seq, "round": self.update["round"], "prompt": prompt, "move": play}})
    }

    /// Makes a move once it is the seat's turn, and waits until it has been made or refused.
    #[track_caller]
    pub fn play(&mut self, play: impl Into<Value>) -> &mut Self {
        let request = self.until(|it| !it.update["prompt"].is_null()).answer(&play.into());
        self.say(&request).until(|it| it.update["ack"] == it.seq)
    }

    #[track_caller]
    pub fn is_refused(&mut self, request: &Value, why: &str) {
        let said = self.say(request).hear("refused").to_string();
        assert!(said.contains(why), "{said}");
    }

    /// Makes moves that are on offer until the match or the connection ends.
    pub fn play_on(&mut self) {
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
    pub fn log(&mut self) -> String {
        self.say(&json!("log")).hear("log").as_str().unwrap().to_owned()
    }
}
