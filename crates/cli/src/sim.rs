//! `turnback sim`: bots play many games. Results go to standard output, and timings do not.

use std::io;
use std::time::Instant;

use indicatif::ProgressBar;
use serde::Serialize;
use turnback_ai::{Kit, Player};
use turnback_core::{Game, Problem, Seat, Setup};
use turnback_lab::{Report, Sim};
use turnback_log::Disk;

use crate::args::SimArgs;
use crate::failure::{crashed, note};
use crate::{Console, Failure};

#[derive(Serialize)]
struct Results<'a> {
    game: &'static str,
    seed: u64,
    bots: &'a [Player],
    #[serde(flatten)]
    report: &'a Report,
}

pub(crate) fn run<G: Game>(
    kit: &Kit<G>,
    args: &SimArgs,
    console: &mut Console,
) -> Result<(), Failure> {
    let plan = args.plan.plan();
    let setup = G::Setup::from_choices(&plan.choices, &Disk)?;
    setup.warning().iter().for_each(crate::failure::warn);
    let bots = if plan.players.is_empty() {
        kit.cast(&setup, &["random"])
    } else {
        kit.cast(&setup, &plan.players)
    }?;
    if bots.contains(&Player::Human) {
        let remedy = "Name a bot for every seat, or use `turnback play`.";
        return Err(Problem::new("a simulation has no seat for a human", remedy).into());
    }
    let seed = plan.seed.unwrap_or_default();
    let sim = Sim {
        kit,
        setup,
        choices: plan.choices,
        bots,
        seed,
        max_steps: args.max_steps,
        logs: args.logs.clone(),
    };

    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or_default()).build();
    let pool = pool.map_err(|error| Problem::new(error, "Ask for fewer threads."))?;
    let (bar, started) = (ProgressBar::new(args.games), Instant::now());
    let report = pool.install(|| sim.run(args.games, |done| bar.inc(done)));
    bar.finish_and_clear();
    let (report, seconds) = (report?, started.elapsed().as_secs_f64());

    if args.json {
        console.print_json(&Results { game: G::NAME, seed, bots: &sim.bots, report: &report })?;
    } else {
        print_table(&sim, &report, console)?;
    }
    let (rate, threads) = (report.actions as f64 / seconds, pool.current_num_threads());
    note(format_args!("{seconds:.2} s, {rate:.0} actions a second, threads: {threads}"));

    let Some(failure) = report.first_failure else { return Ok(()) };
    let history = sim.history(failure.game).map_err(Failure::Check)?;
    let mut writer = console.folder.new_log(G::NAME, &sim.bots);
    writer.close(&history).map_err(Failure::Check)?;
    let message = format!("in game {}, {}", failure.game, failure.message);
    Err(crashed(history.state().step(), &message, writer.path()))
}

fn print_table<G: Game>(sim: &Sim<G>, report: &Report, console: &mut Console) -> io::Result<()> {
    let about = sim.kit.about();
    let Report { games, actions, .. } = report;
    writeln!(
        console.output,
        "{}, seed {}. Games: {games}. Actions: {actions}.\n",
        about.title, sim.seed
    )?;

    let seats = sim.bots.iter().zip(&report.wins).zip(0..);
    let wins = seats.map(|((bot, &wins), seat)| {
        (format!("{} ({bot}) wins", about.seat_name(Seat(seat))), wins)
    });
    let trouble =
        [("Unfinished", games - report.finished - report.failed), ("Failed", report.failed)];
    let others = [("Draws", report.draws)]
        .into_iter()
        .chain(trouble.into_iter().filter(|(_, count)| *count > 0));
    for (label, count) in wins.chain(others.map(|(label, count)| (label.to_owned(), count))) {
        let percent = 100.0 * count as f64 / *games as f64;
        writeln!(console.output, "{label:<28}{count:>10}{percent:>7.1}%")?;
    }
    Ok(())
}
