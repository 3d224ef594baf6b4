//! Matches that were recorded on the original server, played again through the real host.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value as Json, json};

use super::Shell;
use super::rts_host::{Desk, repository};

/// A player's messages, each with the lines that answered it.
type Exchanges = Vec<(Json, Vec<Json>)>;

fn read_recording(path: &Path) -> [Exchanges; 2] {
    let mut bytes = std::fs::read(path).unwrap();
    if path.extension().unwrap() == "gz" {
        let text = std::io::read_to_string(flate2::read::GzDecoder::new(&bytes[..]));
        bytes = text.unwrap().into_bytes();
    }
    let mut players: [Exchanges; 2] = Default::default();
    for record in
        serde_json::Deserializer::from_slice(&bytes).into_iter::<Json>().map(Result::unwrap)
    {
        let line = serde_json::from_str(record["line"].as_str().unwrap()).unwrap();
        let exchanges = &mut players[record["player"].as_u64().unwrap() as usize];
        if record["dir"] == "server_to_bot" {
            exchanges.push((line, Vec::new()));
        } else {
            exchanges.last_mut().unwrap().1.push(line);
        }
    }
    players
}

/// Our id for each of the original's, by the order in which units first appear.
#[derive(Default)]
struct Ids(BTreeMap<u64, u64>);

impl Ids {
    fn learn(&mut self, theirs: &Json, ours: &Json) {
        let [theirs, ours] = [theirs, ours].map(|message| {
            items(&message["unit_updates"])
                .map(|unit| unit["id"].as_u64().unwrap())
                .collect::<Vec<_>>()
        });
        let new: Vec<_> =
            ours.into_iter().filter(|id| !self.0.values().any(|known| known == id)).collect();
        let unknown: Vec<_> = theirs.into_iter().filter(|id| !self.0.contains_key(id)).collect();
        self.0.extend(unknown.into_iter().zip(new));
    }

    fn translate(&self, id: Option<&mut Json>) {
        if let Some(id) = id.filter(|id| id.as_u64() > Some(0)) {
            *id = json!(self.0.get(&id.as_u64().unwrap()).unwrap_or(&999_999));
        }
    }
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

fn items_mut<'a>(parent: &'a mut Json, key: &str) -> impl Iterator<Item = &'a mut Json> {
    parent.get_mut(key).and_then(Json::as_array_mut).into_iter().flatten()
}

/// A message without pile ids, and with its tiles and their units in one order.
fn comparable(mut message: Json, ids: Option<&Ids>) -> Json {
    let translate = |unit: &mut Json| ids.map(|ids| ids.translate(unit.get_mut("id")));
    let sort = |parent: &mut Json, key| {
        parent
            .get_mut(key)
            .and_then(Json::as_array_mut)
            .map(|list| list.sort_by_cached_key(Json::to_string))
    };
    for unit in items_mut(&mut message, "unit_updates") {
        translate(unit);
    }
    for tile in items_mut(&mut message, "tile_updates") {
        tile.get_mut("resources").and_then(Json::as_object_mut).map(|pile| pile.remove("id"));
        for unit in items_mut(tile, "units") {
            translate(unit);
        }
        sort(tile, "units");
    }
    sort(&mut message, "tile_updates");
    message
}

fn replay(recording: &Path, map: &Path, millis: u32) {
    let (recorded, shell, mut ids) = (read_recording(recording), Shell::new(), Ids::default());
    std::fs::copy(map, shell.0.path().join("map.json")).unwrap();
    let (host, mut desks) = Desk::host::<2>(
        &shell,
        &format!("-f -q --turn_time 60000 -m map.json -t {millis} --set bases=in-order"),
    );
    for (turn, exchanges) in recorded[0].iter().zip(&recorded[1]).map(<[_; 2]>::from).enumerate() {
        let ours = desks.each_mut().map(Desk::read);
        for player in 0..2 {
            ids.learn(&exchanges[player].0, &ours[player]);
        }
        for (player, (ours, desk)) in ours.into_iter().zip(&mut desks).enumerate() {
            let (theirs, mut replies) = exchanges[player].clone();
            let differences: Vec<_> =
                turnback_core::changes(&comparable(theirs, Some(&ids)), &comparable(ours, None))
                    .iter()
                    .map(ToString::to_string)
                    .collect();
            assert!(differences.is_empty(), "turn {turn}, player {player}: {differences:#?}");

            for command in replies.iter_mut().flat_map(|reply| items_mut(reply, "commands")) {
                ids.translate(command.get_mut("unit"));
                ids.translate(command.get_mut("target"));
            }
            replies.push(json!({"commands": []}));
            desk.write(
                replies.iter().map(|reply| reply.to_string() + "\n").collect::<String>().as_bytes(),
            );
        }
    }
    drop(desks);
    let ran = host.finish();
    assert!(
        recorded[0].last().unwrap().0.get("results").is_some() && ran.status == 0,
        "{}",
        ran.errors
    );
}

fn replay_ours(name: &str, millis: u32) {
    let folder = repository().join("tests/recordings");
    replay(&folder.join(name), &folder.join("arena.json"), millis);
}

#[test]
fn the_scripted_match_gets_the_originals_messages() {
    replay_ours("arena-scripted.jsonl", 9400);
}

#[test]
fn the_random_matches_get_the_originals_messages() {
    replay_ours("arena-random-0.jsonl.gz", 100_000);
    replay_ours("arena-random-1.jsonl.gz", 100_000);
}

#[cfg(feature = "original-maps")]
mod on_the_originals_maps {
    use super::*;

    fn file(name: &str) -> std::path::PathBuf {
        Path::new(&std::env::var_os("TURNBACK_ORIGINAL_MAPS").unwrap()).join(name)
    }

    #[test]
    fn two_real_bots_get_the_originals_messages() {
        replay(&file("small-two-real-bots.jsonl"), &file("small.json"), 6000);
    }

    #[test]
    fn all_seven_load_with_the_right_counts() {
        for (name, side, walls, piles, crystal, bases) in [
            ("tiny", 6, 20, [2, 0], 400, "(4, 2)(4, 4)"),
            ("small", 16, 90, [4, 2], 2800, "(3, 4)(12, 12)"),
            ("map", 32, 165, [14, 22], 24_800, "(6, 7)(25, 24)"),
            ("scarce", 32, 165, [4, 6], 6800, "(6, 7)(25, 24)"),
            ("bonanza", 32, 140, [7, 7], 8400, "(2, 2)(29, 29)"),
            ("expedition", 32, 164, [20, 8], 12_000, "(10, 15)(15, 21)(16, 10)(21, 16)"),
            ("big", 50, 363, [49, 96], 104_800, "(13, 15)(35, 33)"),
        ] {
            use turnback_core::{GameState, Setup, Viewer};
            let path = file(&format!("{name}.json"));
            let mut map =
                turnback_rts::Map::read(path.to_str().unwrap(), &turnback_storage::Disk).unwrap();
            map.bases.sort();
            assert_eq!(
                (
                    map.walls.size(),
                    map.walls.count(),
                    [map.small_piles.len(), map.large_piles.len()]
                ),
                ((side, side), walls, piles),
                "{name}"
            );
            assert_eq!(map.bases.iter().map(ToString::to_string).collect::<String>(), bases);
            let setup =
                Setup::from_choices(&[("map", path.to_str().unwrap())], &turnback_storage::Disk)
                    .unwrap();
            let view =
                GameState::<turnback_rts::Rts>::start(&setup, 0).state.view(Viewer::AllSeeing);
            assert_eq!(view.piles.iter().map(|pile| pile.total).sum::<u32>(), crystal, "{name}");
        }
    }
}
