//! Saves files so that nothing that was there is lost.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use turnback_core::Problem;

use crate::io_problem;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Puts new contents in a file's place all at once, so that a failure leaves the old one whole. What is
/// no ordinary file, such as a pipe or `/dev/stdout`, is written straight through.
pub fn save_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    match save(path, contents.as_ref()) {
        // Its reader has had enough, as `head` has.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        saved => saved.map_err(|error| io_problem("cannot be written", path, &error)),
    }
}

fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let names: Vec<_> =
        std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).collect();
    let descriptor = names.iter().find_map(|name| descriptor(name));
    match descriptor {
        // Opened anew, a file behind these would have two places to write at.
        Some("1") => return io::stdout().write_all(bytes),
        Some("2") => return io::stderr().write_all(bytes),
        _ => {}
    }
    let target = &names[names.len() - 1];
    match File::options().append(true).open(path) {
        Ok(mut stream) if descriptor.is_some() || !stream.metadata()?.is_file() => {
            stream.write_all(bytes)
        }
        Ok(old) => replace(target, bytes, Some(old.metadata()?.permissions())),
        Err(error) if error.kind() == ErrorKind::NotFound => replace(target, bytes, None),
        Err(error) => Err(error),
    }
}

/// The number of the open file that a path such as `/dev/fd/3` stands for.
fn descriptor(path: &Path) -> Option<&str> {
    let folder = path.parent()?.canonicalize().ok()?;
    path.file_name()?.to_str().filter(|_| fs::canonicalize("/dev/fd").is_ok_and(|it| it == folder))
}

fn replace(path: &Path, bytes: &[u8], mode: Option<fs::Permissions>) -> io::Result<()> {
    let unfinished = path.with_added_extension("unfinished");
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::create(&unfinished)?;
        mode.map_or(Ok(()), |mode| file.set_permissions(mode))?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&unfinished, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&unfinished)))
}

/// Fills a folder that is new or empty with files, each given by its path within that.
pub fn save_new_folder(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<(), Problem> {
    if fs::read_dir(folder).map_or(folder.exists(), |mut entries| entries.next().is_some()) {
        let problem =
            Problem::new("there is something here already", "Name a new folder, or an empty one.");
        return Err(problem.in_file(folder.display()));
    }
    files.iter().try_for_each(|(name, bytes)| save_whole(&folder.join(name), bytes))
}

/// Writes files that belong together into a folder, and gives their paths. It replaces no file. If
/// a name is taken by another text, a lone file gets a number, and several go into a new folder
/// inside that one, as they may name each other.
pub fn save_together<'a>(
    folder: &Path,
    files: impl Iterator<Item = (&'a str, &'a str)> + Clone,
) -> Result<Vec<PathBuf>, Problem> {
    let is_alone = files.clone().count() == 1;
    let place = |name: &str, number: u32| match name.rsplit_once('.') {
        _ if number == 1 => folder.join(name),
        Some((stem, extension)) if is_alone => folder.join(format!("{stem}_{number}.{extension}")),
        _ => folder.join(number.to_string()).join(name),
    };
    let is_free = |&number: &u32| {
        files.clone().all(|(name, text)| {
            fs::read(place(name, number)).map_or(true, |it| it == text.as_bytes())
        })
    };
    let number = (1..u32::MAX).find(is_free).unwrap_or_default();
    let write = |(name, text)| {
        let path = place(name, number);
        let written =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text));
        written.map_err(|error| io_problem("cannot be written", &path, &error))?;
        Ok(path)
    };
    files.map(write).collect()
}
