//! Offers the words that begin as the one being typed does.

use std::ops::Range;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Area, Button, Frame, Id, Key, Modifiers, Order, Rect, Ui};

use super::colours::font;
use crate::theme::{self, Palette, SMALL};
use crate::widgets::named;

const MAX_OFFERED: usize = 8;
const TALLEST: f32 = 230.0;

/// A word that can be completed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// As it is typed.
    pub text: String,
    /// What it is, or an example.
    pub hint: String,
}

/// The list while it is open.
#[derive(Clone, Default)]
pub(super) struct Offer {
    /// The bytes that a word would replace.
    pub(super) typed: Range<usize>,
    words: Vec<Word>,
    /// Until an arrow has picked one, Enter is still a new line.
    picked: Option<usize>,
}

impl Offer {
    /// The words for what stands before a cursor, if at least so many letters do.
    pub(super) fn at(text: &str, cursor: usize, words: &[Word], least: usize) -> Option<Self> {
        let before = &text[..cursor];
        let start = before.trim_end_matches(|it: char| it.is_alphanumeric() || it == '_').len();
        let typed = before[start..].to_lowercase();
        let line = before.rsplit('\n').next().unwrap_or_default();
        let is_in_prose =
            line.contains('#') || line.contains("//") || line.matches('"').count() % 2 == 1;
        let fits =
            |word: &&Word| word.text.trim_start_matches('"').to_lowercase().starts_with(&typed);
        let mut words: Vec<_> = words.iter().filter(fits).cloned().collect();
        words.sort_by_key(|word| word.text.len());
        words.dedup_by(|a, b| a.text == b.text);
        let is_done = matches!(&words[..], [only] if only.text == before[start..]);
        let is_wanted =
            typed.chars().count() >= least && !is_in_prose && !is_done && !words.is_empty();
        is_wanted.then_some(Self { typed: start..cursor, words, picked: None })
    }

    /// In an empty field Tab goes on to the next.
    pub(super) fn takes_tab(&self) -> bool {
        self.picked.is_some() || !self.typed.is_empty()
    }

    /// Takes the keys that steer the list, and gives any word that they accept.
    pub(super) fn steer(&mut self, ui: &Ui) -> Option<String> {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let count = self.words.len();
        if pressed(Key::ArrowDown) {
            self.picked = Some(self.picked.map_or(0, |place| (place + 1) % count));
        }
        if pressed(Key::ArrowUp) {
            self.picked = Some((self.picked.unwrap_or(0) + count - 1) % count);
        }
        let accepts =
            self.takes_tab() && pressed(Key::Tab) || self.picked.is_some() && pressed(Key::Enter);
        accepts.then(|| self.words[self.picked.unwrap_or(0)].text.clone())
    }

    /// Gives any word that was clicked, and whether the pointer is on the list.
    pub(super) fn show(&self, ui: &Ui, id: Id, word: Rect) -> (Option<String>, bool) {
        let palette = Palette::of(ui);
        let picked = self.picked.unwrap_or(0);
        let has_room_below = word.bottom() + TALLEST < ui.ctx().content_rect().bottom();
        let pivot = if has_room_below { Align2::LEFT_TOP } else { Align2::LEFT_BOTTOM };
        let corner = if has_room_below { word.left_bottom() } else { word.left_top() };
        let area =
            Area::new(id).order(Order::Foreground).pivot(pivot).fixed_pos(corner).fade_in(false);
        let shown = area.show(ui.ctx(), |ui| {
            crate::compact::make_compact(ui);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let mut clicked = None;
            Frame::menu(ui.style()).inner_margin(4).show(ui, |ui| {
                let first = (picked + 1).saturating_sub(MAX_OFFERED);
                for (place, word) in self.words.iter().enumerate().skip(first).take(MAX_OFFERED) {
                    let mut line = LayoutJob::default();
                    let hint: String = word.hint.chars().take(56).collect();
                    line.append(&word.text, 0.0, TextFormat::simple(font(), palette.accent_ink));
                    line.append(
                        &hint,
                        12.0,
                        TextFormat::simple(theme::regular(SMALL - 1.0), palette.faint_ink),
                    );
                    let button = Button::new(line)
                        .frame_when_inactive(place == picked)
                        .sense(egui::Sense::CLICK);
                    if named(ui.add(button), &format!("Complete {}", word.text)).clicked() {
                        clicked = Some(word.text.clone());
                    }
                }
                let more = self.words.len().saturating_sub(first + MAX_OFFERED);
                crate::widgets::note(
                    ui,
                    if more > 0 {
                        format!("  Tab takes it. ↓ for {more} more")
                    } else {
                        "  Tab takes it.".to_owned()
                    },
                );
            });
            clicked
        });
        (shown.inner, shown.response.contains_pointer())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(text: &str) -> Vec<String> {
        let word = |text: &str| Word { text: text.to_owned(), hint: String::new() };
        let words = ["shuffle", "show", "\"She-Wolf\"", "draw"].map(word);
        let offer = Offer::at(text, text.len(), &words, 2);
        offer.into_iter().flat_map(|offer| offer.words).map(|word| word.text).collect()
    }

    #[test]
    fn the_shortest_words_that_begin_so_come_first_in_any_letter_case() {
        assert_eq!(offered("on play: SH"), ["show", "shuffle", "\"She-Wolf\""]);
    }

    #[test]
    fn nothing_is_offered_for_a_letter_a_whole_word_a_comment_or_a_quote() {
        for text in ["s", "draw", "# sh", "say \"sh", "xy"] {
            assert!(offered(text).is_empty(), "{text}");
        }
    }
}
