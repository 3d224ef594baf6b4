//! A person at a terminal, whom a program treats otherwise than a script.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Far longer than anything takes, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(30);

/// Types into a program through a pseudo-terminal, and reads what it shows.
pub struct Person {
    program: Child,
    keyboard: File,
    screen: Receiver<u8>,
}

#[expect(
    clippy::unwrap_used,
    clippy::missing_panics_doc,
    reason = "a helper that fails should fail its test"
)]
impl Person {
    /// Starts the program.
    pub fn runs(mut command: Command) -> Self {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let end = || terminal.slave.try_clone().unwrap();
        command.env("TERM", "xterm").stdin(end()).stdout(end()).stderr(end());
        let keyboard = File::from(terminal.master);
        let (shown, screen) = mpsc::channel();
        let bytes = std::io::BufReader::new(keyboard.try_clone().unwrap()).bytes();
        std::thread::spawn(move || bytes.map_while(Result::ok).try_for_each(|it| shown.send(it)));
        Self { program: command.spawn().unwrap(), keyboard, screen }
    }

    /// Types a line, and presses Enter.
    pub fn types(&mut self, line: &str) -> &mut Self {
        writeln!(self.keyboard, "{line}").unwrap();
        self
    }

    /// Waits for a text, and gives all that is new up to its end.
    #[track_caller]
    pub fn reads_to(&mut self, text: &str) -> String {
        let mut read = Vec::new();
        while !read.ends_with(text.as_bytes()) {
            let Ok(byte) = self.screen.recv_timeout(PATIENCE) else {
                panic!("never saw {text:?}, only {:?}", String::from_utf8_lossy(&read));
            };
            read.push(byte);
        }
        String::from_utf8(read).unwrap()
    }
}

impl Drop for Person {
    fn drop(&mut self) {
        self.program.kill().ok();
        self.program.wait().ok();
    }
}
