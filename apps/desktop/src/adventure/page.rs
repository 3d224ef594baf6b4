//! The story so far, with links on what is in sight now.

use std::collections::BTreeMap;
use std::ops::Range;

use egui::text::LayoutJob;
use egui::{
    Context, CursorIcon, Label, Popup, Response, ScrollArea, Sense, Stroke, TextFormat, Ui,
};
use turnback_adventure::{Adventure, AdventureView, Event, Seen, Sort, Tone};
use turnback_core::{Cursor, SeatView};
use turnback_ui::theme::{Palette, bold, regular};

/// Earlier paragraphs are laid out only when they are asked for.
const SHOWN_AT_FIRST: usize = 300;
const MAX_WIDTH: f32 = 680.0;
const WAYS_OUT: &str = "Ways out:";

#[derive(Default)]
pub struct Page {
    /// With no tone, a line that was typed.
    paragraphs: Vec<(Option<Tone>, String)>,
    pub typed: Vec<String>,
    cursor: Cursor,
    more_shown: usize,
    must_scroll: bool,
    is_copied: bool,
    /// The id of the thing whose menu is open.
    menu_for: Option<String>,
}

/// What a click on a thing does, and then what else its menu offers.
pub fn commands(thing: &Seen, view: &AdventureView) -> Vec<String> {
    let is_held = view.holding.contains(&thing.id);
    let (first, others): (_, &[_]) = match thing.sort {
        Sort::Exit | Sort::Room => ("go", &["examine"]),
        Sort::Item if is_held => ("examine", &["drop", "give"]),
        Sort::Item => ("examine", &["take"]),
        Sort::Character => ("examine", &["talk to", "attack"]),
        Sort::Scenery => ("examine", &[]),
    };
    let toggle = match thing.state.as_deref() {
        Some("closed" | "locked") => Some("open"),
        Some("open") => Some("close"),
        Some("off") => Some("turn on"),
        Some("on") => Some("turn off"),
        _ => None,
    };
    let is_its_own =
        |tag: &&String| view.things.iter().filter(|other| other.tags.contains(tag)).count() == 1;
    let noun = thing.tags.iter().find(is_its_own).unwrap_or(&thing.tags[0]);
    [first]
        .into_iter()
        .chain(others.iter().copied())
        .chain(toggle)
        .map(|verb| format!("{verb} {noun}"))
        .collect()
}

pub fn menu(ui: &mut Ui, commands: Vec<String>, line: &mut Option<String>) {
    for command in commands {
        if ui.button(&command).clicked() {
            *line = Some(command);
        }
    }
}

/// Where the things in sight are named in a text, in order.
fn mentions<'a>(text: &str, view: &'a AdventureView) -> Vec<(Range<usize>, &'a Seen)> {
    let is_of_ways = text.starts_with(WAYS_OUT);
    // These are far more often ordinary words than ways.
    let is_telling = |tag: &str| is_of_ways || !matches!(tag, "in" | "out" | "up" | "down");
    let mut by_tag = BTreeMap::new();
    for thing in view.things.iter().filter(|thing| thing.sort != Sort::Room) {
        for tag in thing.tags.iter().filter(|tag| is_telling(tag)) {
            by_tag.entry(tag.as_str()).or_insert(thing);
        }
    }
    let longest = by_tag.keys().map(|tag| tag.len()).max().unwrap_or_default();

    let lower = text.to_ascii_lowercase();
    let may_start = |at: usize| !lower[..at].ends_with(char::is_alphanumeric);
    let may_end =
        |at: usize| lower.get(at..).is_some_and(|it| !it.starts_with(char::is_alphanumeric));
    let mut found = Vec::new();
    let mut done = if is_of_ways { WAYS_OUT.len() } else { 0 };
    for (start, _) in lower.char_indices().filter(|&(start, _)| may_start(start)) {
        let mut ends = (start + 1..=start + longest).rev().filter(|&end| may_end(end));
        if start >= done
            && let Some((end, &thing)) =
                ends.find_map(|end| Some((end, by_tag.get(&lower[start..end])?)))
        {
            found.push((start..end, thing));
            done = end;
        }
    }
    found
}

impl Page {
    pub fn catch_up(&mut self, seen: &SeatView<Adventure>) {
        let news = seen.feed.read(&mut self.cursor);
        if news.rewound {
            (self.paragraphs, self.typed) = Default::default();
        }
        if news.rewound || !news.events.is_empty() {
            self.must_scroll = true;
            self.is_copied = false;
        }
        for event in news.events {
            match event {
                Event::Typed(line) => {
                    self.paragraphs.push((None, format!("› {line}")));
                    self.typed.push(line);
                }
                Event::Said(tone, text) => self.paragraphs.push((Some(tone), text)),
                _ => {}
            }
        }
    }

    pub fn scroll_to_the_end(&mut self) {
        self.must_scroll = true;
    }

    pub fn copy(&mut self, ctx: &Context) {
        ctx.copy_text(self.paragraphs.iter().flat_map(|(_, text)| [text, "\n\n"]).collect());
        self.is_copied = true;
    }

    /// Gives the line that a click asks for.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &AdventureView,
        receipt: Option<&str>,
    ) -> Option<String> {
        let mut line = None;
        let first = self.paragraphs.len().saturating_sub(SHOWN_AT_FIRST + self.more_shown);
        let this_room = self
            .paragraphs
            .iter()
            .rposition(|(tone, _)| *tone == Some(Tone::Heading))
            .unwrap_or_default();
        ScrollArea::vertical()
            .id_salt("story")
            .auto_shrink(false)
            .stick_to_bottom(true)
            .animated(false)
            .show(ui, |ui| {
                ui.set_max_width(ui.available_width().min(MAX_WIDTH));
                ui.spacing_mut().item_spacing.y = 7.0;
                if first > 0 && ui.button("Show what came before").clicked() {
                    self.more_shown += SHOWN_AT_FIRST;
                }
                for (place, (tone, text)) in self.paragraphs.iter().enumerate().skip(first) {
                    let is_linked =
                        place > this_room && matches!(tone, Some(Tone::Prose | Tone::Aside));
                    let links = if is_linked { mentions(text, view) } else { Vec::new() };
                    let (response, pointed) = paragraph(ui, *tone, text, &links);
                    if let Some(thing) = pointed {
                        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
                        line = response
                            .clicked()
                            .then(|| commands(thing, view).swap_remove(0))
                            .or(line.take());
                    }
                    if response.secondary_clicked() {
                        self.menu_for = pointed.map(|thing| thing.id.clone());
                    }
                    if let Some(thing) = view
                        .things
                        .iter()
                        .find(|thing| is_linked && Some(&thing.id) == self.menu_for.as_ref())
                    {
                        Popup::context_menu(&response)
                            .show(|ui| menu(ui, commands(thing, view), &mut line));
                    }
                }
                if let Some(receipt) =
                    receipt.or(self.is_copied.then_some("The story so far is on the clipboard."))
                {
                    paragraph(ui, Some(Tone::Aside), receipt, &[]);
                }
                if std::mem::take(&mut self.must_scroll) {
                    ui.scroll_to_cursor(Some(egui::Align::Max));
                }
            });
        line
    }
}

/// Gives its response, and the thing whose link is under the pointer.
fn paragraph<'a>(
    ui: &mut Ui,
    tone: Option<Tone>,
    text: &str,
    links: &[(Range<usize>, &'a Seen)],
) -> (Response, Option<&'a Seen>) {
    let palette = Palette::of(ui);
    let (font, colour, space_above) = match tone {
        None => (bold(16.0), palette.accent_ink, 10.0),
        Some(Tone::Title) => (bold(28.0), palette.ink, 6.0),
        Some(Tone::Heading) => (bold(19.0), palette.ink, 4.0),
        Some(Tone::Aside) => (regular(15.0), palette.faint_ink, 0.0),
        Some(Tone::Alarm) => (regular(16.0), palette.alarm, 0.0),
        Some(_) => (regular(16.0), palette.ink, 0.0),
    };
    ui.add_space(space_above);
    let plain = TextFormat {
        line_height: Some((font.size * 1.45).round()),
        ..TextFormat::simple(font, colour)
    };
    let mut job = LayoutJob::default();
    let mut done = 0;
    for (range, _) in links {
        job.append(&text[done..range.start], 0.0, plain.clone());
        job.append(
            &text[range.clone()],
            0.0,
            TextFormat { underline: Stroke::new(1.0, palette.accent), ..plain.clone() },
        );
        done = range.end;
    }
    job.append(&text[done..], 0.0, plain);
    job.wrap.max_width = ui.available_width();
    let galley = ui.painter().layout_job(job);
    let response = ui.add(Label::new(galley.clone()).sense(if links.is_empty() {
        Sense::hover()
    } else {
        Sense::CLICK
    }));

    let pointed =
        response.hover_pos().map(|pointer| pointer - response.rect.min).and_then(|offset| {
            let cursor = galley.cursor_from_pos(offset);
            let is_on_text = (galley.pos_from_cursor(cursor).center().x - offset.x).abs() < 12.0;
            let byte =
                text.char_indices().nth(cursor.index.into()).map_or(text.len(), |(byte, _)| byte);
            links
                .iter()
                .find(|(range, _)| is_on_text && (range.start..=range.end).contains(&byte))
                .map(|(_, thing)| *thing)
        });
    (response, pointed)
}
