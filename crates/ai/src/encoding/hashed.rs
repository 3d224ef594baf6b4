//! The encoding of a game that has none of its own.

use std::hash::Hasher;

use fnv::FnvHasher;
use serde_json::Value as Json;
use turnback_core::Game;

use super::{Encoding, Field, Layout, Menu, Numbers, Observation};
use crate::random::pause;
use crate::{Decision, Sight};

const BUCKETS: usize = 512;
/// A longer list of offers is picked from by its page, and then the place in that.
const PAGE: usize = 256;
const WAIT: usize = PAGE;

/// The view's leaves, hashed by their paths. An action is a place in the list of offers.
#[derive(Clone)]
pub(crate) struct Hashed;

fn hash(start: u64, text: &str) -> u64 {
    let mut hasher = FnvHasher::with_key(start);
    hasher.write(text.as_bytes());
    hasher.write_u8(0xff);
    hasher.finish()
}

fn bucket(hash: u64) -> [usize; 1] {
    [(hash >> 32 ^ hash) as u32 as usize % BUCKETS]
}

/// A number may be an amount or a name, so it counts as both.
fn add_leaves(json: &Json, path: u64, [values, amounts]: &mut [Numbers; 2]) {
    let mut open = vec![(json, path)];
    while let Some((json, path)) = open.pop() {
        match json {
            Json::Object(fields) => {
                open.extend(fields.iter().map(|(key, it)| (it, hash(path, key))));
            }
            Json::Array(items) => {
                open.extend(
                    items.iter().zip(0..).map(|(it, place)| (it, hash(path, &place.to_string()))),
                );
            }
            leaf => {
                values.add(bucket(hash(path, &leaf.to_string())), 1);
                amounts.add(bucket(path), leaf.as_i64().unwrap_or_default());
            }
        }
    }
}

impl<G: Game> Encoding<G> for Hashed {
    fn layout(&self) -> Layout {
        let fields = [
            Field::new("values", [BUCKETS], 0..=i16::MAX),
            Field::new("amounts", [BUCKETS], i16::MIN..=i16::MAX),
            Field::new("seat", [1], 0..=turnback_core::Seats::MAX as i16 - 1),
        ];
        let mut layout = Layout::new(1, fields).in_parts(2);
        layout.add_actions((0..PAGE).map(|place| format!("offer {place}")));
        layout.add_actions(G::TICKS_PER_SECOND.map(|_| "wait"));
        layout
    }

    fn observe(&self, sight: &Sight<G>, observation: Observation) {
        let [values, amounts, mut seat] = observation.fields();
        let view = serde_json::to_value(&*sight.view()).unwrap_or_default();
        add_leaves(&view, FnvHasher::default().finish(), &mut [values, amounts]);
        seat.add([0], sight.seat().0);
    }

    fn offer(&self, sight: &Sight<G>, menu: &mut Menu<G>) {
        let offered: Vec<_> = sight.offered().take(PAGE * PAGE).collect();
        let first_part = usize::from(offered.len() <= PAGE);
        for (place, play) in offered.into_iter().enumerate() {
            let decision = Decision::play(play).then_rest(pause::<G>());
            menu.spell(&[place / PAGE, place % PAGE][first_part..], decision);
        }
        if G::TICKS_PER_SECOND.is_some() {
            menu.spell(&[WAIT], Decision::pass().then_rest(pause::<G>()));
        }
    }
}
