//! The `turnback` command: the shipped games in a terminal.

mod adventure;
mod bang;
mod bomber;
mod connect_four;
mod rts;
mod rts_host;

use std::process::ExitCode;

use turnback_cli::Entry;

fn main() -> ExitCode {
    turnback_log::Disk::carry(turnback_maps::FILES);
    turnback_cli::main(&[
        Entry::new(turnback_bang::kit(), bang::Saloon),
        Entry::new(turnback_bomber::kit(), bomber::Picture),
        Entry::new(turnback_connect_four::kit(), connect_four::Board),
        Entry::new(turnback_rts_host::kit(), rts::Chart).with_command(
            "rts-host",
            rts_host::ABOUT,
            rts_host::run,
        ),
        Entry::new(turnback_adventure::kit(), adventure::Page),
    ])
}
