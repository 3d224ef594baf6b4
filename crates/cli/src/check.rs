//! `turnback check`: a search for faults in a game's rules.

use serde_json::json;
use turnback_ai::Kit;
use turnback_core::{Game, Problem, printable};
use turnback_lab::{Checked, Checker};
use turnback_log::Disk;

use crate::args::CheckArgs;
use crate::{Console, Failure, sim};

const MAX_STEPS: usize = 200_000;
const STEPS_IF_OPEN_ENDED: usize = 1000;

pub(crate) fn run<G: Game>(
    kit: &Kit<G>,
    args: &CheckArgs,
    console: &mut Console,
) -> Result<(), Failure> {
    let usual = if kit.about().is_open_ended { STEPS_IF_OPEN_ENDED } else { MAX_STEPS };
    let checker = Checker::new(kit, &sim::arm(&args.plan), args.max_steps.unwrap_or(usual), &Disk)?;
    let (bar, games) = (sim::bar(args.games), args.games);
    let result = sim::pool(args.threads)?.install(|| checker.run(games, || bar.inc(1)));
    bar.finish_and_clear();
    let Checked { finding, actions, has_checked_secrets, unused, .. } =
        result.map_err(Failure::Check)?;

    if let Some(found) = finding {
        let mut writer = console.folder.new_log(G::NAME, checker.bots());
        writer.close(&found.timeline).map_err(Failure::Check)?;
        let (log, step) = (writer.path().display(), found.timeline.state().step());
        if args.json {
            let fault = json!({"kind": found.fault, "detail": found.detail, "game": found.game, "step": step, "log": log.to_string()});
            console.print_json(&json!({"game": G::NAME, "fault": fault}))?;
        }
        let cause = format!(
            "game {} has a fault at step {}: {}",
            found.game, found.steps_at_first, found.detail
        );
        let remedy = format!(
            "This log comes to it in {step} steps. Open it in the debugger: {} {log}",
            console.window
        );
        return Err(Failure::Check(Problem::new(cause, remedy)));
    }
    if args.json {
        let object = json!({
            "game": G::NAME, "fault": null, "games": games, "actions": actions,
            "secrets_checked": has_checked_secrets, "unused": unused,
        });
        return Ok(console.print_json(&object)?);
    }
    writeln!(
        console.output,
        "{}: no fault in {games} games, of {actions} actions.",
        kit.about().title
    )?;
    if !has_checked_secrets {
        writeln!(
            console.output,
            "Views were not checked for secrets, as this game imagines no worlds."
        )?;
    }
    if !unused.is_empty() {
        writeln!(console.output, "Never came up: {}.", printable(&unused.join("; ")))?;
    }
    Ok(())
}
