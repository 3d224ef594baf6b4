//! Keys, tokens and codes, all from the system's randomness.

use sha2::{Digest, Sha256};

/// 32 signs, with none that is easily taken for another.
const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
pub(crate) const CODE_LENGTH: usize = 10;

pub(crate) fn key() -> [u8; 32] {
    let mut key = [0; 32];
    getrandom::fill(&mut key).expect("no match may be played without the system's randomness");
    key
}

/// For a bot's dice.
pub(crate) fn seed() -> u64 {
    getrandom::u64().expect("no match may be played without the system's randomness")
}

/// 160 bits.
pub(crate) fn token() -> String {
    key().iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
}

/// 50 bits.
pub(crate) fn code() -> String {
    token()[..CODE_LENGTH].to_owned()
}

pub(crate) fn hashed(token: &str) -> String {
    format!("{:x}", Sha256::digest(token))
}
