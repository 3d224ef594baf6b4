//! The `turnback` command, run as users and their scripts run it.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod adventure;
mod bang;
mod cards;
mod coach;
mod lab;
mod learning;
mod mistakes;
#[cfg(unix)]
mod pipes;
mod play;
mod replay;
mod rts_host;
mod rts_recordings;
mod serve;
mod sim;
mod stored;
mod surface;
mod text;

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to work in, with a data folder of its own.
struct Shell(TempDir);

struct Ran {
    status: i32,
    output: String,
    errors: String,
}

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_turnback"));
        command.current_dir(&self.0).env("TURNBACK_DATA_DIR", "data").args(args.split(' '));
        command
    }

    fn feed(&self, args: &str, input: &str) -> Ran {
        let ran =
            assert_cmd::Command::from_std(self.command(args)).write_stdin(input).output().unwrap();
        ran.into()
    }

    fn run(&self, args: &str) -> Ran {
        self.feed(args, "")
    }

    fn path(&self, file: &str) -> std::path::PathBuf {
        self.0.path().join(file)
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(file), contents).unwrap();
    }
}

impl From<std::process::Output> for Ran {
    fn from(ran: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: ran.status.code().unwrap(),
            output: text(ran.stdout),
            errors: text(ran.stderr),
        }
    }
}

impl Ran {
    fn objects(&self) -> Vec<Value> {
        assert_eq!(self.status, 0, "{}", self.errors);
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn object(&self) -> Value {
        let [only] = self.objects().try_into().unwrap();
        only
    }
}

#[test]
fn games_lists_every_game_with_its_options_and_bots() {
    let text = Shell::new().run("games").output;
    for expected in [
        "sets=classic|dodge-city|high-noon|fistful|valley|FILE,...\n",
        "bomber (real-time)",
        "rules=arena|classic",
        "hunter-easy",
        "connect-four (turn-based)",
    ] {
        assert!(text.contains(expected), "{text}");
    }
    let games = Shell::new().run("games --json").object();
    assert_eq!(games[1]["options"][1]["number"], serde_json::json!({"start": 2, "end": 4}));
    assert_eq!(games[2]["bots"][0]["name"], "random");
}
