//! Play for a program: an object at the start, and one for each line read.

use serde::{Deserialize, Serialize};
use turnback_ai::About;
use turnback_core::{Errand, Game, Outcome, Rejection, Seat};

use super::read_line;
use super::table::{Moment, Table};
use crate::text_screen::read_json;
use crate::{Console, Failure};

#[derive(Serialize)]
#[serde(bound = "")]
struct Reply<'a, G: Game> {
    step: usize,
    seat: Option<Seat>,
    view: &'a G::View,
    events: &'a [G::Event],
    offered: &'a [G::Move],
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rejected: Option<String>,
}

/// A move that names its seat, for when several humans may move at once.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Seated<M> {
    seat: Seat,
    #[serde(rename = "move")]
    play: M,
}

pub(super) fn play<G: Game>(
    about: &About,
    table: &mut Table<G>,
    console: &mut Console,
) -> Result<(), Failure> {
    let mut rejected = None;
    loop {
        let moment = table.settle();
        let Moment { seat, seen, events } = &moment;
        console.print_json(&Reply::<G> {
            step: seen.position.step,
            seat: *seat,
            view: &seen.view,
            events,
            offered: &seen.offered,
            outcome: seen.position.outcome,
            rejected,
        })?;
        console.output.flush()?;
        if seen.position.crash.is_some() {
            return Ok(());
        }
        let Some(line) = read_line()? else { return Ok(()) };
        rejected = obey(about, table, &moment, &line).err().map(|refusal| refusal.to_string());
    }
}

/// Makes the line's move, if it has one, and then in real time ticks once.
fn obey<G: Game>(
    about: &About,
    table: &mut Table<G>,
    moment: &Moment<G>,
    line: &str,
) -> Result<(), Rejection> {
    if let Some(errand @ (Errand::Undo | Errand::Save(_) | Errand::Restore(_) | Errand::Restart)) =
        Errand::read(line.trim_matches('"'))
    {
        return table.run(&errand, moment, about);
    } else if let Ok(Seated { seat, play }) = serde_json::from_str(line) {
        table.play(moment, Some(seat), play)?;
    } else if !matches!(line, "" | "null") {
        table.play(moment, None, read_json::<G>(line)?)?;
    }
    table.tick(1);
    Ok(())
}
