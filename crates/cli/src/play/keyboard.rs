//! Lines from a person, with editing and history, or from a script.

use std::io::{self, IsTerminal};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use turnback_core::printable;

use super::read_line;
use crate::{Console, Failure};

/// `None` for a script.
pub(super) struct Keyboard(Option<DefaultEditor>);

impl Keyboard {
    pub(super) fn new() -> Self {
        let is_a_person = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self(is_a_person.then(DefaultEditor::new).and_then(Result::ok))
    }

    pub(super) fn is_a_persons(&self) -> bool {
        self.0.is_some()
    }

    /// The next line, or `None` at the end. A script's line is shown after the prompt if it `echoes`.
    pub(super) fn ask(
        &mut self,
        prompt: &str,
        echoes: bool,
        console: &mut Console,
    ) -> Result<Option<String>, Failure> {
        let Some(editor) = &mut self.0 else {
            write!(console.output, "{prompt}")?;
            console.output.flush()?;
            let line = read_line()?;
            if echoes || line.is_none() {
                writeln!(console.output, "{}", printable(line.as_deref().unwrap_or_default()))?;
            }
            return Ok(line);
        };
        console.output.flush()?;
        match editor.readline(prompt) {
            Ok(line) => {
                editor.add_history_entry(&line).ok();
                Ok(Some(line.trim().to_owned()))
            }
            Err(ReadlineError::Io(error)) => Err(error.into()),
            Err(_) => Ok(None),
        }
    }
}
