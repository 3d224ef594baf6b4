//! The `turnback-desktop` program.

fn main() -> std::process::ExitCode {
    turnback::window::open(
        &turnback_desktop::games(),
        "turnback-desktop",
        env!("CARGO_PKG_VERSION"),
        std::env::args_os().skip(1).collect(),
    )
}
