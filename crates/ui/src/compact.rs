//! Small controls, for pages that have much to show.

use egui::{
    Align, Button, ComboBox, Layout, Margin, Response, RichText, TextEdit, TextStyle, Ui,
    WidgetInfo, vec2,
};

use crate::theme::{self, SMALL};
use crate::widgets::{is_entered, named};

/// Makes all that follows in a `Ui` smaller.
pub fn make_compact(ui: &mut Ui) {
    let style = ui.style_mut();
    for text in [TextStyle::Body, TextStyle::Button] {
        style.text_styles.insert(text, theme::regular(SMALL));
    }
    style.text_styles.insert(TextStyle::Small, theme::regular(SMALL - 1.0));
    style.spacing.item_spacing = vec2(6.0, 4.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size = vec2(24.0, 24.0);
    style.spacing.indent = 16.0;
}

/// A small heading.
pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).font(theme::bold(SMALL + 1.0)));
}

/// A button with a fuller name than it shows, which says whether it was pressed.
pub fn button(ui: &mut Ui, is_enabled: bool, text: &str, name: &str) -> bool {
    named(ui.add_enabled(is_enabled, Button::new(text)), name).on_hover_text(name).clicked()
}

/// A line whose `buttons` stand at its right end, last first, with `rest` in the room that is left.
pub fn row<T>(
    ui: &mut Ui,
    shared: &mut T,
    buttons: impl FnOnce(&mut Ui, &mut T),
    rest: impl FnOnce(&mut Ui, &mut T),
) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons(ui, shared);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| rest(ui, shared));
        });
    });
}

/// A field as wide as there is room for.
pub fn input(ui: &mut Ui, name: &str, hint: &str, text: &mut String, max_chars: usize) -> Response {
    let field = TextEdit::singleline(text)
        .id_salt(name)
        .hint_text(hint)
        .char_limit(max_chars)
        .margin(Margin::symmetric(8, 3));
    let response = ui.add(field.desired_width(f32::INFINITY));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// A field with a button, which says whether either that or Enter was pressed.
pub fn prompt(ui: &mut Ui, [name, hint, verb]: [&str; 3], text: &mut String) -> bool {
    const MAX_CHARS: usize = 100_000;
    let mut is_sent = false;
    let has_text = !text.trim().is_empty();
    row(
        ui,
        &mut is_sent,
        |ui, is_sent| *is_sent = ui.add_enabled(has_text, Button::new(verb)).clicked(),
        |ui, is_sent| {
            *is_sent |= is_entered(&input(ui, name, hint, text, MAX_CHARS));
        },
    );
    is_sent && has_text
}

/// A menu that changes what is `chosen`.
pub fn menu<T: PartialEq>(ui: &mut Ui, name: &str, chosen: &mut T, choices: Vec<(T, String)>) {
    let shown = choices
        .iter()
        .find(|(value, _)| value == chosen)
        .map(|(_, text)| text.clone())
        .unwrap_or_default();
    let menu = ComboBox::from_id_salt(name).selected_text(shown).width(60.0).show_ui(ui, |ui| {
        make_compact(ui);
        for (value, text) in choices {
            if named(ui.selectable_label(value == *chosen, &text), &format!("{name}: {text}"))
                .clicked()
            {
                *chosen = value;
            }
        }
    });
    menu.response.widget_info(|| WidgetInfo::labeled(egui::Role::ComboBox, true, name));
}
