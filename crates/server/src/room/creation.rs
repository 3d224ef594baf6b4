//! What a new match must be like, whoever asks for it.

use std::sync::Arc;

use turnback_ai::HUMAN;
use turnback_core::{Problem, Viewer};
use turnback_protocol::{Creation, MAX_PICTURE_BYTES};
use turnback_rules::Rules;

use super::Room;
use super::lobby::bot;
use super::storage::{RoomRecord, SeatHolder, json, start};
use crate::limits::{MAX_PICTURES, MAX_VIEW_BYTES};
use crate::secrets;
use crate::shelf::{Setup, Shelf};

const MAX_SECONDS: u32 = 30 * 24 * 3600;
const MAX_OPTIONS_BYTES: usize = 4096;

pub(super) fn create(
    rules: &dyn Rules,
    shelf: &Shelf,
    creation: &Creation,
) -> Result<(Arc<Setup>, RoomRecord), Problem> {
    let Creation { ref options, ref players, public, turn_seconds, stand_in_seconds, .. } =
        *creation;
    turn_seconds
        .iter()
        .try_for_each(|&it| Problem::unless_within("`turn_seconds`", it, &(1..=MAX_SECONDS)))?;
    stand_in_seconds
        .iter()
        .try_for_each(|&it| Problem::unless_within("`stand_in_seconds`", it, &(0..=MAX_SECONDS)))?;
    if json(options).len() > MAX_OPTIONS_BYTES {
        return Err(Problem::new("the options are over 4 KiB", "Use shorter names for the files."));
    }
    check_pictures(creation)?;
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
            pictures: (!creation.pictures.is_empty()).then(|| secrets::seed() as u32),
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

/// The server never looks into one. Each client limits the pixels of those that it reads.
fn check_pictures(Creation { pictures, .. }: &Creation) -> Result<(), Problem> {
    let bytes: usize =
        pictures.values().map(|base64| base64.trim_end_matches('=').len() * 3 / 4).sum();
    if bytes > MAX_PICTURE_BYTES || pictures.len() > MAX_PICTURES {
        let cause = format!("a match may have {MAX_PICTURES} pictures, of 1 MiB together");
        return Err(Problem::new(cause, "Send fewer, or smaller ones."));
    }
    Ok(())
}

impl Room {
    /// Takes another setup and other bots. People keep their seats, and say anew that they are ready.
    pub(super) fn set_up_anew(&mut self, creation: &Creation) -> Result<(), Problem> {
        if self.record.round > 0 || creation.game != self.rules.about().name {
            let cause = "only a game's options can change, and only before its first round";
            return Err(Problem::new(cause, "Make another match."));
        }
        let (setup, RoomRecord { options, pictures, mut places, .. }) =
            create(&*self.rules, &self.shelf, creation)?;
        for (index, place) in self.record.places.iter().enumerate() {
            if let SeatHolder::Person { name, token, .. } = place.clone() {
                let kept = places.get_mut(index).ok_or_else(|| {
                    Problem::new(
                        format_args!("that leaves no seat for {name}"),
                        "Free theirs first.",
                    )
                })?;
                *kept = SeatHolder::Person { name, token, is_ready: false };
            }
        }
        self.acks.resize(places.len(), 0);
        self.setup = setup;
        self.record.options = options;
        self.record.pictures = pictures;
        self.record.places = places;
        self.unsaved.pictures = Some(json(&creation.pictures));
        self.note_change();
        Ok(())
    }
}
