//! The `turnback-desktop` program.

fn main() -> std::process::ExitCode {
    turnback_log::Disk::carry(turnback_maps::FILES);
    turnback::window::open(
        &turnback_desktop::games(),
        "turnback-desktop",
        std::env::args_os().skip(1).collect(),
    )
}
