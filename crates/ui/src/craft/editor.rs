//! A field for code, with colours, completion, matching brackets, and marks on lines that are wrong.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{
    Align, Align2, Frame, Id, Key, Margin, Modifiers, ScrollArea, StrokeKind, TextBuffer, TextEdit,
    Ui, pos2,
};

use super::brackets::pair_at;
use super::colours::{coloured, font};
use super::completion::{Offer, Word};
use crate::theme::Palette;

const GUTTER: i8 = 38;
/// Fewer letters than this would fit too many words.
const LETTERS_TO_COMPLETE: usize = 2;

/// The frame around a page of code.
pub fn frame(ui: &Ui) -> Frame {
    let palette = Palette::of(ui);
    Frame::new().fill(palette.card).stroke((1.0, palette.line)).corner_radius(10).inner_margin(8)
}

/// How much room an [`Editor`] takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// All that there is, with line numbers.
    #[default]
    Page,
    /// A few lines, and more as it needs them.
    Cell,
    /// One line, whose words are offered as soon as it has the focus.
    Line,
}

/// A field for code.
#[derive(Default)]
pub struct Editor<'a> {
    /// What screen readers call it. No other on the page has the same.
    pub name: &'a str,
    /// How much room it takes.
    pub shape: Shape,
    /// Shown while it is empty.
    pub hint: &'a str,
    /// Counted from 1.
    pub faulty_lines: &'a [usize],
    /// Something to scroll to whenever it is another than before, and where in the text it begins.
    pub shown: Option<(usize, usize)>,
    /// What it completes.
    pub words: &'a [Word],
    /// What it colours as the language's own.
    pub keywords: &'a [&'a str],
}

/// What came of showing an [`Editor`].
pub struct Edited {
    /// The new text, if it has changed.
    pub text: Option<String>,
    /// Where in that the cursor is, while it has the focus.
    pub cursor: Option<usize>,
}

fn offset_of(text: &str, place: usize) -> usize {
    text.char_indices().nth(place).map_or(text.len(), |(offset, _)| offset)
}

impl Editor<'_> {
    /// Shows a text.
    pub fn show(&self, ui: &mut Ui, before: &str) -> Edited {
        let mut text = before.to_owned();
        let cursor = if self.shape == Shape::Page {
            let area = ScrollArea::vertical().id_salt(self.name).auto_shrink(false);
            frame(ui).show(ui, |ui| area.show(ui, |ui| self.edit(ui, &mut text)).inner).inner
        } else {
            self.edit(ui, &mut text)
        };
        Edited { text: (text != before).then_some(text), cursor }
    }

    fn edit(&self, ui: &mut Ui, text: &mut String) -> Option<usize> {
        let id = Id::unique(self.name);
        let list = id.with("completion");
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let mut offer = ui.data_mut(|data| data.remove_temp::<Option<Offer>>(list)).flatten();
        offer.take_if(|offer| text.get(offer.typed.clone()).is_none());
        let keyed = offer.as_mut().filter(|_| has_focus).and_then(|offer| offer.steer(ui));
        if let Some((word, offer)) = keyed.and_then(|word| Some((word, offer.take()?))) {
            replace(ui, id, text, offer.typed, &word);
        }
        let asks = has_focus && ui.input_mut(|it| it.consume_key(Modifiers::CTRL, Key::Space));

        let output = self.field(ui, id, text, offer.as_ref().is_some_and(Offer::takes_tab));
        let place =
            output.cursor_range.filter(|_| output.response.has_focus()).map(|it| it.primary);
        let cursor = place.map(|place| offset_of(text, place.index.into()));
        if let Some(cursor) = cursor {
            let is_opened = asks || self.shape == Shape::Line && output.response.gained_focus();
            let least =
                if is_opened || self.shape == Shape::Line { 0 } else { LETTERS_TO_COMPLETE };
            if is_opened || output.response.changed() {
                offer = Offer::at(text, cursor, self.words, least);
            }
            offer.take_if(|offer| offer.typed.end != cursor);
            if output.response.changed() && ui.input(|input| input.key_pressed(Key::Enter)) {
                replace(ui, id, text, cursor..cursor, &indent_after(&text[..cursor]));
            }
        }
        if let Some(open) = offer.take() {
            let start = CCursor::new(text[..open.typed.start].chars().count());
            let word = output.galley.pos_from_cursor(start).translate(output.galley_pos.to_vec2());
            match open.show(ui, list, word.expand2(egui::vec2(10.0, 4.0))) {
                (Some(word), _) => replace(ui, id, text, open.typed, &word),
                (None, is_pointed_at) => {
                    offer = (cursor.is_some() || is_pointed_at).then_some(open);
                }
            }
        }
        ui.data_mut(|data| data.insert_temp(list, offer));
        if let Some(place) = place {
            paint_brackets(ui, &output, place.index.into());
        }
        if self.shape == Shape::Page {
            self.paint_numbers(ui, &output);
            self.scroll(ui, id, &output);
        }
        cursor
    }

    fn field(&self, ui: &mut Ui, id: Id, text: &mut String, keeps_tab: bool) -> TextEditOutput {
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = coloured(ui, text.as_str(), self.faulty_lines, self.keywords);
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let margin = Margin::symmetric(8, 3);
        let field = match self.shape {
            Shape::Page => TextEdit::multiline(text)
                .frame(Frame::new().inner_margin(Margin { left: GUTTER, ..Margin::ZERO }))
                .min_size(ui.available_size())
                .font(font())
                .layouter(&mut layouter),
            Shape::Cell => TextEdit::multiline(text)
                .desired_rows(3)
                .margin(margin)
                .font(font())
                .layouter(&mut layouter),
            Shape::Line => TextEdit::singleline(text).margin(margin),
        };
        let output = field
            .id(id)
            .hint_text(self.hint)
            .lock_focus(keeps_tab)
            .desired_width(f32::INFINITY)
            .show(ui);
        ui.ctx().accesskit_node_builder(id, |node| node.set_label(self.name));
        output
    }

    fn paint_numbers(&self, ui: &Ui, output: &TextEditOutput) {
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
                let (mark, ink) = if self.faulty_lines.contains(&number) {
                    ("⚠", palette.alarm)
                } else {
                    ("", palette.faint_ink)
                };
                ui.painter().text(spot, Align2::RIGHT_TOP, format!("{mark}{number}"), font(), ink);
            }
        }
    }

    fn scroll(&self, ui: &Ui, id: Id, output: &TextEditOutput) {
        let text = output.galley.text();
        let faulty_line = self.faulty_lines.first().copied();
        let wanted = (self.shown.map(|(piece, _)| piece), faulty_line);
        let before = ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or_default(id.with("shown")), wanted)
        });
        if before == wanted || output.response.has_focus() {
            return;
        }
        let faulty =
            faulty_line.map(|line| text.split_inclusive('\n').take(line - 1).map(str::len).sum());
        if let Some(start) =
            faulty.or(self.shown.map(|(_, start)| start)).and_then(|it| text.get(..it))
        {
            let place = output.galley.pos_from_cursor(CCursor::new(start.chars().count()));
            ui.scroll_to_rect(place.translate(output.galley_pos.to_vec2()), Some(Align::Center));
        }
    }
}

/// Puts words in the place of some bytes, and the cursor after them.
fn replace(ui: &Ui, id: Id, text: &mut String, bytes: std::ops::Range<usize>, words: &str) {
    let end = CCursor::new(text[..bytes.start].chars().count() + words.chars().count());
    text.replace_range(bytes, words);
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(end)));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
    ui.ctx().request_repaint();
}

/// A new line is as far in as the one above, or further if that opens a block.
fn indent_after(text: &str) -> String {
    let Some(above) = text.strip_suffix('\n').and_then(|it| it.rsplit('\n').next()) else {
        return String::new();
    };
    let more = match above.trim_end().chars().last() {
        None => return String::new(),
        Some(':') => 2,
        Some('(' | '[') => 4,
        Some(_) => 0,
    };
    " ".repeat(above.len() - above.trim_start_matches(' ').len() + more)
}

fn paint_brackets(ui: &Ui, output: &TextEditOutput, cursor: usize) {
    let Some((bracket, partner)) = pair_at(output.galley.text(), cursor) else { return };
    let colour = if partner.is_some() { Palette::of(ui).accent } else { Palette::of(ui).alarm };
    let width = ui.fonts_mut(|fonts| fonts.glyph_width(&font(), '('));
    for place in [bracket].into_iter().chain(partner) {
        let cursor = CCursor { prefer_next_row: true, ..CCursor::new(place) };
        let edge = output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2());
        let rect = edge.with_max_x(edge.left() + width);
        ui.painter().rect(rect, 2, colour.gamma_multiply(0.25), (1.0, colour), StrokeKind::Outside);
    }
}
