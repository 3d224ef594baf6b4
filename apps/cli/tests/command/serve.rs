//! `turnback serve` as a real process on loopback, and clients that speak its JSON by hand.

mod callers;
mod client;
mod costly;
mod durability;
mod hints;
mod limits;
mod links;
mod lobby;
mod process;
mod real_time;
mod relay;
mod running;
mod secrets;
mod sharing;
mod surface;
mod terminal;

use client::{Client, PATIENCE, wait_until};
use process::Process;

/// The first seat wins in seven moves.
fn win_at_connect_four(red: &mut Client, yellow: &mut Client) {
    for _ in 0..3 {
        red.play(0);
        yellow.play(1);
    }
    red.play(0);
    yellow.until(Client::has_ended);
}
