//! The debugger's work that takes time or touches the disk.

use turnback_core::Problem;
use turnback_log::{DataFolder, save_together};

use crate::state::{Comparison, DebugAction, Errand, OpenMatch};

pub(super) fn run(
    open: &OpenMatch,
    errand: Errand,
    folder: &DataFolder,
) -> Result<DebugAction, Problem> {
    let (rules, timeline) = (&open.game.rules, &open.timeline);
    let only =
        |branch| timeline.only(branch).expect("a branch that was listed is never taken away");
    let compared = |title, other, parting| {
        DebugAction::Compared(Comparison {
            branch: timeline.position().branch,
            title,
            other,
            parting,
        })
    };
    let told = |news| DebugAction::Tell(Some(Ok(news)));
    Ok(match errand {
        Errand::Export { step } => {
            let files = rules.inspect(timeline).export(step);
            let paths = save_together(
                &folder.path().join("exports"),
                files.iter().map(|file| (&*file.name, &*file.text)),
            )?;
            let paths: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
            told(format!("The test is in {}", paths.join(", with ")))
        }
        Errand::Save { branch } => {
            let path = rules.save(&only(branch), &open.players, folder)?;
            told(format!("Branch {branch} is saved in {}", path.display()))
        }
        Errand::Compare { branch } => {
            let other = only(branch);
            let parting = rules.parting(timeline, &other);
            compared(format!("Branch {branch}"), other, parting)
        }
        Errand::Rerun(choices) => {
            let (other, parting) = rules.rerun(timeline, &choices)?;
            compared("The replay".to_owned(), other, parting)
        }
    })
}
