//! The suit and rank in a card's corner.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the suits need no introduction")]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

/// Each suit, with its letter and its sign.
const SUITS: [(Suit, char, char); 4] = [
    (Suit::Spades, 'S', '♠'),
    (Suit::Hearts, 'H', '♥'),
    (Suit::Diamonds, 'D', '♦'),
    (Suit::Clubs, 'C', '♣'),
];
const LOWEST_RANK: u8 = 2;
const RANKS: [&str; 13] = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

impl Suit {
    /// Whether it is hearts or diamonds.
    pub fn is_red(self) -> bool {
        matches!(self, Self::Hearts | Self::Diamonds)
    }

    /// Its sign, such as `♥`.
    pub fn sign(self) -> char {
        SUITS[self as usize].2
    }
}

/// A suit and a rank. It is shown as `10♥`, or with `{:#}` as files have it, `10H`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pips {
    /// From 2 to 10, then 11 for a jack up to 14 for an ace.
    pub rank: u8,
    /// The suit.
    pub suit: Suit,
}

impl Pips {
    /// Reads `10H`, `10h` or `10♥`.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let mut letters = text.chars();
        let last = letters.next_back()?.to_ascii_uppercase();
        let &(suit, ..) =
            SUITS.iter().find(|(_, letter, sign)| [*letter, *sign].contains(&last))?;
        let place = RANKS.iter().position(|rank| rank.eq_ignore_ascii_case(letters.as_str()))?;
        Some(Self { rank: LOWEST_RANK + place as u8, suit })
    }

    /// The rank as it is printed.
    pub fn rank_name(self) -> &'static str {
        rank_name(self.rank).unwrap_or("?")
    }
}

pub(crate) fn rank_name(rank: u8) -> Option<&'static str> {
    RANKS.get(usize::from(rank.checked_sub(LOWEST_RANK)?)).copied()
}

impl fmt::Display for Pips {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (_, letter, sign) = SUITS[self.suit as usize];
        write!(f, "{}{}", self.rank_name(), if f.alternate() { letter } else { sign })
    }
}
