//! What a new match must be like, whoever asks for it.

use turnback_ai::{HUMAN, Kit};
use turnback_core::{Game, Problem, Setup, Viewer};

use super::lobby::{bot, checked_name};
use super::storage::{Place, Record, json, start};
use crate::protocol::Creation;
use crate::server::limits::MAX_VIEW_BYTES;
use crate::server::secrets;

const MAX_SECONDS: u32 = 30 * 24 * 3600;
const MAX_OPTIONS_BYTES: usize = 4096;

pub(super) fn create<G: Game>(
    kit: &Kit<G>,
    creation: Creation,
) -> Result<(G::Setup, Record), Problem> {
    let Creation { name, options, files, players, public, turn_seconds, stand_in_seconds, .. } =
        creation;
    checked_name(&name)?;
    turn_seconds
        .iter()
        .try_for_each(|&it| Problem::unless_within("`turn_seconds`", it, &(1..=MAX_SECONDS)))?;
    stand_in_seconds
        .iter()
        .try_for_each(|&it| Problem::unless_within("`stand_in_seconds`", it, &(0..=MAX_SECONDS)))?;
    if json(&options).len() > MAX_OPTIONS_BYTES {
        return Err(Problem::new("the options are over 4 KiB", "Use shorter names for the files."));
    }
    let unsent = |path: &str| {
        Problem::new("this file was not sent with the setup", "Send it, as the server reads none.")
            .in_file(path)
    };
    let setup = G::Setup::from_choices(&options, &|path: &str| {
        files.get(path).cloned().ok_or_else(|| unsent(path))
    })?;
    let trial = start::<G>(&setup, &options, secrets::key())?;
    if json(&trial.state().view(Viewer::AllSeeing)).len() > MAX_VIEW_BYTES {
        return Err(Problem::new(
            "a view of this setup is over 1 MiB",
            "Use a smaller map, or fewer cards.",
        ));
    }
    let seats = usize::from(G::seats(&setup));
    let place = |name: &String| {
        if name.trim().eq_ignore_ascii_case(HUMAN) {
            Ok(Place::Free)
        } else {
            bot(kit, name).map(|it| Place::Bot(it.to_string()))
        }
    };
    let places = if players.is_empty() {
        vec![Place::Free; seats]
    } else {
        players.iter().take(seats + 1).map(place).collect::<Result<_, _>>()?
    };
    if places.len() != seats || !places.contains(&Place::Free) {
        let remedy =
            format_args!("Name one for each of the {seats} seats, with `human` for at least one.");
        return Err(Problem::new("those cannot be the players", remedy));
    }
    let (chat, key, revision) = (Vec::new(), [0; 32], G::REVISION);
    Ok((
        setup,
        Record {
            revision,
            options,
            is_public: public,
            turn_seconds,
            stand_in_seconds,
            places,
            chat,
            round: 0,
            key,
            crash: None,
        },
    ))
}
