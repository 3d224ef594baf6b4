//! Lines over a socket whose other end may be slow, silent, gone or flooding. No call here waits
//! past its deadline, or holds more than a few MiB.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

/// No more than this is read in a turn. The rest waits in the socket, which holds the sender up.
const MAX_TURN_BYTES: usize = 1 << 20;
/// A bot that lets this much go unread is given up.
const MAX_UNSENT_BYTES: usize = 16 << 20;
const FAREWELL: Duration = Duration::from_millis(100);

pub(crate) struct Link {
    /// `None` once the other end is gone.
    stream: Option<TcpStream>,
    unsent: Vec<u8>,
    received: Vec<u8>,
    /// The start of the current line was too long, and has been thrown away.
    is_skipping: bool,
}

/// What came in during a turn.
pub(crate) struct Mail {
    /// Whole lines.
    pub(crate) lines: Vec<u8>,
    pub(crate) lost_a_line: bool,
}

impl Link {
    pub(crate) fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_nonblocking(true)?;
        Ok(Self {
            stream: Some(stream),
            unsent: Vec::new(),
            received: Vec::new(),
            is_skipping: false,
        })
    }

    pub(crate) fn is_open(&self) -> bool {
        self.stream.is_some()
    }

    /// Sends a line in one write, as some bots take each piece that they receive for a whole line.
    pub(crate) fn send(&mut self, line: &[u8]) {
        let Some(stream) = &mut self.stream else { return };
        self.unsent.extend(line);
        self.unsent.push(b'\n');
        match stream.write(&self.unsent) {
            Ok(sent) => drop(self.unsent.drain(..sent)),
            Err(error) if is_passing(&error) && self.unsent.len() < MAX_UNSENT_BYTES => {}
            Err(_) => self.stream = None,
        }
    }

    /// Waits until there is a whole line, the bot is gone, or the time is up.
    pub(crate) fn await_line(&mut self, deadline: Instant) {
        let mut searched = 0;
        while !self.received[searched..].contains(&b'\n') && self.received.len() < MAX_TURN_BYTES {
            searched = self.received.len();
            if !self.read_until(deadline) {
                return;
            }
        }
    }

    /// Says whether there may be more to come before the deadline.
    fn read_until(&mut self, deadline: Instant) -> bool {
        let wait = |stream: &TcpStream, left| {
            stream.set_nonblocking(false).and_then(|()| stream.set_read_timeout(Some(left)))
        };
        let left = deadline.saturating_duration_since(Instant::now());
        if left.is_zero() || self.stream.as_ref().is_none_or(|stream| wait(stream, left).is_err()) {
            return false;
        }
        self.read();
        self.stream.take_if(|stream| stream.set_nonblocking(true).is_err());
        true
    }

    /// Says whether it filled its buffer, so that more may be waiting.
    fn read(&mut self) -> bool {
        let mut buffer = [0; 8192];
        match self.stream.as_mut().map(|stream| stream.read(&mut buffer)) {
            Some(Ok(count @ 1..)) => {
                self.received.extend(&buffer[..count]);
                return count == buffer.len();
            }
            Some(Err(error)) if is_passing(&error) => {}
            _ => self.stream = None,
        }
        false
    }

    /// Takes the lines that have arrived.
    pub(crate) fn collect(&mut self) -> Mail {
        while self.received.len() < MAX_TURN_BYTES && self.read() {}
        let is_newline = |&byte: &u8| byte == b'\n';
        if self.is_skipping {
            let end = self.received.iter().position(is_newline);
            self.is_skipping = end.is_none();
            self.received.drain(..end.map_or(self.received.len(), |end| end + 1));
        }
        let whole = self.received.iter().rposition(is_newline).map_or(0, |end| end + 1);
        let lines = self.received.drain(..whole).collect();
        let lost_a_line = self.received.len() >= MAX_TURN_BYTES;
        if lost_a_line {
            self.received.clear();
            self.is_skipping = true;
        }
        Mail { lines, lost_a_line }
    }

    /// Closing with a reply unread would reset the connection, and the bot could lose its results.
    pub(crate) fn close(&mut self) {
        if let Some(stream) = &self.stream {
            stream.shutdown(Shutdown::Write).ok();
        }
        let deadline = Instant::now() + FAREWELL;
        while self.read_until(deadline) {
            self.received.clear();
        }
        self.stream = None;
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}
