//! `turnback replay`: checks a log against the rules, and shows a moment of it or reports on it.

mod reports;

use std::path::Path;

use serde::Serialize;
use turnback_core::{
    Game, GameState, Outcome, Problem, Seat, Setup, Timeline, Viewer, catch_panic, printable,
};
use turnback_inspect::{Inspector, parting, rerun};
use turnback_log::{Disk, Log, Replayed};

use crate::args::ReplayArgs;
use crate::entry::Listed;
use crate::failure::{crashed, warn};
use crate::{Console, Failure, Progress};

#[derive(Serialize)]
#[serde(bound = "")]
struct Moment<'a, G: Game> {
    step: usize,
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<&'a GameState<G>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<G::View>,
}

pub(crate) fn run<G: Game>(
    game: &Listed<G>,
    log: &Log,
    args: &ReplayArgs,
    console: &mut Console,
) -> Result<(), Failure> {
    let Replayed { mut timeline, players, .. } = read::<G>(log)?;
    if let Some(branch) = args.branch {
        let last = timeline.branches().len() - 1;
        timeline = timeline
            .only(branch)
            .ok_or_else(|| lacks(&args.log, &format!("branch {branch}"), last))?;
    }
    let last_step = timeline.line().tip().step();
    let step = args.at.unwrap_or(last_step);
    if step > last_step {
        return Err(lacks(&args.log, &format!("step {step}"), last_step).into());
    }
    if let Some(seat) = args.seat.filter(|&seat| usize::from(seat) >= players.len()) {
        return Err(lacks(&args.log, &Seat(seat).to_string(), players.len() - 1).into());
    }
    catch_panic(|| report(game, &timeline, &players, step, args, console)).map_err(
        |message| crashed(step, &format!("showing it panicked: {message}"), &args.log),
    )??;
    match timeline.line().crash().filter(|_| step == last_step) {
        Some(crash) => Err(crashed(step, &crash.message, &args.log)),
        None => Ok(()),
    }
}

fn read<G: Game>(log: &Log) -> Result<Replayed<G>, Failure> {
    let progress = Progress::new();
    let replayed = log.replay_telling::<G>(|percent| progress.tell(percent))?;
    drop(progress);
    replayed.warning.iter().for_each(warn);
    Ok(replayed)
}

fn lacks(log: &Path, what: &str, last: usize) -> Problem {
    Problem::new(
        format_args!("the match has no {what}"),
        format_args!("Give one from 0 to {last}."),
    )
    .in_file(log.display())
}

fn report<G: Game>(
    game: &Listed<G>,
    timeline: &Timeline<G>,
    players: &[String],
    step: usize,
    args: &ReplayArgs,
    console: &mut Console,
) -> Result<(), Failure> {
    let inspect = |timeline: &Timeline<G>| Inspector::new(game.kit.clone(), timeline.clone());
    let (other, parting) = if let Some(path) = &args.against {
        let other = read::<G>(&Log::open(path)?)?.timeline;
        let parting = parting(&game.kit, timeline, &other);
        (other, parting)
    } else if !args.choices.is_empty() {
        let setup = G::Setup::from_choices(&[timeline.choices(), &args.choices].concat(), &Disk)?;
        rerun(&game.kit, timeline, setup)?
    } else if args.actions {
        return reports::actions(&inspect(timeline), args, console);
    } else if args.changes {
        return reports::changes(&inspect(timeline), step, args.json, console);
    } else if let Some(folder) = &args.export_test {
        return reports::export(&inspect(timeline), step, folder, console);
    } else {
        return show(game, timeline, players, step, args, console);
    };
    reports::comparison([&inspect(timeline), &inspect(&other)], parting, args, console)
}

fn show<G: Game>(
    game: &Listed<G>,
    timeline: &Timeline<G>,
    players: &[String],
    step: usize,
    args: &ReplayArgs,
    console: &mut Console,
) -> Result<(), Failure> {
    let (about, state) = (game.kit.about(), timeline.line().state_at(step));
    let (view, outcome) = (
        state.view(args.seat.map_or(Viewer::AllSeeing, |it| Viewer::Seat(Seat(it)))),
        state.outcome(),
    );
    if args.json {
        let (state, view) =
            if args.seat.is_some() { (None, Some(view)) } else { (Some(&state), None) };
        return Ok(console.print_json(&Moment { step, outcome, state, view })?);
    }
    let seated = players
        .iter()
        .zip(0..)
        .map(|(name, seat)| format!("{} ({})", about.seat_name(Seat(seat)), printable(name)));
    let verdict =
        outcome.map_or("The match is not over".to_owned(), |it| game.kit.verdict(&view, it));
    writeln!(console.output, "{}: {}", about.title, seated.collect::<Vec<_>>().join(", "))?;
    writeln!(console.output, "\n{}\n", game.screen.show(&view, about))?;
    writeln!(console.output, "Step {step} of {}. {verdict}.", timeline.line().tip().step())?;
    if let count @ 2.. = timeline.branches().len() {
        writeln!(
            console.output,
            "This is branch {} of the {count} that --branch can show, from 0.",
            timeline.line().branch()
        )?;
    }
    for mark in timeline.bookmarks() {
        writeln!(
            console.output,
            "Bookmark at step {} of branch {}: {}",
            mark.step,
            mark.branch,
            mark.note.unwrap_or_default()
        )?;
    }
    Ok(())
}
