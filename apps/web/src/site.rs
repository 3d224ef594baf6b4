//! The folder of static files: the page, its scripts, and the program.

use std::io::Read;
use std::num::NonZero;
use std::path::Path;

use flate2::Compression;
use flate2::read::GzEncoder;
use turnback_core::Problem;
use turnback_storage::{entries, exists, io_problem, save_whole};
use wasm_bindgen_cli_support::Bindgen;

/// The program in gzip. The page unpacks it, so it is small on any web server, which by this name
/// leaves it alone.
const PROGRAM: &str = "app.bin";
const PAGE: [(&str, &str); 4] = [
    ("index.html", include_str!("../page/index.html")),
    ("load.js", include_str!("../page/load.js")),
    ("worker.js", include_str!("../page/worker.js")),
    ("icon.svg", include_str!("../page/icon.svg")),
];

/// Nobody's own `index.html` is written over.
pub fn check_folder(folder: &Path) -> Result<(), Problem> {
    if entries(folder).is_empty() || exists(&folder.join(PROGRAM)) {
        return Ok(());
    }
    let problem = Problem::new(
        "there is something else here already",
        "Name a new or an empty folder with --out.",
    );
    Err(problem.in_file(folder.display()))
}

/// Gives how many bytes a browser downloads.
pub fn write(wasm: &Path, folder: &Path, is_quick: bool) -> Result<usize, Problem> {
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(wasm)
        .out_name("app")
        .remove_name_section(true)
        .remove_producers_section(true);
    let mut bound = bindgen.web(true).and_then(Bindgen::generate_output).map_err(|error| {
        let remedy = "Use the `turnback-web` of the same version as the program's `turnback`.";
        Problem::new(format_args!("{error:#}"), remedy).in_file(wasm.display())
    })?;
    let packed = packed(&bound.wasm_mut().emit_wasm(), is_quick);
    let program = packed.map_err(|error| io_problem("cannot be packed", wasm, &error))?;

    let mut files =
        vec![(PROGRAM.to_owned(), &program[..]), ("app.js".to_owned(), bound.js().as_bytes())];
    files.extend(PAGE.map(|(name, text)| (name.to_owned(), text.as_bytes())));
    let modules = bound.local_modules().iter();
    files.extend(modules.map(|(path, text)| (format!("snippets/{path}"), text.as_bytes())));
    for (owner, snippets) in bound.snippets() {
        let name = |number| format!("snippets/{owner}/inline{number}.js");
        files.extend(
            snippets.iter().enumerate().map(|(number, text)| (name(number), text.as_bytes())),
        );
    }
    files.iter().try_for_each(|(name, bytes)| save_whole(&folder.join(name), bytes))?;
    Ok(files.iter().map(|(_, bytes)| bytes.len()).sum())
}

/// Zopfli takes far longer than the usual packer, and saves a few percent more.
fn packed(bytes: &[u8], is_quick: bool) -> std::io::Result<Vec<u8>> {
    let mut gzip = Vec::new();
    if is_quick {
        GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut gzip)?;
    } else {
        let options =
            zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
        zopfli::compress(options, zopfli::Format::Gzip, bytes, &mut gzip)?;
    }
    Ok(gzip)
}
