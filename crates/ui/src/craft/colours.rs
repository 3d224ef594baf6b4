//! Code in colours.

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId, Ui};

use crate::theme::Palette;

/// A longer text is shown in one colour, to keep typing quick.
const MAX_COLOURED_BYTES: usize = 100_000;

pub(super) fn font() -> FontId {
    FontId::monospace(12.5)
}

/// Comments are faint, texts have one colour, and names with a capital another. `keywords` have a third.
pub fn coloured(ui: &Ui, code: &str, faulty_lines: &[usize], keywords: &[&str]) -> LayoutJob {
    let palette = Palette::of(ui);
    let mut job = LayoutJob::default();
    let quoted = palette.ink.lerp_to_gamma(Color32::from_rgb(0x2f, 0xa8, 0x66), 0.7);
    let keyword = palette.ink.lerp_to_gamma(Color32::from_rgb(0x3f, 0x8f, 0xf0), 0.65);
    // Wide indents at half their width leave more of a narrow line for the words.
    let first_indented = code.lines().find(|line| line.starts_with(' '));
    let is_deep = first_indented.is_some_and(|line| line.starts_with("    "));
    let indent_font = FontId::monospace(font().size / if is_deep { 2.0 } else { 1.0 });
    for (mut line, number) in code.split_inclusive('\n').zip(1..) {
        let is_faulty = faulty_lines.contains(&number);
        let background =
            if is_faulty { palette.alarm.gamma_multiply(0.22) } else { Color32::TRANSPARENT };
        let (indent, rest) = line.split_at(line.len() - line.trim_start_matches(' ').len());
        job.append(indent, 0.0, TextFormat::simple(indent_font.clone(), palette.ink));
        line = rest;
        while let Some(first) = line.chars().next() {
            let word =
                line.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(line.len());
            let (length, colour) = match first {
                _ if code.len() > MAX_COLOURED_BYTES => (line.len(), palette.ink),
                _ if first == '#' || line.starts_with("//") => (line.len(), palette.faint_ink),
                '"' => (line[1..].find('"').map_or(line.len(), |end| end + 2), quoted),
                _ if first.is_uppercase() => (word.max(first.len_utf8()), palette.accent_ink),
                _ if keywords.contains(&&line[..word]) => (word, keyword),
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
