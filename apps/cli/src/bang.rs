//! Bang! in text: the table, your hand, and a numbered list of what you can do.

use std::fmt::Write;

use turnback_ai::About;
use turnback_bang::{Bang, BangView, CardId, Move, Pile, Topic};
use turnback_cli::TextScreen;
use turnback_core::SeatView;
use turnback_core::{Rejection, Seat};

pub struct Saloon;

impl TextScreen<Bang> for Saloon {
    fn show(&self, view: &BangView, _: &About) -> String {
        let mut lines: Vec<_> = view.seats().map(|seat| player(view, seat)).collect();
        let top =
            view.discards.seen.last().map(|&it| format!(", {} on top", view.legend.full_name(it)));
        let deck = view.deck.count();
        let discards = view.discards.count();
        lines.push(format!("\n  Deck: {deck}. Discards: {discards}{}.", top.unwrap_or_default()));
        for (title, event) in [("Event", view.event), ("Coming", view.coming)] {
            let kind = event.map(|event| view.legend.kind(event));
            lines.extend(kind.map(|kind| format!("  {title}: {}. {}", kind.name, kind.text)));
        }
        if let Some(me) =
            view.viewer.map(|seat| view.player(seat)).filter(|_| view.verdict.is_none())
        {
            for kind in [me.character]
                .into_iter()
                .chain(me.borrowed)
                .chain(me.role)
                .map(|it| view.legend.kind(it))
            {
                lines.push(format!("  {}: {}", kind.name, kind.text));
            }
            for (title, pile) in
                [("Your hand", &me.hand), ("You see", &me.aside), ("On offer", &view.middle)]
            {
                lines.extend((pile.count() > 0).then(|| format!("\n  {title}:")));
                lines.extend(pile.seen.iter().map(|&it| card(view, it)));
            }
        }
        let offered = view.offered.map(|it| view.legend.kind(it));
        lines.extend(offered.map(|it| format!("\n  On offer: {}. {}", it.name, it.text)));
        lines.extend(view.prompt().map(|prompt| format!("\n{prompt}")));
        let numbered = view.options.iter().zip(1..);
        lines.extend(
            numbered.map(|(&option, number)| format!("{number:>4}. {}", choice(view, option))),
        );
        lines.join("\n")
    }

    fn help(&self, _: &SeatView<Bang>) -> String {
        "Type the number of your choice. The Sheriff and Deputies must eliminate every Outlaw and Renegade, the \
         Outlaws the Sheriff, and the Renegade everyone. In a turn you draw 2 cards and play any number, but one BANG!.".to_owned()
    }

    fn read(&self, line: &str, SeatView { view, .. }: &SeatView<Bang>) -> Result<Move, Rejection> {
        let place =
            line.trim_end_matches('.').parse::<usize>().ok().and_then(|it| it.checked_sub(1));
        let option = place.and_then(|place| view.options.get(place).copied());
        option
            .ok_or_else(|| format!("a choice is a number from 1 to {}", view.options.len()).into())
    }

    fn forced(&self, view: &BangView) -> Option<Move> {
        view.forced_pass()
    }
}

fn player(view: &BangView, seat: Seat) -> String {
    let player = view.player(seat);
    let legend = &view.legend;
    let marker = if view.turn == seat && view.verdict.is_none() { '>' } else { ' ' };
    let name =
        format!("{}{}", view.name(seat), if view.viewer == Some(seat) { " (you)" } else { "" });
    let mut line =
        format!("{marker} {name:<22}{:<10}", player.role.map_or("?", |it| &legend.kind(it).name));
    if !player.is_in_game {
        return line + "out";
    }
    let names =
        |pile: &Pile| pile.seen.iter().map(|&it| legend.name(it)).collect::<Vec<_>>().join(", ");
    let health = if player.is_ghost {
        "ghost".to_owned()
    } else {
        format!("life {}/{}", player.life, player.max_life)
    };
    let range =
        player.distance.map_or(format!("reach {}", player.reach), |it| format!("distance {it}"));
    write!(line, "{health:<10}hand {:<3}{range:<12}{}", player.hand.count(), names(&player.table))
        .ok();
    if !player.idle.is_empty() {
        let idle: Vec<_> = player.idle.iter().map(|&it| &*legend.kind(it).name).collect();
        write!(line, "\n      Of no use for now: {}.", idle.join(", ")).ok();
    }
    if view.viewer != Some(seat) {
        write!(line, "\n      {}", legend.kind(player.character).text).ok();
        if let Some(borrowed) = player.borrowed.map(|it| legend.kind(it)) {
            write!(line, "\n      As {}: {}", borrowed.name, borrowed.text).ok();
        }
        if !player.hand.seen.is_empty() {
            write!(line, "\n      Holds {}.", names(&player.hand)).ok();
        }
    }
    line.lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

fn choice(view: &BangView, option: Move) -> String {
    let futility = view.futility_of(option).map(|why| format!("No use now: {why}"));
    match futility.or_else(|| view.cost_of(option).map(|cost| format!("It {cost}"))) {
        Some(remark) => format!("{} [{remark}]", view.label(option)),
        None => view.label(option),
    }
}

fn card(view: &BangView, card: CardId) -> String {
    let legend = &view.legend;
    let is_turn = view.question.is_some_and(|question| question.topic == Topic::Turn);
    let obstacle = view.obstacles.iter().find(|(other, _)| is_turn && *other == card);
    let note = obstacle.map(|(_, why)| format!(" [Not now: {}]", why.in_words(legend)));
    format!(
        "    {:<20}{}{}",
        legend.full_name(card),
        legend.kind(legend.card(card).kind).text,
        note.unwrap_or_default()
    )
}
