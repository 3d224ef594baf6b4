//! Reads one field of a value, without writing out the rest. A search can then afford to look at
//! every step of a long match.

use std::fmt;

use serde::Serialize;
use serde::ser::{self, Serializer};
use serde_json::Value as Json;

/// What the value's JSON has at a path.
pub(crate) fn probe<T: Serialize + ?Sized>(value: &T, path: &[String]) -> Option<Json> {
    let stop = if path.is_empty() {
        Err(Stop::Unsure)
    } else {
        value.serialize(FieldFinder { path, index: 0, is_next: false })
    };
    match stop {
        Ok(()) => None,
        Err(Stop::Found(found)) => found,
        Err(Stop::Unsure) => {
            path.iter().try_fold(serde_json::to_value(value).ok()?, |mut whole, key| match whole {
                Json::Array(_) => whole.get_mut(key.parse::<usize>().ok()?).map(Json::take),
                _ => whole.get_mut(key).map(Json::take),
            })
        }
    }
}

/// Failing is the only way to end a serialisation early.
#[derive(Debug)]
enum Stop {
    Found(Option<Json>),
    /// The value has to be written out after all.
    Unsure,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Stop {}

impl ser::Error for Stop {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::Found(None)
    }
}

/// Looks for the first key of a path that is not empty.
struct FieldFinder<'a> {
    path: &'a [String],
    index: usize,
    /// In a map, whether the key that was just seen is the one.
    is_next: bool,
}

type Step = Result<(), Stop>;

impl FieldFinder<'_> {
    fn enter<T: Serialize + ?Sized>(&self, is_it: bool, value: &T) -> Step {
        if is_it { Err(Stop::Found(probe(value, &self.path[1..]))) } else { Ok(()) }
    }

    fn item<T: Serialize + ?Sized>(&mut self, value: &T) -> Step {
        self.index += 1;
        self.enter(self.path[0].parse() == Ok(self.index - 1), value)
    }
}

/// Values with nothing inside them.
macro_rules! leaves {
    ($($method:ident($($argument:ty),*))*) => {
        $(fn $method(self, $(_: $argument),*) -> Step { Ok(()) })*
    };
}

/// Values whose parts are then shown one by one.
macro_rules! containers {
    ($($method:ident($($argument:ty),*))*) => {
        $(fn $method(self, $(_: $argument),*) -> Result<Self, Stop> { Ok(self) })*
    };
}

impl Serializer for FieldFinder<'_> {
    type Ok = ();
    type Error = Stop;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeTupleVariant = ser::Impossible<(), Stop>;
    type SerializeStructVariant = ser::Impossible<(), Stop>;

    leaves! {
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_f32(f32) serialize_f64(f64)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_none() serialize_unit() serialize_unit_struct(&'static str)
        serialize_unit_variant(&'static str, u32, &'static str)
    }

    containers! {
        serialize_seq(Option<usize>) serialize_tuple(usize) serialize_tuple_struct(&'static str, usize)
        serialize_map(Option<usize>) serialize_struct(&'static str, usize)
    }

    fn serialize_bytes(self, _: &[u8]) -> Step {
        Err(Stop::Unsure)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Step {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Step {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Step {
        self.enter(self.path[0] == variant, value)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTupleVariant, Stop> {
        Err(Stop::Unsure)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self::SerializeStructVariant, Stop> {
        Err(Stop::Unsure)
    }
}

macro_rules! lists {
    ($($list:ident::$method:ident)*) => {$(
        impl ser::$list for FieldFinder<'_> {
            type Ok = ();
            type Error = Stop;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Step { self.item(value) }
            fn end(self) -> Step { Ok(()) }
        }
    )*};
}

lists! { SerializeSeq::serialize_element SerializeTuple::serialize_element SerializeTupleStruct::serialize_field }

impl ser::SerializeStruct for FieldFinder<'_> {
    type Ok = ();
    type Error = Stop;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Step {
        self.enter(self.path[0] == key, value)
    }

    fn end(self) -> Step {
        Ok(())
    }
}

impl ser::SerializeMap for FieldFinder<'_> {
    type Ok = ();
    type Error = Stop;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Step {
        self.is_next = match serde_json::to_value(key).map_err(|_| Stop::Found(None))? {
            Json::String(key) => key == self.path[0],
            other => self.path[0].parse().ok() == Some(other),
        };
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Step {
        self.enter(self.is_next, value)
    }

    fn end(self) -> Step {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[derive(Serialize)]
    enum Shape {
        Dot,
        Line(u8),
        Box(u8, u8),
        Ring { radius: u8 },
    }

    #[derive(Serialize)]
    struct Id(u8);

    #[derive(Serialize)]
    struct Drawing {
        shapes: Vec<Shape>,
        by_layer: BTreeMap<u8, (Id, Option<&'static str>)>,
        by_name: Option<BTreeMap<&'static str, bool>>,
    }

    fn paths(value: &Json, path: &[String]) -> Vec<(Vec<String>, Json)> {
        let parts: Vec<(String, &Json)> = match value {
            Json::Array(items) => {
                items.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect()
            }
            Json::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
            _ => Vec::new(),
        };
        let below = parts.into_iter().flat_map(|(key, part)| paths(part, &[path, &[key]].concat()));
        below.chain([(path.to_vec(), value.clone())]).collect()
    }

    #[test]
    fn it_finds_what_the_whole_json_has_at_every_path_and_nothing_beyond() {
        let drawing = Drawing {
            shapes: vec![Shape::Dot, Shape::Line(1), Shape::Box(2, 3), Shape::Ring { radius: 4 }],
            by_layer: [(5, (Id(6), None)), (7, (Id(8), Some("top")))].into(),
            by_name: Some([("a", true)].into()),
        };
        let all = paths(&serde_json::json!(drawing), &[]);
        assert_eq!(all.len(), 21);
        for (path, value) in all {
            assert_eq!(probe(&drawing, &path), Some(value), "{path:?}");
            assert_eq!(probe(&drawing, &[&path[..], &["9".to_owned()]].concat()), None, "{path:?}");
        }
    }
}
