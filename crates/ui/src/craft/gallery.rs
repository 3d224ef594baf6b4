//! Cards in rows, of which only those in sight are drawn.

use egui::{
    Align2, CursorIcon, Painter, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2,
};
use turnback_core::folded;

use crate::theme::{self, Palette, SMALL};

/// What a search asks for.
pub struct Search(Vec<String>);

impl Search {
    /// Each of its words must be found, in any letter case.
    pub fn new(typed: &str) -> Self {
        Self(typed.split_whitespace().map(folded).collect())
    }

    /// Whether some texts have them all.
    pub fn finds(&self, texts: &[&str]) -> bool {
        self.0.iter().all(|word| texts.iter().any(|text| folded(text).contains(word)))
    }
}

/// How a card stands in a [`gallery`].
#[derive(Default)]
pub struct Exhibit {
    /// What screen readers call it.
    pub name: String,
    /// Whether it is the one that is being looked at.
    pub is_chosen: bool,
    /// A word on its corner, such as `changed`.
    pub mark: Option<String>,
    /// Whether that is a warning.
    pub is_alarming: bool,
}

/// Shows cards that are at least so wide, and gives the one that was pressed.
pub fn gallery<'a, T>(
    ui: &mut Ui,
    cards: &'a [T],
    least_width: f32,
    mut paint: impl FnMut(&T, &Painter, Rect) -> Exhibit,
) -> Option<&'a T> {
    let gap = ui.spacing().item_spacing.x;
    let room = ui.available_width() - 16.0 + gap;
    let columns = ((room / (least_width + gap)) as usize).max(1);
    let width = (room / columns as f32 - gap).floor();
    let size = vec2(width, (width * 1.4).round());
    let mut pressed = None;
    let area = ScrollArea::vertical().id_salt("gallery").auto_shrink(false);
    area.show_rows(ui, size.y, cards.len().div_ceil(columns), |ui, rows| {
        for row in cards.chunks(columns).skip(rows.start).take(rows.len()) {
            ui.horizontal(|ui| {
                for card in row {
                    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
                    let exhibit = paint(card, ui.painter(), rect.shrink2(vec2(3.0, 4.2)));
                    let name = || {
                        exhibit
                            .mark
                            .iter()
                            .fold(exhibit.name.clone(), |name, mark| format!("{name} ({mark})"))
                    };
                    response.widget_info(|| {
                        WidgetInfo::selected(Role::Button, true, exhibit.is_chosen, name())
                    });
                    decorate(ui, rect, &exhibit, response.has_focus() || response.hovered());
                    if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                        pressed = Some(card);
                    }
                }
            });
        }
    });
    pressed
}

fn decorate(ui: &Ui, rect: Rect, exhibit: &Exhibit, is_pointed_at: bool) {
    let palette = Palette::of(ui);
    let painter = ui.painter();
    if exhibit.is_chosen || is_pointed_at {
        let colour = if exhibit.is_chosen { palette.accent } else { palette.faint_ink };
        painter.rect_stroke(rect, 10, (2.5, colour), StrokeKind::Inside);
    }
    if let Some(mark) = &exhibit.mark {
        let words =
            painter.layout_no_wrap(mark.clone(), theme::bold(SMALL - 1.0), palette.on_accent);
        let corner = rect.right_top() + vec2(-1.0, rect.height() * 0.17);
        let label = Align2::RIGHT_TOP.anchor_size(corner, words.size() + vec2(12.0, 2.0));
        painter.rect_filled(
            label,
            8,
            if exhibit.is_alarming { palette.alarm } else { palette.accent },
        );
        painter.galley(label.min + vec2(6.0, 1.0), words, palette.on_accent);
    }
}
