//! The command line over the faulty game.

use turnback_ai::About;
use turnback_cli::{Entry, TextScreen};
use turnback_tests::{Race, kit};

struct Total;

impl TextScreen<Race> for Total {
    fn show(&self, view: &Race, _: &About) -> String {
        view.total.to_string()
    }
}

fn main() -> std::process::ExitCode {
    turnback_cli::main(&[Entry::new(kit(), Total)])
}
