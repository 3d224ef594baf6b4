//! Tiled writes places in pixels, with any fraction. Only the whole part decides the tile.

use serde::Deserialize;

/// A number of pixels, rounded down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "serde_json::Number")]
pub(super) struct Pixels(pub(super) i64);

impl Pixels {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        // What is left of a rounding error, such as `-1.1e-13`.
        if text.contains("e-") {
            return Some(Self(0));
        }
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let is_lower = text.starts_with('-') && fraction.bytes().any(|digit| digit != b'0');
        Some(Self(i64::from(whole.parse::<i32>().ok()?) - i64::from(is_lower)))
    }
}

impl TryFrom<serde_json::Number> for Pixels {
    type Error = &'static str;

    fn try_from(number: serde_json::Number) -> Result<Self, Self::Error> {
        Self::parse(&number.to_string()).ok_or("this is too far from the map")
    }
}
