//! How a game comes by the files that its options name.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::Problem;

/// Reads the files that options name. The caller supplies it, since games do no I/O.
pub trait Files {
    /// The text of a file, with any byte order mark removed.
    fn read(&self, path: &str) -> Result<String, Problem>;

    /// A file that is no text, such as a workbook.
    fn read_bytes(&self, path: &str) -> Result<Vec<u8>, Problem> {
        self.read(path).map(String::into_bytes)
    }

    /// The names of the files and folders in a folder, in order. There are none if it cannot be read.
    fn list(&self, _folder: &str) -> Vec<String> {
        Vec::new()
    }
}

impl<F: Fn(&str) -> Result<String, Problem>> Files for F {
    fn read(&self, path: &str) -> Result<String, Problem> {
        self(path)
    }
}

/// A file as a setup keeps it, so that a log needs no other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TextFile {
    /// Its path, or the name of one that is built in.
    pub name: String,
    /// What it holds.
    pub text: String,
}

impl TextFile {
    /// The one at a path.
    pub fn read(name: &str, files: &dyn Files) -> Result<Self, Problem> {
        Ok(Self { name: name.to_owned(), text: files.read(name)? })
    }

    /// Its name without its folder or its ending.
    pub fn stem(&self) -> &str {
        Path::new(&self.name).file_stem().and_then(|it| it.to_str()).unwrap_or_default()
    }
}

/// What [`Files::list`] gives for a folder, if these are all the files that there are.
pub fn names_in<'a>(folder: &str, paths: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let folder = folder.trim_end_matches(['/', '\\']);
    let within = paths.into_iter().filter_map(|path| path.strip_prefix(folder)?.strip_prefix('/'));
    let names: BTreeSet<_> = within.filter_map(|rest| rest.split('/').next()).collect();
    names.into_iter().map(str::to_owned).collect()
}

/// The paths that were asked for, whether or not they could be read.
#[derive(Debug, Default)]
pub struct Asked {
    /// As text.
    pub texts: BTreeSet<String>,
    /// As bytes.
    pub binaries: BTreeSet<String>,
    /// For their listings.
    pub folders: BTreeSet<String>,
}

impl Asked {
    /// What some work gives, and which files it asks for.
    pub fn during<T>(files: &dyn Files, work: impl FnOnce(&dyn Files) -> T) -> (T, Self) {
        let noting = Noting { files, asked: RefCell::default() };
        (work(&noting), noting.asked.into_inner())
    }
}

struct Noting<'a> {
    files: &'a dyn Files,
    asked: RefCell<Asked>,
}

impl Files for Noting<'_> {
    fn read(&self, path: &str) -> Result<String, Problem> {
        self.asked.borrow_mut().texts.insert(path.to_owned());
        self.files.read(path)
    }

    fn read_bytes(&self, path: &str) -> Result<Vec<u8>, Problem> {
        self.asked.borrow_mut().binaries.insert(path.to_owned());
        self.files.read_bytes(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.asked.borrow_mut().folders.insert(folder.to_owned());
        self.files.list(folder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_lists_its_own_files_and_folders_once() {
        let paths = ["a/z.txt", "a/b/1.txt", "a/b/2.txt", "ab/3.txt"];
        assert_eq!(names_in("a/", paths), ["b", "z.txt"]);
        assert!(names_in("a/z.txt", paths).is_empty());
    }
}
