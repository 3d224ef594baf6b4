//! Any card game in text: the zones, what the cards in sight do, and a numbered list of options.

use turnback_ai::About;
use turnback_cards::{
    Answer, CardView, Cards, CardsView, FaceView, Layout, Move, PileView, Question, Sight,
};
use turnback_cli::TextScreen;
use turnback_core::words::capitalised;
use turnback_core::{Rejection, Seat, SeatView};

/// More options than this are set side by side, if they are short.
const MAX_IN_A_COLUMN: usize = 8;
const COLUMNS: usize = 80;

pub struct Baize;

impl TextScreen<Cards> for Baize {
    fn show(&self, view: &CardsView, _: &About) -> String {
        let mut lines = legend(view);
        for (player, seat) in view.players.iter().zip((0..).map(Seat)) {
            let is_current = view.phase.as_ref().is_some_and(|(_, actor)| *actor == Some(seat));
            let you = if view.viewer == Some(seat) { " (you)" } else { "" };
            let figures =
                if player.is_out { "out".to_owned() } else { view.figures(&player.figures) };
            let colon = if figures.is_empty() { "" } else { ": " };
            lines.push(format!(
                "{} {}{you}{colon}{figures}",
                if is_current { ">" } else { " " },
                player.name
            ));
            lines.extend(piles(view, Some(seat)).map(|pile| format!("    {pile}")));
        }
        lines.extend(piles(view, None).map(|pile| format!("  {}", capitalised(&pile))));
        lines.extend(
            (!view.figures.is_empty())
                .then(|| format!("  {}", capitalised(&view.figures(&view.figures)))),
        );
        for effect in &view.lasting {
            let source = effect.card.as_ref().map(|card| format!(" ({card})")).unwrap_or_default();
            lines.push(format!(
                "  For now{source}: {}",
                view.lasting(&effect.wording, &effect.things)
            ));
        }
        for entry in view.pending.iter().rev() {
            let at = if entry.targets.is_empty() {
                String::new()
            } else {
                format!(", at {}", view.things(&entry.targets))
            };
            let card = entry.card.as_deref().unwrap_or("an effect");
            lines.push(format!("  Pending: {card}, from {}{at}", view.who(entry.holder)));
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
        let [only] = &view.question.as_ref()?.answers[..] else { return None };
        Some(Move::Pass).filter(|pass| *pass == only.play)
    }
}

/// Options that are numbers themselves go by those.
fn is_numbered(view: &CardsView) -> bool {
    let mut answers = view.question.iter().flat_map(|question| &question.answers);
    !answers.any(|answer| view.label(&answer.play).parse::<i32>().is_ok())
}

/// What is printed on the cards that the viewer can pick or holds, and on those that lie in a row.
fn legend(view: &CardsView) -> Vec<String> {
    let laid_out = view
        .piles
        .iter()
        .filter(|pile| matches!(pile.layout, None | Some(Layout::Row | Layout::Column)));
    let in_sight: Vec<_> = laid_out.flat_map(|pile| &pile.cards).map(|card| &card.name).collect();
    let answers = || view.question.iter().flat_map(|question| &question.answers);
    let is_wanted =
        |name| in_sight.contains(&name) || answers().any(|answer| answer.play.card() == Some(name));
    let faces: Vec<_> = view.faces.iter().filter(|face| is_wanted(&face.name)).collect();
    let width = faces.iter().map(|face| face.name.chars().count()).max().unwrap_or(0);
    let line = |face: &&FaceView| {
        let parts = [view.figures(&face.figures), face.text.to_string()];
        let words: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        (!words.is_empty()).then(|| format!("  {:width$}  {}", face.name, words.join(". ")))
    };
    let mut lines: Vec<_> = faces.iter().filter_map(line).collect();
    lines.extend((!lines.is_empty()).then(String::new));
    lines
}

/// A seat's zones, or the shared ones, that have any cards.
fn piles(view: &CardsView, seat: Option<Seat>) -> impl Iterator<Item = String> {
    let piles = view.piles.iter().filter(move |pile| pile.place.seat == seat && pile.count > 0);
    piles.map(|pile| format!("{}: {}", pile.place.title(), contents(view, pile)))
}

fn contents(view: &CardsView, pile: &PileView) -> String {
    let count = if pile.count == 1 { "1 card".to_owned() } else { format!("{} cards", pile.count) };
    // In a shared zone it matters who put a card there, as in a trick.
    let card = |card: &CardView| match card
        .holder
        .filter(|_| pile.place.seat.is_none() && pile.layout.is_none())
    {
        Some(holder) => format!("{} from {}", view.card(card), view.who(holder)),
        None => view.card(card),
    };
    match (&pile.cards[..], pile.layout) {
        ([], _) if pile.remembered.is_empty() => count,
        ([], _) => {
            format!("{count}, with {}", counted(pile.remembered.iter().map(ToString::to_string)))
        }
        ([_, .., top], Some(Layout::Pile)) => format!("{count}, with {} on top", card(top)),
        (cards, None) if pile.sight == Sight::Private => {
            let mut hand: Vec<_> = cards.iter().collect();
            hand.sort_by_key(|card| card.row);
            counted(hand.into_iter().map(card))
        }
        (cards, _) => counted(cards.iter().map(card)),
    }
}

/// Such as `3 × Penny, Hut`.
fn counted(names: impl Iterator<Item = String>) -> String {
    let mut groups: Vec<(String, usize)> = Vec::new();
    for name in names {
        match groups.iter_mut().find(|(other, _)| *other == name) {
            Some((_, count)) => *count += 1,
            None => groups.push((name, 1)),
        }
    }
    let group = |(name, count)| if count == 1 { name } else { format!("{count} × {name}") };
    groups.into_iter().map(group).collect::<Vec<_>>().join(", ")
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
