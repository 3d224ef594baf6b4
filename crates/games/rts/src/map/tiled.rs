//! A Tiled map, in the shape of its JSON, and the part of it that the game reads.

use std::io::Read;

use base64::Engine;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use serde::Deserialize;
use turnback_core::{Problem, folded};
use turnback_grid::{Cell, CellSet};

use super::Map;
use super::pixels::Pixels;

const SAVE_AGAIN: &str = "Save the map again from Tiled, as JSON or TMX.";
/// The top bits of a tile's number say how it is flipped.
const TILE_BITS: u32 = 0x0fff_ffff;
const USUAL_TILE_PIXELS: u32 = 64;

#[derive(Default, Deserialize)]
pub(super) struct Document {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) tilewidth: Option<u32>,
    pub(super) tileheight: Option<u32>,
    pub(super) orientation: Option<String>,
    pub(super) layers: Vec<Layer>,
    #[serde(default)]
    pub(super) tilesets: Vec<Tileset>,
}

/// A layer of tiles, of objects or of other layers. A chunk of an infinite map has the same fields.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: Option<u32>,
    pub(super) height: Option<u32>,
    pub(super) data: Option<Data>,
    pub(super) compression: String,
    pub(super) chunks: Vec<Self>,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Self>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`data` must be a list of tile numbers, or text in Base64")]
pub(super) enum Data {
    Numbers(Vec<u32>),
    Base64(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub(super) r#type: String,
    pub(super) class: String,
    pub(super) gid: u32,
    pub(super) point: bool,
    /// Tiled writes this for every object in JSON, and a script as a rule does not.
    pub(super) rotation: Option<Pixels>,
    pub(super) x: Pixels,
    pub(super) y: Pixels,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    /// A list in today's files. Older ones have a map, with no types in it.
    pub(super) tiles: serde_json::Value,
}

pub(super) fn parse_json(file: &str, text: &str) -> Result<Document, Problem> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = format!(
            "this is no Tiled map: {}",
            message.split(" at line ").next().unwrap_or_default()
        );
        Problem::new(cause, SAVE_AGAIN).at(file, text, error.line().max(1), error.column().max(1))
    })
}

impl Document {
    pub(super) fn into_map(self) -> Result<Map, Problem> {
        if let Some(other) =
            self.orientation.as_ref().filter(|it| !it.eq_ignore_ascii_case("orthogonal"))
        {
            return Err(Problem::new(
                format_args!("the map is {other}"),
                "Make it orthogonal, under Map Properties.",
            ));
        }
        for (what, length) in [("the map's width", self.width), ("the map's height", self.height)] {
            Problem::unless_within(what, length, &(1..=Map::MAX_SIDE.into()))?;
        }
        let mut layers: Vec<_> = self.layers.iter().collect();
        for index in 0.. {
            let Some(&group) = layers.get(index) else { break };
            layers.extend(&group.layers);
        }
        let has_tiles = |layer: &&&Layer| layer.data.is_some() || !layer.chunks.is_empty();
        let blocked =
            layers.iter().filter(has_tiles).find(|layer| folded(&layer.name) == "blocked");
        let blocked = blocked.ok_or_else(|| {
            Problem::new(
                "the map has no tile layer called `blocked`",
                "Add one, and paint the walls in it with any tile.",
            )
        })?;

        let walls = self.walls(blocked)?;
        let objects = || layers.iter().flat_map(|layer| &layer.objects);
        let cells = |kind: &str| {
            objects()
                .filter(|it| folded(self.type_of(it)) == kind)
                .map(|it| self.cell_of(it))
                .collect::<Vec<_>>()
        };
        let piles = |kind| cells(kind).into_iter().filter(|&cell| walls.spans(cell)).collect();
        Ok(Map {
            bases: cells("base"),
            small_piles: piles("smallresource"),
            large_piles: piles("largeresource"),
            walls,
        })
    }

    fn walls(&self, layer: &Layer) -> Result<CellSet, Problem> {
        let mut walls = CellSet::new((self.width as u16, self.height as u16));
        for part in layer.chunks.iter().chain([layer]) {
            let Some(data) = &part.data else { continue };
            let (width, height) =
                (part.width.unwrap_or(self.width), part.height.unwrap_or(self.height));
            Problem::unless_within("the longer side of a layer", width.max(height), &(1..=256))?;
            let count = (width * height) as usize;
            let tiles = data.tiles(&layer.compression, count).filter(|tiles| tiles.len() == count);
            let tiles = tiles.ok_or_else(|| {
                Problem::new(
                    format_args!("the layer `blocked` does not hold {width} by {height} tiles"),
                    SAVE_AGAIN,
                )
            })?;
            for (_, index) in tiles.into_iter().zip(0..).filter(|(tile, _)| *tile != 0) {
                let cell = cell_at(
                    i64::from(part.x) + i64::from(index % width),
                    i64::from(part.y) + i64::from(index / width),
                );
                if !walls.spans(cell) {
                    let remedy = "Turn off Infinite under Map Properties, or make the map larger.";
                    return Err(Problem::new(
                        format_args!("the wall at {cell} is outside the map's size"),
                        remedy,
                    ));
                }
                walls.set(cell, true);
            }
        }
        Ok(walls)
    }

    /// Tiled leaves out the type of an object if that is its tile's.
    fn type_of<'a>(&'a self, object: &'a Object) -> &'a str {
        let of_its_tile = || {
            let gid = object.gid & TILE_BITS;
            let set = self
                .tilesets
                .iter()
                .filter(|set| set.firstgid <= gid)
                .max_by_key(|set| set.firstgid)?;
            let tile =
                set.tiles.as_array()?.iter().find(|tile| tile["id"] == gid - set.firstgid)?;
            tile["type"].as_str().or(tile["class"].as_str())
        };
        [&*object.r#type, &object.class]
            .into_iter()
            .find(|it| !it.is_empty())
            .or_else(of_its_tile)
            .unwrap_or_default()
    }

    /// Tiled places a point by itself, and a shape that it has drawn by its top left corner. Anything
    /// else stands on the bottom left corner of its tile, as the original takes all objects to.
    fn cell_of(&self, object: &Object) -> Cell {
        let tiles = |Pixels(pixels), size: Option<u32>| {
            pixels.div_euclid(size.unwrap_or(USUAL_TILE_PIXELS).max(1).into())
        };
        cell_at(
            tiles(object.x, self.tilewidth),
            tiles(object.y, self.tileheight)
                - i64::from(!object.point && (object.gid != 0 || object.rotation.is_none())),
        )
    }
}

fn cell_at(x: i64, y: i64) -> Cell {
    let [x, y] = [x, y].map(|it| it.clamp(-9999, 9999) as i16);
    Cell::new(x, y)
}

/// Gives nothing if there is more than the limit, or the checksum at the end is wrong.
fn unpack(decoder: impl Read, limit: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    decoder.take(limit as u64 + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() <= limit).then_some(bytes)
}

impl Data {
    /// It unpacks no more than `count` tiles.
    fn tiles(&self, compression: &str, count: usize) -> Option<Vec<u32>> {
        let packed = match self {
            Self::Numbers(tiles) => return Some(tiles.clone()),
            Self::Base64(text) => base64::engine::general_purpose::STANDARD
                .decode(text.split_whitespace().collect::<String>())
                .ok()?,
        };
        let bytes = match compression {
            "zlib" => unpack(ZlibDecoder::new(&packed[..]), 4 * count)?,
            "gzip" => unpack(GzDecoder::new(&packed[..]), 4 * count)?,
            "zstd" => {
                let mut bytes = Vec::with_capacity(4 * count);
                ruzstd::decoding::FrameDecoder::new()
                    .decode_all_to_vec(&packed, &mut bytes)
                    .ok()?;
                bytes
            }
            _ => packed,
        };
        Some(bytes.as_chunks().0.iter().map(|&tile| u32::from_le_bytes(tile)).collect())
    }
}
