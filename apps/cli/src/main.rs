//! The `turnback` command: the shipped games in a terminal.

mod bang;
mod bomber;
mod connect_four;

use std::process::ExitCode;

use turnback_cli::Entry;

fn main() -> ExitCode {
    turnback_cli::main(&[
        Entry::new(turnback_bang::kit(), bang::Saloon),
        Entry::new(turnback_bomber::kit(), bomber::Picture),
        Entry::new(turnback_connect_four::kit(), connect_four::Board),
    ])
}
