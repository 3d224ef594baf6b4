//! `turnback cards`: what a designer of card games needs beyond playing them.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use turnback_cards::{RULES_FILE, find_folder};
use turnback_cli::Failure;
use turnback_core::{Files, Problem, printable};
use turnback_storage::{Disk, io_problem};

pub const ABOUT: &str = "Make a card game of your own";

/// The least that can be played: each player turns up a card of their choice, and the highest wins.
const STARTER: [(&str, &str); 2] = [
    (RULES_FILE, include_str!("../starter/game.rules")),
    ("cards.csv", include_str!("../starter/cards.csv")),
];
/// A game's folder, and those in it.
const MAX_FOLDER_DEPTH: usize = 3;

#[derive(Parser)]
#[command(name = "turnback cards", bin_name = "turnback cards", about = ABOUT)]
struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start a game's folder
    New {
        /// A folder that is new or empty
        #[arg(value_name = "DIR")]
        folder: String,
        /// A shipped game or a folder to copy [default: a tiny game]
        #[arg(long, value_name = "GAME")]
        like: Option<String>,
    },
}

pub fn run(args: Vec<OsString>) -> Result<ExitCode, Failure> {
    let Command::New { folder, like } =
        Args::parse_from([OsString::new()].into_iter().chain(args)).command;
    let path = Path::new(&folder);
    if fs::read_dir(path).map_or(path.exists(), |mut entries| entries.next().is_some()) {
        let problem =
            Problem::new("there is something here already", "Name a new folder, or an empty one.");
        return Err(problem.in_file(&folder).into());
    }
    let files = match like {
        Some(like) => files_under(&find_folder(&like, &Disk)?, "", MAX_FOLDER_DEPTH)?,
        None => STARTER.map(|(name, text)| (name.to_owned(), text.into())).into(),
    };
    for (name, bytes) in files {
        let file = path.join(name);
        let folder = file.parent().map_or(Ok(()), fs::create_dir_all);
        folder
            .and_then(|()| fs::write(&file, bytes))
            .map_err(|it| io_problem("cannot be written", &file, &it))?;
    }
    let folder = printable(&folder);
    writeln!(
        io::stdout(),
        "Made {folder}. Change its {RULES_FILE} and its cards, and try it with:\n\n  turnback play {folder}"
    )?;
    Ok(ExitCode::SUCCESS)
}

/// Each file's path from the game's folder, and what it holds. Hidden ones are left out.
fn files_under(game: &str, within: &str, depth: usize) -> Result<Vec<(String, Vec<u8>)>, Problem> {
    let mut files = Vec::new();
    for name in Disk.list(&format!("{game}/{within}")).into_iter().filter(|it| !it.starts_with('.'))
    {
        let name = format!("{within}{name}");
        let path = format!("{game}/{name}");
        if Disk.list(&path).is_empty() && !Path::new(&path).is_dir() {
            files.push((name, Disk.read_bytes(&path)?));
        } else if depth > 1 {
            files.extend(files_under(game, &format!("{name}/"), depth - 1)?);
        }
    }
    Ok(files)
}
