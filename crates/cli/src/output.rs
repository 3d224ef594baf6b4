//! Standard output for a command that has a verdict to give.

use std::io::{self, ErrorKind, Write};

/// Drops what its reader no longer wants, so that the command runs on to its exit status.
pub(crate) struct Heedless<W>(pub(crate) W);

fn unless_closed<T>(result: io::Result<T>, instead: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(instead),
        other => other,
    }
}

impl<W: Write> Write for Heedless<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}
