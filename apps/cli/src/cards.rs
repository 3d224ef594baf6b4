//! Any card game in text: the zones, what the cards in sight do, and a numbered list of options.

use turnback_ai::About;
use turnback_cards::{Answer, Cards, CardsView, Move, Question};
use turnback_cli::TextScreen;
use turnback_core::{Rejection, SeatView};

/// More options than this are set side by side, if they are short.
const MAX_IN_A_COLUMN: usize = 8;
const COLUMNS: usize = 80;

pub struct Baize;

impl TextScreen<Cards> for Baize {
    fn show(&self, view: &CardsView, _: &About) -> String {
        let mut lines = Vec::new();
        for (heading, part) in view.board() {
            lines.push(format!("  {heading}"));
            lines.extend(part.iter().map(|line| format!("    {line}")));
        }
        lines.extend(view.question.iter().flat_map(|question| options(view, question)));
        lines.join("\n")
    }

    fn help(&self, _: &SeatView<Cards>) -> String {
        "Type an option's number or its words.".to_owned()
    }

    fn read(&self, line: &str, SeatView { view, .. }: &SeatView<Cards>) -> Result<Move, Rejection> {
        let answers = view.question.as_ref().map_or(&[][..], |question| &question.answers);
        let answer = match line.trim_end_matches('.').parse::<usize>() {
            Ok(number) if is_numbered(view) => number
                .checked_sub(1)
                .and_then(|place| answers.get(place))
                .ok_or_else(|| format!("an option is a number from 1 to {}", answers.len())),
            _ => view.answer_called(line),
        };
        Ok(answer?.play.clone())
    }

    fn forced(&self, view: &CardsView) -> Option<Move> {
        view.question.as_ref()?.can_only_pass().then_some(Move::Pass)
    }
}

/// Options that are numbers themselves go by those.
fn is_numbered(view: &CardsView) -> bool {
    let mut answers = view.question.iter().flat_map(|question| &question.answers);
    !answers.any(|answer| view.label(&answer.play).parse::<i32>().is_ok())
}

fn options(view: &CardsView, question: &Question) -> Vec<String> {
    let so_far = if question.picked.is_empty() {
        String::new()
    } else {
        format!(" So far: {}.", view.things(&question.picked))
    };
    let is_numbered = is_numbered(view);
    let option = |(answer, number): (&Answer, usize)| {
        let mark = if is_numbered { format!("{number:>4}.") } else { "    -".to_owned() };
        let changes = if answer.changes.is_empty() {
            String::new()
        } else {
            format!(" ({})", view.figures(&answer.changes))
        };
        format!("{mark} {}{changes}", view.label(&answer.play))
    };
    let options: Vec<_> = question.answers.iter().zip(1..).map(option).collect();
    let width = options.iter().map(|option| option.chars().count()).max().unwrap_or(1);
    let abreast = if options.len() > MAX_IN_A_COLUMN { (COLUMNS / width).max(1) } else { 1 };
    let row = |row: &[String]| {
        row.iter()
            .map(|it| format!("{it:width$}"))
            .collect::<Vec<_>>()
            .concat()
            .trim_end()
            .to_owned()
    };
    [format!("\n{}{so_far}", question.prompt)]
        .into_iter()
        .chain(options.chunks(abreast).map(row))
        .collect()
}
