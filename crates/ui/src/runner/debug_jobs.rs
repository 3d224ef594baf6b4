//! The debugger's work that takes time or touches the disk.

use turnback_core::Problem;
use turnback_runtime::LogWriter;
use turnback_storage::{DataFolder, Disk, save_together, save_whole};

use crate::state::{Comparison, DebugAction, DebugJob, ExportedTest, OpenMatch};
use crate::system::deliver;

pub(super) fn run(
    open: &OpenMatch,
    job: DebugJob,
    folder: &DataFolder,
) -> Result<DebugAction, Problem> {
    let timeline = open.timeline();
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
    Ok(match job {
        DebugJob::Export { step } => {
            let files = timeline.inspect().export(step);
            let paths = save_together(
                &folder.path().join("exports"),
                files.iter().map(|file| (&*file.name, &*file.text)),
            )?;
            DebugAction::Test(paths.first().zip(files.first()).map(|(path, file)| ExportedTest {
                path: path.clone(),
                place: deliver(&paths),
                text: file.text.clone(),
                is_open: false,
                run: None,
            }))
        }
        DebugJob::Run(ExportedTest { path, text, .. }) => {
            save_whole(&path, &text)?;
            DebugAction::Ran(text, open.game.rules.test(&path.to_string_lossy(), &Disk))
        }
        DebugJob::Save { branch } => {
            let alone = only(branch);
            let mut writer = LogWriter::in_folder(folder, &alone, open.players());
            writer.close(&alone)?;
            told(format!("Branch {branch} is saved in {}", deliver(&[writer.path().to_owned()])))
        }
        DebugJob::Compare { branch } => {
            let other = only(branch);
            let parting = timeline.parting(&*other);
            compared(format!("Branch {branch}"), other, parting)
        }
        DebugJob::Rerun(choices) => {
            let (other, parting) =
                timeline.rerun(&*open.game.rules.set_up(&choices, &Disk)?, choices)?;
            compared("The replay".to_owned(), other, parting)
        }
    })
}
