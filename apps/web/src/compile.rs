//! Has cargo compile a program to WebAssembly.

use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::MetadataCommand;
use turnback_core::{Problem, choose};

const TARGET: &str = "wasm32-unknown-unknown";
/// As much as a desktop's main thread has. The usual is an eighth of that.
const STACK: &str = "link-arg=-zstack-size=8388608";
/// A profile of our own, so that a workspace needs none. It does not inherit from `release`, which may
/// be tuned for a desktop crate by crate.
const PROFILE: [&str; 4] =
    ["inherits='dev'", "debug=false", "debug-assertions=false", "overflow-checks=false"];
const SMALL: [&str; 4] = ["opt-level='z'", "lto=true", "codegen-units=1", "incremental=false"];

pub struct Program {
    package: String,
    bin: String,
    pub target_folder: PathBuf,
}

impl Program {
    /// The program with a name in the workspace that we are in, or else its usual one.
    pub fn find(name: Option<&str>) -> Result<Self, Problem> {
        let workspace = MetadataCommand::new().no_deps().exec().map_err(|error| {
            Problem::new(
                error.to_string().trim(),
                "Run this in the folder of a game, with Rust installed.",
            )
        })?;
        let packages = if name.is_some() {
            workspace.workspace_packages()
        } else {
            workspace.workspace_default_packages()
        };
        let mut programs = Vec::new();
        let mut usual = Vec::new();
        for package in packages {
            for bin in package.targets.iter().filter(|it| it.is_bin()) {
                programs.push((package.name.to_string(), bin.name.clone()));
            }
            usual.extend(package.default_run.clone());
        }
        let name = match (name, &usual[..], &programs[..]) {
            (Some(name), ..) => name,
            (_, [only], _) | (_, _, [(_, only)]) => only,
            _ => {
                return Err(Problem::new(
                    "there is not just one program here",
                    "Name one with --bin.",
                ));
            }
        };
        let (package, bin) = choose("program", name, &programs, |(_, bin)| bin)?.clone();
        Ok(Self { package, bin, target_folder: workspace.target_directory.into() })
    }

    /// Gives the path of the `.wasm` file.
    pub fn compile(&self, is_quick: bool) -> Result<PathBuf, Problem> {
        check_target()?;
        let (profile, tuning) =
            if is_quick { ("wasm-quick", &[][..]) } else { ("wasm", &SMALL[..]) };
        let mut cargo = Command::new("cargo");
        cargo.args(["rustc", "--package", &self.package, "--bin", &self.bin]);
        cargo.args(["--target", TARGET, "--profile", profile]);
        for setting in PROFILE.iter().chain(tuning) {
            cargo.args(["--config", &format!("profile.{profile}.{setting}")]);
        }
        if !cargo.args(["--", "-C", STACK]).status().is_ok_and(|it| it.success()) {
            let remedy = "See why above. It needs the feature `window` of `turnback`, and no crate that needs an operating system.";
            return Err(Problem::new(
                format_args!("{} does not compile for a browser", self.bin),
                remedy,
            ));
        }
        Ok(self.target_folder.join(TARGET).join(profile).join(format!("{}.wasm", self.bin)))
    }
}

fn check_target() -> Result<(), Problem> {
    let asked =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    if asked.is_ok_and(|it| Path::new(String::from_utf8_lossy(&it.stdout).trim()).is_dir()) {
        return Ok(());
    }
    let remedy = format_args!("Add it with `rustup target add {TARGET}`.");
    Err(Problem::new("this Rust has no standard library for WebAssembly", remedy))
}
