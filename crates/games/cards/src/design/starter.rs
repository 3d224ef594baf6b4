//! The files that a new game begins with.

use turnback_core::{Files, Problem};

use crate::folder::{RULES_FILE, find_folder};

/// Almost nothing. Its rules read no column, so they suit any sheet.
const STARTER: [(&str, &str); 2] = [
    (RULES_FILE, include_str!("../../starter/game.rules")),
    ("cards.csv", include_str!("../../starter/cards.csv")),
];
const SUBFOLDERS: [&str; 4] = ["art", "bots", "decks", "tests"];

/// Each file's path within the folder, and what it holds. They are a copy of a shipped game or of
/// a folder, or else a tiny game.
pub fn new_game(like: Option<&str>, files: &dyn Files) -> Result<Vec<(String, Vec<u8>)>, Problem> {
    let Some(like) = like else {
        return Ok(STARTER.map(|(name, text)| (name.to_owned(), text.into())).into());
    };
    let folder = find_folder(like, files)?;
    let within = |name: String| {
        if !SUBFOLDERS.contains(&&*name.to_lowercase()) {
            return vec![name];
        }
        let names = files.list(&format!("{folder}/{name}"));
        names.iter().map(|file| format!("{name}/{file}")).collect()
    };
    let is_a_file = |path: &String| {
        let name = path.rsplit('/').next().unwrap_or(path);
        name.contains('.') && !name.starts_with(['.', '~'])
    };
    let paths = files.list(&folder).into_iter().flat_map(within).filter(is_a_file);
    paths.map(|path| Ok((path.clone(), files.read_bytes(&format!("{folder}/{path}"))?))).collect()
}

/// Rules whose game has another name.
pub fn with_title(rules: &str, title: &str) -> String {
    let title = title.replace(['"', '“', '”', '„'], "'");
    let retitled = |line: &str| match line.strip_prefix("game \"").and_then(|it| it.split_once('"'))
    {
        Some((_, rest)) => format!("game \"{title}\"{rest}"),
        None => line.to_owned(),
    };
    rules.split_inclusive('\n').map(retitled).collect()
}
