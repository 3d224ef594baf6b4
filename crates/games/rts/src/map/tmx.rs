//! Reads Tiled's XML into the shape of its JSON.

use std::str::FromStr;

use roxmltree::{Node, ParsingOptions};
use serde_json::json;
use turnback_core::Problem;

use super::pixels::Pixels;
use super::tiled::{Data, Document, Layer, Object, Tileset};

const REMEDY: &str = "Save the map again from Tiled.";
/// The parser goes down a level of the stack for each of these.
const MAX_DEPTH: usize = 64;

struct Reader<'a> {
    file: &'a str,
    text: &'a str,
}

pub(super) fn parse(file: &str, text: &str) -> Result<Document, Problem> {
    let mut tags = text.split('<').skip(1).map(|rest| rest.split('>').next().unwrap_or_default());
    let deepen = |depth: usize, tag: &str| match tag.as_bytes() {
        [b'/', ..] => Some(depth.saturating_sub(1)),
        [b'?' | b'!', ..] | [.., b'/'] => Some(depth),
        _ => (depth < MAX_DEPTH).then_some(depth + 1),
    };
    tags.try_fold(0, deepen).ok_or_else(|| {
        Problem::new("its elements are nested over 64 deep", REMEDY).in_file(file)
    })?;

    // Older releases of Tiled write a document type.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: 1_000_000 };
    let xml =
        roxmltree::Document::parse_with_options(text.trim_start(), options).map_err(|error| {
            let skipped = text[..text.len() - text.trim_start().len()].matches('\n').count();
            Problem::new(format_args!("this is not well-formed XML: {error}"), REMEDY)
                .at_line(file, skipped + error.pos().row as usize)
        })?;
    let reader = Reader { file, text };
    let map = xml.root_element();
    if !map.has_tag_name("map") {
        return Err(reader.problem(map, "this is no Tiled map, which begins with `<map>`"));
    }
    Ok(Document {
        width: reader.number(map, "width")?.unwrap_or_default(),
        height: reader.number(map, "height")?.unwrap_or_default(),
        tilewidth: reader.number(map, "tilewidth")?,
        tileheight: reader.number(map, "tileheight")?,
        orientation: map.attribute("orientation").map(String::from),
        layers: reader.layer(map)?.layers,
        tilesets: children(map, &["tileset"])
            .map(|set| reader.tileset(set))
            .collect::<Result<_, _>>()?,
    })
}

fn children<'a, 'b>(node: Node<'a, 'b>, names: &'a [&str]) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(|child| names.contains(&child.tag_name().name()))
}

fn text(node: Node, name: &str) -> String {
    node.attribute(name).unwrap_or_default().to_owned()
}

impl Reader<'_> {
    fn problem(&self, node: Node, cause: &str) -> Problem {
        let offset = self.text.len() - self.text.trim_start().len() + node.range().start;
        Problem::new(cause, REMEDY)
            .at_line(self.file, self.text[..offset].matches('\n').count() + 1)
    }

    fn read<T>(
        &self,
        node: Node,
        name: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Problem> {
        let read = |value| {
            parse(value).ok_or_else(|| self.problem(node, &format!("`{name}` cannot be `{value}`")))
        };
        node.attribute(name).map(read).transpose()
    }

    fn number<N: FromStr>(&self, node: Node, name: &str) -> Result<Option<N>, Problem> {
        self.read(node, name, |value| value.trim().parse().ok())
    }

    fn tileset(&self, node: Node) -> Result<Tileset, Problem> {
        let tile = |tile| {
            Ok(
                json!({ "id": self.number::<u32>(tile, "id")?, "type": tile.attribute("type").or(tile.attribute("class")) }),
            )
        };
        Ok(Tileset {
            firstgid: self.number(node, "firstgid")?.unwrap_or_default(),
            tiles: children(node, &["tile"]).map(tile).collect::<Result<_, Problem>>()?,
        })
    }

    fn layer(&self, node: Node) -> Result<Layer, Problem> {
        let mut layer = Layer {
            name: text(node, "name"),
            objects: children(node, &["object"])
                .map(|object| self.object(object))
                .collect::<Result<_, _>>()?,
            layers: children(node, &["layer", "objectgroup", "group"])
                .map(|inner| self.layer(inner))
                .collect::<Result<_, _>>()?,
            ..Layer::default()
        };
        if let Some(data) = children(node, &["data"]).next() {
            let encoding = data.attribute("encoding");
            layer.compression = text(data, "compression");
            layer.chunks = children(data, &["chunk"])
                .map(|chunk| self.chunk(chunk, chunk, encoding))
                .collect::<Result<_, _>>()?;
            if layer.chunks.is_empty() {
                layer.chunks.push(self.chunk(node, data, encoding)?);
            }
        }
        Ok(layer)
    }

    /// The tiles in `data`, placed as `frame` says.
    fn chunk(&self, frame: Node, data: Node, encoding: Option<&str>) -> Result<Layer, Problem> {
        let content = data.text().unwrap_or_default();
        let tiles = match encoding {
            Some("base64") => Data::Base64(content.to_owned()),
            Some(_) => {
                let numbers = content
                    .split(',')
                    .map(|number| number.trim().parse().ok())
                    .collect::<Option<_>>();
                Data::Numbers(numbers.ok_or_else(|| {
                    self.problem(data, "this layer has something that is no tile's number")
                })?)
            }
            None => Data::Numbers(
                children(data, &["tile"])
                    .map(|tile| Ok(self.number(tile, "gid")?.unwrap_or_default()))
                    .collect::<Result<_, Problem>>()?,
            ),
        };
        Ok(Layer {
            x: self.number(frame, "x")?.unwrap_or_default(),
            y: self.number(frame, "y")?.unwrap_or_default(),
            width: self.number(frame, "width")?,
            height: self.number(frame, "height")?,
            data: Some(tiles),
            ..Layer::default()
        })
    }

    fn object(&self, node: Node) -> Result<Object, Problem> {
        Ok(Object {
            r#type: text(node, "type"),
            class: text(node, "class"),
            gid: self.number(node, "gid")?.unwrap_or_default(),
            point: children(node, &["point"]).next().is_some(),
            rotation: node.has_attribute("id").then(Pixels::default),
            x: self.read(node, "x", Pixels::parse)?.unwrap_or_default(),
            y: self.read(node, "y", Pixels::parse)?.unwrap_or_default(),
        })
    }
}
