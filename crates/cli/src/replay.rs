//! `turnback replay`: checks a log against the rules, and shows a moment of it.

use serde::Serialize;
use turnback_core::{Game, GameState, Outcome, Problem, Seat, Viewer, catch_panic, printable};
use turnback_log::Log;

use crate::args::ReplayArgs;
use crate::entry::Listed;
use crate::failure::{crashed, warn};
use crate::{Console, Failure};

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
    let replayed = log.replay::<G>()?;
    replayed.warning.iter().for_each(warn);
    let (line, seats) = (replayed.timeline.line(), replayed.players.len());
    let (step, last_step) = (args.at.unwrap_or(line.tip().step()), line.tip().step());
    let refuse = |cause, last| {
        Problem::new(cause, format!("Give one from 0 to {last}.")).in_file(args.log.display())
    };
    if step > last_step {
        return Err(refuse(format!("the match has no step {step}"), last_step).into());
    }
    let viewer = match args.seat.map(Seat) {
        Some(seat) if seat.index() >= seats => {
            return Err(refuse(format!("the match has no {seat}"), seats - 1).into());
        }
        Some(seat) => Viewer::Seat(seat),
        None => Viewer::AllSeeing,
    };

    let look = || {
        let state = line.state_at(step);
        (state.view(viewer), state)
    };
    let (view, state) = catch_panic(look)
        .map_err(|message| crashed(step, &format!("showing it panicked: {message}"), &args.log))?;
    let (about, outcome) = (game.kit.about(), state.outcome());
    if args.json {
        let (state, view) =
            if args.seat.is_some() { (None, Some(view)) } else { (Some(&state), None) };
        console.print_json(&Moment { step, outcome, state, view })?;
    } else {
        let seated =
            replayed.players.iter().zip(0..).map(|(name, seat)| {
                format!("{} ({})", about.seat_name(Seat(seat)), printable(name))
            });
        let verdict =
            outcome.map_or("The match is not over".to_owned(), |it| game.kit.verdict(&view, it));
        writeln!(console.output, "{}: {}", about.title, seated.collect::<Vec<_>>().join(", "))?;
        writeln!(console.output, "\n{}\n", game.screen.show(&view, about))?;
        writeln!(console.output, "Step {step} of {last_step}. {verdict}.")?;
    }
    match line.crash().filter(|_| step == last_step) {
        Some(crash) => Err(crashed(step, &crash.message, &args.log)),
        None => Ok(()),
    }
}
