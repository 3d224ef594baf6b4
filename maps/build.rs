//! Lists the samples, so that adding one takes no change to any code.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut files = Vec::new();
    for entry in fs::read_dir(root)? {
        let path = entry?.path();
        if path.is_dir() && !path.ends_with("target") {
            println!("cargo::rerun-if-changed={}", path.display());
            gather(&path, &mut files)?;
        }
    }
    files.sort();
    let mut list = String::new();
    for file in files {
        let parts = file.strip_prefix(root).unwrap_or(&file).iter().map(|it| it.to_string_lossy());
        let name = parts.fold("maps".to_owned(), |name, part| format!("{name}/{part}"));
        writeln!(list, "({name:?}, include_str!({:?})),", file.to_string_lossy()).ok();
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("files.rs"), format!("&[{list}]"))
}

/// Only text is carried.
fn gather(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            gather(&path, files)?;
        } else if fs::read_to_string(&path).is_ok() {
            files.push(path);
        }
    }
    Ok(())
}
