//! What the coach has been asked about the open match, and what it has said.

use std::sync::Arc;

use turnback_ai::coach::Review;
use turnback_core::{Control, Prompt, Rejection, Seat, require};
use turnback_host::Input;
use turnback_rules::{AnyMove, Hint, MatchAction};

use super::OpenMatch;

#[derive(Clone, Default)]
pub(crate) struct Coaching {
    /// The question that a hint was last asked for, and what there is to show for it.
    hint: Option<(Seat, Prompt, Hinted)>,
    /// It is kept when the match goes on along another branch, so that the player can come back.
    pub(crate) review: Option<Reviewed>,
    shows_review: bool,
}

/// A hint, or else a note in its place.
pub(crate) type Hinted = Result<Hint<AnyMove>, String>;

/// Which review is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Subject {
    pub(crate) branch: usize,
    pub(crate) seat: Seat,
    /// Tells it from an earlier one of the same seat.
    run: u32,
}

#[derive(Clone)]
pub(crate) struct Reviewed {
    pub(crate) subject: Subject,
    pub(crate) last_step: usize,
    /// How far it has got, until it is done.
    pub(crate) step: Option<usize>,
    /// What has been found so far, or why nothing can be.
    pub(crate) findings: Option<Result<Review, String>>,
}

pub(crate) enum CoachAction {
    AskForHint(Seat),
    Hinted(Prompt, Hinted),
    FollowHint,
    /// Shows the review that there is, or begins one of a match that has ended.
    ShowReview(Option<Seat>),
    HideReview,
    Reviewed(Subject, Option<usize>, Result<Review, String>),
    /// Turns to a step of the branch that was reviewed, and perhaps plays on from there.
    Revisit {
        step: usize,
        plays: bool,
    },
}

pub(crate) enum CoachJob {
    Hint(Seat, Prompt),
    Review(Subject),
}

impl OpenMatch {
    /// The hint for the question that is open to a seat, if one has been asked for.
    pub(crate) fn hint(&self, seat: Seat) -> Option<&Hinted> {
        let (asker, prompt, hinted) = self.coaching.hint.as_ref()?;
        (*asker == seat && self.timeline().prompt(seat) == Some(*prompt)).then_some(hinted)
    }

    /// The debugger takes its place while that is open.
    pub(crate) fn shows_review(&self) -> bool {
        self.coaching.shows_review && !self.debugging.is_open
    }

    pub(crate) fn can_be_reviewed(&self) -> bool {
        let branch = self.timeline().branches()[self.timeline().position().branch];
        self.game.about().has_reviews() && branch.outcome.is_some()
    }

    pub(in crate::state) fn coach(
        &mut self,
        action: CoachAction,
    ) -> Result<Option<CoachJob>, Rejection> {
        match action {
            CoachAction::AskForHint(seat) => {
                let prompt = self.timeline().prompt(seat).ok_or(Rejection::NotAwaited(seat))?;
                require(self.hint(seat).is_none(), Rejection::Stale)?;
                Arc::make_mut(&mut self.coaching).hint =
                    Some((seat, prompt, Err("thinking…".to_owned())));
                return Ok(Some(CoachJob::Hint(seat, prompt)));
            }
            CoachAction::Hinted(prompt, hinted) => {
                let asked =
                    Arc::make_mut(&mut self.coaching).hint.as_mut().filter(|it| it.1 == prompt);
                asked.ok_or(Rejection::Stale)?.2 = hinted;
            }
            CoachAction::FollowHint => {
                let Some((seat, prompt, Ok(hint))) = self.coaching.hint.clone() else {
                    return Err(Rejection::Stale);
                };
                self.send(Input::Match(MatchAction::Answer(seat, prompt, hint.play)))?;
            }
            CoachAction::ShowReview(seat) => return self.show_review(seat),
            CoachAction::HideReview => Arc::make_mut(&mut self.coaching).shows_review = false,
            CoachAction::Reviewed(subject, step, findings) => {
                let review = Arc::make_mut(&mut self.coaching).review.as_mut();
                let review = review.filter(|it| it.subject == subject).ok_or(Rejection::Stale)?;
                review.step = step;
                review.findings = Some(findings);
            }
            CoachAction::Revisit { step, plays } => {
                let branch = self.coaching.review.as_ref().ok_or(Rejection::Stale)?.subject.branch;
                if branch != self.timeline().position().branch {
                    self.control(Control::Switch(branch))?;
                }
                self.control(Control::Seek(step))?;
                if plays {
                    self.resume()?;
                    let hint = self.better_move_at(step);
                    let coaching = Arc::make_mut(&mut self.coaching);
                    coaching.shows_review = false;
                    coaching.hint = hint;
                }
            }
        }
        Ok(None)
    }

    /// What the review has found at the step that is now being played, as a hint.
    fn better_move_at(&self, step: usize) -> Option<(Seat, Prompt, Hinted)> {
        let review = self.coaching.review.as_ref()?.findings.as_ref()?.as_ref().ok()?;
        let mistake = review.mistakes.iter().find(|it| it.step == step)?;
        let hint = Hint {
            play: self.game.rules.read_move(&mistake.better_move.to_string()).ok()?,
            words: mistake.better.clone(),
            percent: Some(mistake.better_percent),
            why: None,
        };
        Some((review.seat, self.timeline().prompt(review.seat)?, Ok(hint)))
    }

    fn show_review(&mut self, seat: Option<Seat>) -> Result<Option<CoachJob>, Rejection> {
        let last = self.coaching.review.as_ref().map(|it| it.subject);
        let is_another = seat.is_none() && self.can_be_reviewed();
        let branch =
            is_another.then(|| self.timeline().position().branch).or(last.map(|it| it.branch));
        let branch = branch.ok_or(Rejection::Stale)?;
        let seat =
            seat.or(last.map(|it| it.seat)).or(self.humans().iter().next()).unwrap_or_default();
        let last_step = self.timeline().branches()[branch].last_step;
        self.close_debugger();
        let coaching = Arc::make_mut(&mut self.coaching);
        coaching.shows_review = true;
        if last.is_none_or(|it| (it.branch, it.seat) != (branch, seat)) {
            let subject = Subject { branch, seat, run: last.map_or(0, |it| it.run + 1) };
            coaching.review = Some(Reviewed { subject, last_step, step: Some(0), findings: None });
            return Ok(Some(CoachJob::Review(subject)));
        }
        Ok(None)
    }
}
