//! `turnback check`: a search for faults in a game's rules.

use serde_json::json;
use turnback_core::{Problem, printable};
use turnback_lab::{Checked, Checker};
use turnback_rules::AnyRules;
use turnback_runtime::LogWriter;
use turnback_storage::Disk;

use crate::args::CheckArgs;
use crate::{Console, Failure, bulk};

const MAX_STEPS: usize = 200_000;
const STEPS_IF_OPEN_ENDED: usize = 1000;

pub(crate) fn run(
    rules: &AnyRules,
    args: &CheckArgs,
    console: &mut Console,
) -> Result<(), Failure> {
    let about = rules.about();
    let usual = if about.is_open_ended { STEPS_IF_OPEN_ENDED } else { MAX_STEPS };
    let checker =
        Checker::new(&**rules, &bulk::arm(&args.plan), args.max_steps.unwrap_or(usual), &Disk)?;
    let games = args.games;
    let bar = bulk::bar(games, "{pos}/{len} games");
    let result = bulk::pool(args.threads)?.install(|| checker.run(games, &|| bar.inc(1)));
    bar.finish_and_clear();
    let Checked { found, actions, has_checked_secrets, unused } = result.map_err(Failure::Check)?;

    if let Some(found) = found {
        let mut writer = LogWriter::in_folder(&console.folder, &found.history, checker.bots());
        writer.close(&found.history).map_err(Failure::Check)?;
        let log = writer.path().display();
        let step = found.history.standing().step;
        if args.json {
            let fault = json!({"kind": found.fault, "detail": found.detail, "game": found.game, "step": step, "log": log.to_string()});
            console.print_json(&json!({"game": about.name, "fault": fault}))?;
        }
        let cause = format!(
            "game {} has a fault at step {}: {}",
            found.game, found.steps_at_first, found.detail
        );
        let next = match console.window {
            Some(window) => format!("Open it in the debugger: {window} {log}"),
            None => format!("List them with: replay --actions {log}"),
        };
        let remedy = format!("This log comes to it in {step} steps. {next}");
        return Err(Failure::Check(Problem::new(cause, remedy)));
    }
    if args.json {
        let object = json!({
            "game": about.name, "fault": null, "games": games, "actions": actions,
            "secrets_checked": has_checked_secrets, "unused": unused,
        });
        return Ok(console.print_json(&object)?);
    }
    writeln!(console.output, "{}: no fault in {games} games, of {actions} actions.", about.title)?;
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
