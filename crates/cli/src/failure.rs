//! How a command fails: what it prints, and the status that it exits with.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use miette::{MietteHandlerOpts, ReportHandler};
use turnback_core::Problem;
use turnback_log::ReadError;

/// The status by which shells know a Ctrl-C.
pub(crate) const INTERRUPTED: u8 = 130;

/// Why a command did not succeed.
#[derive(Debug)]
#[non_exhaustive]
pub enum Failure {
    /// A scenario failed, a replay diverged or a game crashed. The status is 1.
    Check(Problem),
    /// The arguments or a file are bad. The status is 2.
    Input(Problem),
    /// Ctrl-C cut it short, and what had been done has been reported. The status is 130.
    Interrupted,
    /// Whoever was reading a match has stopped, as `head` does. That is no error.
    Unheard,
}

impl Failure {
    /// Prints the failure on standard error, and gives the exit status.
    pub fn report(self) -> ExitCode {
        let (status, problem) = match self {
            Self::Check(problem) => (1, problem),
            Self::Input(problem) => (2, problem),
            Self::Interrupted => return ExitCode::from(INTERRUPTED),
            Self::Unheard => return ExitCode::SUCCESS,
        };
        // Wrapping would break up paths that people copy and scripts search for.
        let handler = MietteHandlerOpts::new().wrap_lines(false).build();
        note(std::fmt::from_fn(|f| handler.debug(&problem, f)));
        ExitCode::from(status)
    }
}

/// Prints a line on standard error, and does not mind if that is closed.
pub fn note(text: impl std::fmt::Display) {
    writeln!(io::stderr(), "{}", text.to_string().trim_end()).ok();
}

/// Prints a warning there.
pub fn warn(problem: &Problem) {
    note(format_args!("warning: {problem:#}"));
}

/// The failure of a match that broke off.
pub(crate) fn crashed(step: usize, message: &str, log: &std::path::Path) -> Failure {
    let cause = format!("the match broke off after step {step}: {message}");
    Failure::Check(
        Problem::new(cause, "Mend any file or bot of your own that it names. Otherwise this is a bug: send this log with a report.").in_file(log.display()),
    )
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Input(problem)
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Diverged(problem) => Self::Check(problem),
            other => Self::Input(other.into()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::BrokenPipe {
            return Self::Unheard;
        }
        let cause = format!("standard input or output failed: {error}");
        Self::Input(Problem::new(cause, "Check where they are redirected."))
    }
}
