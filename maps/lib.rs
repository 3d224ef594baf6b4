//! The samples in this folder, so that an installed program has them too.

macro_rules! samples {
    ($($path:literal,)*) => { &[$((concat!("maps/", $path), include_str!($path))),*] };
}

/// Each one's path and text.
pub const FILES: &[(&str, &str)] = samples![
    "adventure/mill.ron",
    "bang/boomtown.ron",
    "bang/house-rules.ron",
    "bang/last-stand.scenario",
    "bang/willy.ron",
    "bomber/bowling-alley.txt",
    "bomber/crossroads.txt",
    "bomber/duel.txt",
    "rts/two-passes.json",
    "rts/vault.tmx",
];
