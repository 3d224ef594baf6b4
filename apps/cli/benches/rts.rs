//! RTS turns a second on a 32x32 map: through the real host over loopback, and in one process.

use std::error::Error;
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::time::Instant;

use turnback_ai::Lockstep;
use turnback_core::Setup;
use turnback_rts::RtsSetup;
use turnback_storage::Disk;

type Outcome<T> = Result<T, Box<dyn Error>>;

const LOOPBACK_MILLIS: u32 = 3_600_000;
const GAMES: u64 = 100;

/// Gives the turns a second that it saw, from the first message to the last.
fn pass(listener: &TcpListener) -> io::Result<f64> {
    let mut stream = listener.accept()?.0;
    stream.set_nodelay(true)?;
    let (began, mut turns) = (Instant::now(), 0);
    for line in BufReader::new(stream.try_clone()?).lines() {
        if line?.contains("results") {
            break;
        }
        stream.write_all(b"{\"commands\":[]}\n")?;
        turns += 1;
    }
    Ok(f64::from(turns) / began.elapsed().as_secs_f64())
}

fn loopback() -> Outcome<f64> {
    let (bots, folder) = (
        [TcpListener::bind("127.0.0.1:0")?, TcpListener::bind("127.0.0.1:0")?],
        tempfile::tempdir()?,
    );
    let [first, second] = [bots[0].local_addr()?.port(), bots[1].local_addr()?.port()];
    let flags = format!(
        "rts-host -f -nu -t {LOOPBACK_MILLIS} -p1 127.0.0.1 -p1p {first} -p2 127.0.0.1 -p2p {second}"
    );
    let mut host = Command::new(env!("CARGO_BIN_EXE_turnback"));
    let mut host = host
        .args(flags.split(' '))
        .env("TURNBACK_DATA_DIR", folder.path())
        .stdout(Stdio::null())
        .spawn()?;
    let rate = std::thread::scope(|scope| {
        scope.spawn(|| pass(&bots[0]));
        pass(&bots[1])
    });
    host.wait()?;
    Ok(rate?)
}

/// Turns a second, and the mean number of living units. Making the maps is included.
fn commanders(choices: &[(&str, &str)]) -> Outcome<(f64, f64)> {
    let (kit, setup) = (turnback_rts::kit(), RtsSetup::from_choices(choices, &Disk)?);
    let (began, mut turns, mut counts) = (Instant::now(), 0, Vec::new());
    for seed in 0..GAMES {
        let mut game = Lockstep::start(&kit, &setup, seed, &["commander"; 2]);
        while game.state().outcome().is_none() {
            let view =
                game.play_until(game.state().step() + 100)?.view(turnback_core::Viewer::AllSeeing);
            counts.push(view.units.iter().filter(|unit| unit.is_alive()).count());
        }
        turns += game.state().ticks().0;
    }
    Ok((
        f64::from(turns) / began.elapsed().as_secs_f64(),
        counts.iter().sum::<usize>() as f64 / counts.len() as f64,
    ))
}

fn main() -> Outcome<()> {
    println!("two bots that pass, over loopback: {:.0} turns a second", loopback()?);
    for choices in [&[][..], &[("seconds", "20")], &[("seconds", "20"), ("workers", "70")]] {
        let (rate, units) = commanders(choices)?;
        println!(
            "two commanders, {choices:?}: {rate:.0} turns a second, {:.1} µs a turn, {units:.0} units",
            1e6 / rate
        );
    }
    Ok(())
}
