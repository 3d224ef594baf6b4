//! What a new match must be like, whoever asks for it.

use std::sync::Arc;

use turnback_ai::HUMAN;
use turnback_core::{Problem, Viewer};
use turnback_rules::Rules;

use super::lobby::bot;
use super::storage::{RoomRecord, SeatHolder, json, start};
use crate::limits::MAX_VIEW_BYTES;
use crate::shelf::{Setup, Shelf};
use crate::{names, secrets};
use turnback_protocol::Creation;

const MAX_SECONDS: u32 = 30 * 24 * 3600;
const MAX_OPTIONS_BYTES: usize = 4096;

pub(super) fn create(
    rules: &dyn Rules,
    shelf: &Shelf,
    creation: &Creation,
) -> Result<(Arc<Setup>, RoomRecord), Problem> {
    let Creation {
        ref name, ref options, ref players, public, turn_seconds, stand_in_seconds, ..
    } = *creation;
    names::checked(name)?;
    turn_seconds
        .iter()
        .try_for_each(|&it| Problem::unless_within("`turn_seconds`", it, &(1..=MAX_SECONDS)))?;
    stand_in_seconds
        .iter()
        .try_for_each(|&it| Problem::unless_within("`stand_in_seconds`", it, &(0..=MAX_SECONDS)))?;
    if json(options).len() > MAX_OPTIONS_BYTES {
        return Err(Problem::new("the options are over 4 KiB", "Use shorter names for the files."));
    }
    let variant = rules.set_up(options, creation)?;
    let setup = shelf.share(variant.clone(), variant.to_json());
    let variant = setup.variant.clone();
    let revision = rules.about().revision;
    let trial = start(&*variant, revision, options, secrets::key())?;
    let seen = trial
        .seen_by(Viewer::AllSeeing)
        .map_err(|why| Problem::new(why, "This is a bug in the game."))?;
    if seen.view_json().is_ok_and(|view| view.get().len() > MAX_VIEW_BYTES) {
        return Err(Problem::new(
            "a view of this setup is over 1 MiB",
            "Use a smaller map, or fewer cards.",
        ));
    }
    let seats = usize::from(variant.seats());
    let place = |name: &String| {
        if name.trim().eq_ignore_ascii_case(HUMAN) {
            Ok(SeatHolder::Free)
        } else {
            bot(&*variant, name).map(|it| SeatHolder::Bot(it.to_string()))
        }
    };
    let places = if players.is_empty() {
        vec![SeatHolder::Free; seats]
    } else {
        players.iter().take(seats + 1).map(place).collect::<Result<_, _>>()?
    };
    if places.len() != seats || !places.contains(&SeatHolder::Free) {
        let remedy =
            format_args!("Name one for each of the {seats} seats, with `human` for at least one.");
        return Err(Problem::new("those cannot be the players", remedy));
    }
    Ok((
        setup,
        RoomRecord {
            revision,
            options: options.clone(),
            is_public: public,
            turn_seconds,
            stand_in_seconds,
            places,
            chat: Vec::new(),
            round: 0,
            key: [0; 32],
            crash: None,
        },
    ))
}
