//! `turnback-web`: builds a program that is made with Turnback as static files for a browser.

mod compile;
mod site;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use turnback_core::Problem;

/// Build the game in this folder as an app for browsers
#[derive(Parser)]
#[command(version)]
struct Args {
    /// The program to build [default: the one that `cargo run` would run]
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// The folder for the files [default: target/web]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Build sooner, for a larger and slower app
    #[arg(long)]
    quick: bool,
}

fn build(args: &Args) -> Result<(), Problem> {
    let program = compile::Program::find(args.bin.as_deref())?;
    let out = args.out.clone().unwrap_or_else(|| program.target_folder.join("web"));
    site::check_folder(&out)?;
    let bytes = site::write(&program.compile(args.quick)?, &out, args.quick)?;
    println!("{}", out.display());
    eprintln!(
        "A download of {:.1} MB. Put the folder on any web server, or give it to `serve --web`.",
        bytes as f64 / 1e6
    );
    Ok(())
}

fn main() -> ExitCode {
    match build(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("error: {problem}\n{}", problem.remedy());
            ExitCode::from(2)
        }
    }
}
