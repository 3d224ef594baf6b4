//! The colours, type and spacing of every screen.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak,
    Margin, Stroke, Style, TextStyle, Theme, Ui, vec2,
};

/// The space between things that belong together.
pub const GAP: f32 = 10.0;
/// The space inside a card, and between cards.
pub const PADDING: f32 = 18.0;
/// How round a card's corners are.
pub const ROUNDING: u8 = 14;

/// The size of a note beside something else.
pub const SMALL: f32 = 13.0;
/// The size of ordinary text.
pub const BODY: f32 = 15.0;
/// The size of a card's heading.
pub const HEADING: f32 = 20.0;
/// The size of a page's title.
pub const TITLE: f32 = 28.0;

const BOLD: &str = "bold";

/// The colours of a theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Palette {
    /// Behind everything.
    pub page: Color32,
    /// A card or a bar.
    pub card: Color32,
    /// A button or a field.
    pub control: Color32,
    /// An outline.
    pub line: Color32,
    /// Text.
    pub ink: Color32,
    /// Text of less importance.
    pub faint_ink: Color32,
    /// What is chosen, and the thing to press.
    pub accent: Color32,
    /// The accent as the colour of text.
    pub accent_ink: Color32,
    /// Text on the accent.
    pub on_accent: Color32,
    /// Something is wrong or urgent.
    pub alarm: Color32,
}

/// A colour from its `0xRRGGBB` number.
pub const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

#[expect(clippy::unreadable_literal, reason = "colours are known by their six digits")]
impl Palette {
    const DARK: Self = Self {
        page: rgb(0x12151f),
        card: rgb(0x1d2231),
        control: rgb(0x2c3348),
        line: rgb(0x363e57),
        ink: rgb(0xeceff7),
        faint_ink: rgb(0x9ba4bd),
        accent: rgb(0xffb23e),
        accent_ink: rgb(0xffb23e),
        on_accent: rgb(0x241703),
        alarm: rgb(0xff7b6e),
    };

    const LIGHT: Self = Self {
        page: rgb(0xf1ede4),
        card: rgb(0xfffdf8),
        control: rgb(0xe9e3d6),
        line: rgb(0xd5cdbb),
        ink: rgb(0x23262f),
        faint_ink: rgb(0x626775),
        accent: rgb(0xf5a020),
        accent_ink: rgb(0x9c4f00),
        on_accent: rgb(0x241703),
        alarm: rgb(0xb92d1f),
    };

    /// The colours of the theme in use.
    pub fn of(ui: &Ui) -> Self {
        if ui.visuals().dark_mode { Self::DARK } else { Self::LIGHT }
    }
}

/// The colour of a seat in a game that has none of its own for it.
#[expect(clippy::unreadable_literal, reason = "colours are known by their six digits")]
pub fn seat_colour(seat: turnback_core::Seat) -> Color32 {
    rgb([0x4da3e8, 0xe8694d, 0xe8bb3c, 0x9f7fe8, 0x55c28b, 0xe87fb8, 0x4cc9cf, 0xb0875a]
        [seat.index() % 8])
}

/// A seat's colour as that of text, which must stand out in either theme.
pub(crate) fn legible(ui: &Ui, colour: Color32) -> Color32 {
    colour.lerp_to_gamma(Palette::of(ui).ink, if ui.visuals().dark_mode { 0.25 } else { 0.45 })
}

/// The ordinary typeface, at a whole size so that few sizes need rasterising.
pub fn regular(size: f32) -> FontId {
    FontId::proportional(size.round().max(1.0))
}

/// The heavy typeface.
pub fn bold(size: f32) -> FontId {
    FontId::new(regular(size).size, FontFamily::Name(BOLD.into()))
}

/// Gives a context the app's fonts and styles. Call it before the first frame.
#[doc(hidden)]
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(Theme::Dark, |style| dress(style, Palette::DARK));
    ctx.style_mut_of(Theme::Light, |style| dress(style, Palette::LIGHT));
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes, scale) in [
        ("regular", ttf_noto_sans::REGULAR, 1.0),
        (BOLD, ttf_noto_sans::BOLD, 1.0),
        ("monospace", epaint_default_fonts::HACK_REGULAR, 1.0),
        ("emoji", epaint_default_fonts::NOTO_EMOJI_REGULAR, 0.81),
        ("icons", epaint_default_fonts::EMOJI_ICON, 0.9),
    ] {
        let font = FontData::from_static(bytes).tweak(FontTweak { scale, ..FontTweak::default() });
        fonts.font_data.insert(name.to_owned(), Arc::new(font));
    }
    // The monospace font has the arrows that the others lack.
    for (family, names) in [
        (FontFamily::Proportional, ["regular", "emoji", "icons", "monospace"]),
        (FontFamily::Name(BOLD.into()), [BOLD, "emoji", "icons", "monospace"]),
        (FontFamily::Monospace, ["monospace", "regular", "emoji", "icons"]),
    ] {
        fonts.families.insert(family, names.map(String::from).into());
    }
    fonts
}

fn dress(style: &mut Style, palette: Palette) {
    style.text_styles.extend([
        (TextStyle::Small, regular(SMALL)),
        (TextStyle::Body, regular(BODY)),
        (TextStyle::Button, regular(BODY)),
        (TextStyle::Heading, bold(HEADING)),
    ]);
    style.interaction.selectable_labels = false;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, GAP);
    spacing.button_padding = vec2(14.0, 6.0);
    spacing.interact_size = vec2(34.0, 34.0);
    spacing.menu_margin = Margin::same(8);
    // A bar that floats and fades would leave no sign that there is more to see.
    spacing.scroll = egui::style::ScrollStyle {
        foreground_color: true,
        bar_outer_margin: 4.0,
        ..egui::style::ScrollStyle::solid()
    };
    spacing.combo_height = 400.0;
    spacing.slider_rail_height = 8.0;

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.page;
    visuals.window_fill = palette.card;
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.menu_corner_radius = CornerRadius::same(10);
    visuals.extreme_bg_color = palette.page;
    visuals.weak_text_color = Some(palette.faint_ink);
    visuals.selection.bg_fill = palette.accent;
    visuals.selection.stroke = Stroke::new(1.5, palette.on_accent);
    visuals.slider_trailing_fill = true;
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    for (look, fill, outline) in [
        (&mut widgets.noninteractive, palette.card, palette.line),
        (&mut widgets.inactive, palette.control, palette.control),
        (&mut widgets.hovered, palette.line, palette.faint_ink),
        (&mut widgets.active, palette.line, palette.ink),
        (&mut widgets.open, palette.line, palette.line),
    ] {
        look.bg_fill = fill;
        look.weak_bg_fill = fill;
        look.bg_stroke = Stroke::new(1.0, outline);
        look.fg_stroke = Stroke::new(1.5, palette.ink);
        look.corner_radius = CornerRadius::same(9);
        look.expansion = 0.0;
    }
}
