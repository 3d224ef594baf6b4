use base64::Engine;
use turnback_grid::{Direction, Flood};

use super::*;
use crate::map::Style;

#[test]
fn a_new_map_is_the_same_from_both_bases_and_all_of_it_can_be_reached() {
    for (style, size, seed) in
        ["meadow", "caves", "rooms", "canyons"].into_iter().flat_map(|style| {
            [16, 17, 32, 45]
                .into_iter()
                .flat_map(move |size| (0..12).map(move |seed| (style, size, seed)))
        })
    {
        let map = Map::random(Style::named(style), size, &mut Dice::new(seed));
        let opposite = |cell: Cell| Cell::new(size as i16 - 1 - cell.x, size as i16 - 1 - cell.y);
        assert!(map.walls.cells().all(|cell| map.walls.contains(opposite(cell))));
        for cells in [&map.bases, &map.small_piles, &map.large_piles] {
            assert!(
                !cells.is_empty() && cells.iter().all(|&cell| cells.contains(&opposite(cell))),
                "{style} {size} {seed}"
            );
        }
        let (mut blocked, mut flood, piles) = (
            map.walls.clone(),
            Flood::default(),
            [&map.small_piles[..], &map.large_piles].concat(),
        );
        for &pile in &piles {
            blocked.set(pile, true);
        }
        flood.seek(&blocked, map.bases[0], |_| false);
        assert_eq!(
            flood.reached().len() as u32 + blocked.count(),
            u32::from(size * size),
            "{style} {size} {seed}"
        );
        assert!(piles.iter().all(|pile| {
            Direction::ALL.iter().all(|&side| flood.steps_to(pile.step(side)).is_some())
        }));
    }
}

/// Three by two tiles of 32 pixels, with a wall in the top right.
const TILES: [u32; 6] = [0, 0, 2_684_354_579, 0, 0, 0];
const OBJECTS: &str = r#"<object gid="2" x="0.4" y="33"/><object class="Base" x="40" y="40"><point/></object><object type="small_resource" gid="1" x="-1e-13" y="64"/>"#;

fn tmx(data: &str, objects: &str) -> String {
    format!(
        r#"<?xml version="1.0"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="32" tileheight="32">
<tileset firstgid="1"><tile id="1" type="base"/></tileset><tileset firstgid="9" source="walls.tsx"/>
<group><layer name="Blocked" width="3" height="2">{data}</layer></group>
<objectgroup>{objects}</objectgroup></map>"#
    )
}

/// Reads the first of some files as a map.
fn read(files: &[(&str, &str)]) -> Result<Map, Problem> {
    let disk = |path: &str| {
        let file = files.iter().find(|(name, _)| *name == path);
        file.map(|(_, text)| (*text).to_owned())
            .ok_or_else(|| Problem::new("is not there", "").in_file(path))
    };
    Map::read(files[0].0, &disk)
}

fn all_of(mut encoder: impl std::io::Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    encoder.read_to_end(&mut bytes).unwrap();
    bytes
}

fn packed(compression: &str) -> String {
    let level = flate2::Compression::default();
    let bytes: Vec<_> = TILES.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let packed = match compression {
        "zlib" => all_of(flate2::read::ZlibEncoder::new(&bytes[..], level)),
        "gzip" => all_of(flate2::GzBuilder::new().filename("tiles").read(&bytes[..], level)),
        "zstd" => ruzstd::encoding::compress_to_vec(
            &bytes[..],
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => bytes,
    };
    base64::engine::general_purpose::STANDARD.encode(packed)
}

#[test]
fn every_way_that_tiled_saves_a_map_gives_the_same_map() {
    let json = |data: &str| {
        format!(
            r#"{{"width":3,"height":2,"tilewidth":32,"tileheight":32,"tilesets":[{{"firstgid":1,"tiles":[{{"id":1,"type":"base"}}]}}],"layers":[
            {{"type":"group","layers":[{{"name":"blocked",{data}}}]}},
            {{"objects":[{{"gid":2,"x":0.4,"y":33}},{{"class":"base","point":true,"x":40,"y":40}},{{"type":"small_resource","x":0,"y":64}}]}}]}}"#
        )
    };
    let mut files = vec![
        json(&format!(r#""data":{TILES:?}"#)),
        json(
            r#""width":16,"height":16,"chunks":[{"x":2,"y":0,"width":1,"height":2,"data":[5,0]}]"#,
        ),
        tmx("<data encoding=\"csv\">\n0,0,7,\n0,0,0\n</data>", OBJECTS),
        tmx(r#"<data><tile/><tile/><tile gid="3"/><tile/><tile/><tile/></data>"#, OBJECTS),
        tmx(
            r#"<data encoding="csv"><chunk x="2" y="0" width="1" height="2">1,0</chunk></data>"#,
            OBJECTS,
        ),
    ];
    files.push(tmx(
        &format!("<data encoding=\"base64\">{}</data>", packed("")),
        &OBJECTS.replace(
            r#"gid="2" x="0.4" y="33""#,
            r#"id="7" type="base" x="0" y="0" width="32" height="32""#,
        ),
    ));
    for how in ["", "zlib", "gzip", "zstd"] {
        files.push(json(&format!(r#""compression":"{how}","data":"{}""#, packed(how))));
        files.push(tmx(
            &format!(
                "<data encoding=\"base64\" compression=\"{how}\">\n  {}\n</data>",
                packed(how)
            ),
            OBJECTS,
        ));
    }
    for file in files {
        let map = read(&[("my", &file)]).unwrap();
        assert_eq!(
            (Vec::from(map.walls), map.bases, map.small_piles),
            (
                vec!["..#".to_owned(), "...".to_owned()],
                vec![Cell::new(0, 0), Cell::new(1, 1)],
                vec![Cell::new(0, 1)]
            ),
            "{file}"
        );
    }
}

#[test]
fn a_map_that_cannot_be_played_says_why() {
    let csv = |tiles| format!("<data encoding=\"csv\">{tiles}</data>");
    let good = tmx(&csv("0,0,1,0,0,0"), OBJECTS);
    for (file, message) in [
        (String::new(), "my.tmx:1:1: this is no Tiled map"),
        ("{\n\"width\": \"wide\"}".to_owned(), "my.tmx:2:"),
        (good.replace("</group>", ""), "my.tmx:5: this is not well-formed XML"),
        ("<a>".repeat(100_000), "nested over 64 deep"),
        (good.replace("x=\"40\"", "x=\"far\""), "my.tmx:5: `x` cannot be `far`"),
        (good.replace("orthogonal", "isometric"), "the map is isometric"),
        (good.replacen("width=\"3\"", "width=\"3000\"", 1), "width cannot be 3000"),
        (good.replace("Blocked", "walls"), "no tile layer called `blocked`"),
        (tmx(&csv("0,0"), OBJECTS), "does not hold 3 by 2 tiles"),
        (good.replace("Base", "tree"), "1 of the 2 bases"),
        (good.replace("y=\"33\"", "y=\"0\""), "the base at (0, -1) is off the map"),
        (tmx(&csv("1,0,0,0,0,0"), OBJECTS), "the base at (0, 0) is in a wall"),
        (good.replace("small_resource", "bush"), "can reach no pile"),
        (good.replace("y=\"64\"", "y=\"32\""), "has a pile on it"),
    ] {
        let problem = try_setup("map=my.tmx", &file).unwrap_err().to_string();
        assert!(problem.starts_with("my.tmx") && problem.contains(message), "{problem}");
    }
}

/// An empty, infinite map of eight by eight tiles of 32 pixels, with more in it.
fn open_ground(more: &str) -> String {
    format!(
        r#"<map width="8" height="8" tilewidth="32" tileheight="32" infinite="1">{more}
<layer name="blocked" width="8" height="8"><data encoding="csv"/></layer></map>"#
    )
}

const THERE: Cell = Cell::new(2, 3);

#[test]
fn an_object_is_on_the_tile_where_tiled_draws_it() {
    let aligned = |how| format!(r#"<tileset firstgid="1" objectalignment="{how}"/>"#);
    let shifted = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tileoffset x="16" y="-16"/></tileset>"#;
    for (tileset, object) in [
        (aligned("unspecified"), r#"gid="1" x="64" y="128""#),
        (aligned("topleft"), r#"gid="1" x="64" y="96""#),
        (aligned("top"), r#"gid="1" x="80" y="96""#),
        (aligned("topright"), r#"gid="1" x="96" y="96""#),
        (aligned("left"), r#"gid="1" x="64" y="112""#),
        (aligned("center"), r#"gid="1" x="80" y="112" rotation="30""#),
        (aligned("right"), r#"gid="1" x="96" y="112""#),
        (aligned("bottom"), r#"gid="1" x="80" y="128""#),
        (aligned("bottomright"), r#"gid="1" x="96" y="128""#),
        (aligned("topleft"), r#"gid="1" x="96" y="96" rotation="90""#),
        (shifted.to_owned(), r#"gid="1" x="32" y="160""#),
        (String::new(), r#"gid="1" x="64" y="96" rotation="90""#),
        (String::new(), r#"gid="1" x="96" y="96" rotation="180""#),
        (String::new(), r#"gid="1" x="96" y="128" rotation="-90""#),
        (String::new(), r#"id="1" x="64" y="96""#),
        (String::new(), r#"id="1" x="96" y="128" rotation="180""#),
    ] {
        let map = open_ground(&format!(
            r#"{tileset}<objectgroup><object type="base" width="32" height="32" {object}/></objectgroup>"#
        ));
        assert_eq!(read(&[("my", &map)]).unwrap().bases, [THERE], "{map}");
    }
}

#[test]
fn the_offsets_of_layers_and_their_groups_add_up() {
    let tmx = r#"<map width="8" height="8" tilewidth="32" tileheight="32"><group offsetx="32" offsety="64">
<objectgroup offsetx="32" offsety="32"><object type="base" gid="1" x="0" y="32"/></objectgroup>
<layer name="blocked" offsetx="-3" width="1" height="1"><data encoding="csv">1</data></layer></group></map>"#;
    let json = r#"{"width":8,"height":8,"tilewidth":32,"tileheight":32,"layers":[{"offsetx":32,"offsety":64,"layers":[
{"offsetx":32,"offsety":32,"objects":[{"type":"base","gid":1,"x":0,"y":32}]},
{"name":"blocked","offsetx":-3,"width":1,"height":1,"data":[1]}]}]}"#;
    for file in [tmx, json] {
        let map = read(&[("my", file)]).unwrap();
        assert_eq!(map.bases, [THERE]);
        assert_eq!(map.walls.cells().collect::<Vec<_>>(), [Cell::new(1, 2)]);
    }
}

#[test]
fn an_object_takes_what_it_lacks_from_its_template_and_that_from_its_tileset() {
    let tmx = open_ground(
        r#"<objectgroup><object id="1" template="parts/a" x="96" y="96"/></objectgroup>"#,
    );
    let json = r#"{"width":8,"height":8,"tilewidth":32,"tileheight":32,"layers":[
{"name":"blocked","chunks":[]},{"objects":[{"id":1,"template":"parts/a","x":96,"y":96}]}]}"#;
    let in_xml = [
        tmx.as_str(),
        r#"<template><tileset firstgid="1" source="set"/><object gid="3" rotation="90"/></template>"#,
        r#"<tileset objectalignment="topleft"><tile id="2" type="base"/></tileset>"#,
    ];
    let in_json = [
        json,
        r#"{"tileset":{"firstgid":1,"source":"set"},"object":{"gid":3,"rotation":90}}"#,
        r#"{"objectalignment":"topleft","tiles":[{"id":2,"type":"base"}]}"#,
    ];
    for [map, template, set] in [in_xml, in_json] {
        let files = [("maps/my", map), ("maps/parts/a", template), ("maps/parts/set", set)];
        let map = read(&files).unwrap();
        assert_eq!((map.bases, map.walls.count()), (vec![THERE], 0));
        assert_eq!(
            read(&files[..1]).unwrap_err().to_string(),
            "maps/my: an object needs its template, but maps/parts/a: is not there"
        );
    }
}
