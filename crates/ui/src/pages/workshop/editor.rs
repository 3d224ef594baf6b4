//! A field for code, with colours, line numbers and a mark on a line that is wrong.

use egui::text::{CCursor, LayoutJob, TextFormat};
use egui::{
    Align, Align2, Color32, FontId, Frame, Id, Margin, ScrollArea, TextBuffer, TextEdit, Ui, pos2,
};

use crate::theme::Palette;

const GUTTER: i8 = 38;
/// A longer text is shown in one colour, to keep typing quick.
const MAX_COLOURED_BYTES: usize = 100_000;

fn font() -> FontId {
    FontId::monospace(12.5)
}

pub(super) fn frame(ui: &Ui) -> Frame {
    let palette = Palette::of(ui);
    Frame::new().fill(palette.card).stroke((1.0, palette.line)).corner_radius(10).inner_margin(8)
}

/// Comments are faint, texts have one colour, and the language's words another.
pub(super) fn coloured(ui: &Ui, code: &str, faulty_line: Option<usize>) -> LayoutJob {
    let palette = Palette::of(ui);
    let mut job = LayoutJob::default();
    let quoted = palette.ink.lerp_to_gamma(Color32::from_rgb(0x2f, 0xa8, 0x66), 0.7);
    for (mut line, number) in code.split_inclusive('\n').zip(1..) {
        let background = if Some(number) == faulty_line {
            palette.alarm.gamma_multiply(0.22)
        } else {
            Color32::TRANSPARENT
        };
        // Indents at half their width leave more of a narrow line for the words.
        let (indent, rest) = line.split_at(line.len() - line.trim_start_matches(' ').len());
        job.append(
            indent,
            0.0,
            TextFormat::simple(FontId::monospace(font().size / 2.0), palette.ink),
        );
        line = rest;
        while let Some(first) = line.chars().next() {
            let word =
                line.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(line.len());
            let (length, colour) = match first {
                _ if code.len() > MAX_COLOURED_BYTES => (line.len(), palette.ink),
                _ if first == '#' || line.starts_with("//") => (line.len(), palette.faint_ink),
                '"' => (line[1..].find('"').map_or(line.len(), |end| end + 2), quoted),
                _ if first.is_uppercase() => (word, palette.accent_ink),
                _ => (word.max(first.len_utf8()), palette.ink),
            };
            job.append(
                &line[..length],
                0.0,
                TextFormat { background, ..TextFormat::simple(font(), colour) },
            );
            line = &line[length..];
        }
    }
    if job.sections.is_empty() {
        job.append("", 0.0, TextFormat::simple(font(), palette.ink));
    }
    job
}

pub(super) struct Editor<'a> {
    pub(super) name: &'a str,
    pub(super) faulty_line: Option<usize>,
    /// Something to scroll to whenever it is another than before, and where in the text it begins.
    pub(super) shown: Option<(usize, usize)>,
}

impl Editor<'_> {
    /// Gives the new text if it was edited, and where in it the cursor is while it has the focus.
    pub(super) fn show(&self, ui: &mut Ui, text: &str) -> (Option<String>, Option<usize>) {
        let mut text = text.to_owned();
        let area = ScrollArea::vertical().id_salt(self.name).auto_shrink(false);
        let (has_changed, cursor) =
            frame(ui).show(ui, |ui| area.show(ui, |ui| self.field(ui, &mut text)).inner).inner;
        let offset =
            cursor.map(|at| text.char_indices().nth(at).map_or(text.len(), |(offset, _)| offset));
        (has_changed.then_some(text), offset)
    }

    fn field(&self, ui: &mut Ui, text: &mut String) -> (bool, Option<usize>) {
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = coloured(ui, text.as_str(), self.faulty_line);
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let id = Id::unique(self.name);
        let output = TextEdit::multiline(text)
            .id(id)
            .font(font())
            .frame(Frame::new().inner_margin(Margin { left: GUTTER, ..Margin::ZERO }))
            .desired_width(f32::INFINITY)
            .min_size(ui.available_size())
            .layouter(&mut layouter)
            .show(ui);
        ui.ctx().accesskit_node_builder(id, |node| node.set_label(self.name));

        let palette = Palette::of(ui);
        let corner = output.galley_pos;
        let mut number = 0;
        let mut begins_a_line = true;
        for row in &output.galley.rows {
            number += usize::from(begins_a_line);
            let spot = pos2(corner.x - 10.0, corner.y + row.pos.y);
            if std::mem::replace(&mut begins_a_line, row.ends_with_newline)
                && ui.clip_rect().expand(20.0).contains(spot)
            {
                let (mark, ink) = if Some(number) == self.faulty_line {
                    ("⚠", palette.alarm)
                } else {
                    ("", palette.faint_ink)
                };
                ui.painter().text(spot, Align2::RIGHT_TOP, format!("{mark}{number}"), font(), ink);
            }
        }

        let has_focus = output.response.has_focus();
        let wanted = (self.shown.map(|(piece, _)| piece), self.faulty_line);
        let before = ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or_default(id.with("shown")), wanted)
        });
        if before != wanted && !has_focus {
            let faulty = self
                .faulty_line
                .map(|line| text.split_inclusive('\n').take(line - 1).map(str::len).sum());
            if let Some(start) =
                faulty.or(self.shown.map(|(_, start)| start)).and_then(|it| text.get(..it))
            {
                let place = output.galley.pos_from_cursor(CCursor::new(start.chars().count()));
                ui.scroll_to_rect(place.translate(corner.to_vec2()), Some(Align::Center));
            }
        }
        let cursor =
            output.cursor_range.filter(|_| has_focus).map(|range| range.primary.index.into());
        (output.response.changed(), cursor)
    }
}
