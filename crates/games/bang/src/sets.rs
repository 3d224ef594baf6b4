//! Where the text of a set comes from: the program itself, or a file.

use std::path::Path;

use turnback_core::{Files, Problem, TextFile, folded};

pub(crate) const CLASSIC: &str = "classic";

/// The sets that need no file, and their texts.
pub(crate) const NAMES: [&str; 5] = [CLASSIC, "dodge-city", "high-noon", "fistful", "valley"];
const TEXTS: [&str; NAMES.len()] = [
    include_str!("../sets/classic.ron"),
    include_str!("../sets/dodge-city.ron"),
    include_str!("../sets/high-noon.ron"),
    include_str!("../sets/fistful.ron"),
    include_str!("../sets/valley.ron"),
];

pub(crate) fn built_in() -> impl Iterator<Item = TextFile> {
    // A checkout may have changed the line endings, which must not change a log.
    let file = |(name, text): (&str, &str)| TextFile {
        name: name.to_owned(),
        text: text.replace('\r', ""),
    };
    NAMES.into_iter().zip(TEXTS).map(file)
}

/// A set that is built in, or else a file in or relative to a folder.
pub(crate) fn find(name: &str, folder: &Path, files: &dyn Files) -> Result<TextFile, Problem> {
    if let Some(set) = built_in().find(|set| folded(&set.name) == folded(name)) {
        return Ok(set);
    }
    TextFile::read(&folder.join(name).to_string_lossy(), files).map_err(|unreadable| {
        if name.contains(['.', '/', '\\']) {
            return unreadable;
        }
        let unknown = Problem::unknown("set", name, NAMES);
        let remedy = format!("{} A file needs its ending: `{name}.ron`.", unknown.remedy());
        Problem::new(unknown.cause(), remedy)
    })
}
