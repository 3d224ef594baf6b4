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
        let map = Map::parse("my", &file).unwrap();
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
