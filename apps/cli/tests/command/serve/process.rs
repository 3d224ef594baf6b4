//! A server in a process of its own. The benchmark uses this too.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub struct Process {
    pub child: Child,
    pub address: SocketAddr,
    pub data: TempDir,
    flags: &'static str,
}

fn spawn(data: &TempDir, listen: &str, flags: &str) -> (Child, SocketAddr) {
    let errors =
        File::options().append(true).create(true).open(data.path().join("errors")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnback"));
    command.args([
        "serve",
        "--bot-pace",
        "0",
        "--log-level",
        "error",
        "--listen",
        listen,
        "--data",
    ]);
    let mut child = command
        .arg(data.path())
        .args(flags.split_whitespace())
        .stdout(Stdio::piped())
        .stderr(errors)
        .spawn()
        .unwrap();
    let mut url = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
    (child, url.trim().trim_start_matches("ws://").parse().unwrap())
}

impl Process {
    pub fn start(flags: &'static str) -> Self {
        // The system's folder for such things may be in memory, where a commit costs nothing.
        let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let (child, address) = spawn(&data, "127.0.0.1:0", flags);
        Self { child, address, data, flags }
    }

    pub fn url(&self) -> String {
        format!("ws://{}", self.address)
    }

    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }

    /// With the same data, on another port.
    pub fn restart(&mut self) {
        self.kill();
        (self.child, self.address) = spawn(&self.data, "127.0.0.1:0", self.flags);
    }

    /// The whole answer to an HTTP request with some more lines in its head.
    pub fn get(&self, path: &str, headers: &str) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(self.address).unwrap(), String::new());
        write!(
            stream,
            "GET {path} HTTP/1.1\r\nHost: localhost\r\n{headers}Connection: close\r\n\r\n"
        )
        .unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    pub fn health(&self) -> serde_json::Value {
        serde_json::from_str(self.get("/health", "").lines().last().unwrap()).unwrap()
    }
}

impl Drop for Process {
    /// The server survives a panic, so only this would show one.
    fn drop(&mut self) {
        self.kill();
        let errors = fs::read_to_string(self.data.path().join("errors")).unwrap();
        assert!(errors.is_empty() || std::thread::panicking(), "{errors}");
    }
}
