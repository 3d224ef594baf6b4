//! Scenarios: a position, some moves, and what must then hold. `docs/scenarios.md` has the format.

mod export;
mod facts;
mod phrases;
mod position;
mod script;
mod sparing;
mod words;

pub(crate) use export::export;
use facts::Subject;
pub(crate) use position::Position;
pub(crate) use script::Script;
use script::{Line, Statement};
use turnback_core::{Action, Files, GameState, Mismatch, Output, Problem, Setup, folded};
use words::Words;

use crate::{Bang, BangSetup, Move, Topic};

/// Runs the scenario in a file, and lists where the match was not as it expects.
pub(crate) fn test(path: &str, files: &dyn Files) -> Result<Vec<Mismatch>, Problem> {
    let setup = BangSetup::from_choices(&[("scenario", path)], files)?;
    let Some(file) = setup.scenario() else {
        return Err(Problem::new("that is no scenario's name", "Rename the file.").in_file(path));
    };
    let script = Script::read(file)?;
    if !script
        .play
        .iter()
        .any(|(_, it)| matches!(it, Statement::Expect(..) | Statement::Refuse(..)))
    {
        let remedy = "Add a line such as `expect Ann life: 4`.";
        return Err(Problem::new("the scenario expects nothing", remedy).in_file(path));
    }
    let opening = GameState::<Bang>::start(&setup, script.seed);
    let words = Words::new(&setup.catalog().legend, &script.seats);
    let mut run = Run { state: opening.state, output: opening.output, words };
    let mut mismatches = Vec::new();
    for (line, statement) in &script.play {
        let mismatch = run.follow(*line, statement).map_err(|problem| line.locate(problem))?;
        let fault =
            run.output.crash.take().map(|reason| line.mismatch("the match goes on", reason));
        // After a move that failed, the rest would only fail for that reason.
        let is_lost =
            fault.is_some() || mismatch.is_some() && !matches!(statement, Statement::Expect(..));
        mismatches.extend(fault.or(mismatch));
        if is_lost {
            break;
        }
    }
    Ok(mismatches)
}

struct Run<'a> {
    state: GameState<Bang>,
    output: Output<Bang>,
    words: Words<'a>,
}

impl Run<'_> {
    fn follow(&mut self, line: Line, statement: &Statement) -> Result<Option<Mismatch>, Problem> {
        Ok(match *statement {
            Statement::Expect(subject, expected) => {
                let actual = Subject::read(subject, &self.words)?.differs(
                    expected,
                    &self.state,
                    &self.words,
                )?;
                // What is expected of an attack often fails for want of the answer to it.
                let open = self.state.world().queue.question.filter(|it| it.topic != Topic::Turn);
                let note = open.map_or(String::new(), |it| {
                    format!(" ({} has yet to answer)", self.words.seat_name(it.seat))
                });
                actual.map(|actual| {
                    line.mismatch(
                        format!("{subject}: {expected}"),
                        format!("{subject}: {actual}{note}"),
                    )
                })
            }
            Statement::Move(phrase) => self
                .attempt(phrase)?
                .err()
                .map(|why| line.mismatch(phrase, format!("refused: {why}"))),
            Statement::Refuse(phrase, reason) => {
                let expected = format!(
                    "refused: {}",
                    if reason.is_empty() { "for any reason" } else { reason }
                );
                match self.attempt(phrase)? {
                    Err(why) if folded(&why).contains(&folded(reason)) => None,
                    Err(why) => Some(line.mismatch(expected, format!("refused: {why}"))),
                    Ok(()) => Some(line.mismatch(expected, "allowed")),
                }
            }
            Statement::AllPass => {
                let asks_for_an_answer = |topic| !matches!(topic, Topic::Turn);
                while let Some(question) =
                    self.state.world().queue.question.filter(|it| asks_for_an_answer(it.topic))
                    && self
                        .state
                        .advance(&Action::Play(question.seat, Move::Pass), &mut self.output)
                        .is_ok()
                {}
                None
            }
        })
    }

    /// Makes a move, or gives the reason why it is refused.
    fn attempt(&mut self, phrase: &str) -> Result<Result<(), String>, Problem> {
        let (seat, intent) = phrases::read(phrase, &self.words)?;
        let world = self.state.world();
        Ok(match world.queue.question.map(|question| question.seat) {
            None => Err("the match is over".to_owned()),
            Some(asked) if asked != seat => {
                Err(format!("{} is being asked", self.words.seat_name(asked)))
            }
            Some(_) => intent.to_move(seat, world).and_then(|play| {
                self.state
                    .advance(&Action::Play(seat, play), &mut self.output)
                    .map_err(|it| it.to_string())
            }),
        })
    }
}
