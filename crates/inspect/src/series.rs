//! A watched value over a whole match, kept small enough to draw.

use serde_json::Value as Json;

use crate::Inspect;

const MAX_POINTS: usize = 4000;
const MAX_CATEGORIES: usize = 64;

/// The steps at which a value changes, and what to. It is built a stretch at a time.
///
/// A list is plotted as its length, and a word by the order in which it was first seen.
#[derive(Clone, Debug, Default)]
pub struct Series {
    path: String,
    points: Vec<(usize, f64)>,
    categories: Vec<Json>,
    next: usize,
}

impl Series {
    /// An empty series of the value at a path.
    pub fn new(path: &str) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    /// The changes so far. Where there are many, the highs and lows stand for those around them.
    pub fn points(&self) -> &[(usize, f64)] {
        &self.points
    }

    /// The first step that has not been looked at.
    pub fn next_step(&self) -> usize {
        self.next
    }

    /// Looks at up to so many more steps, and says whether any are left.
    pub fn extend(&mut self, inspect: &dyn Inspect, steps: usize) -> bool {
        for value in inspect.values(&self.path, self.next).take(steps) {
            let height = value.map(|value| self.height(value));
            let is_new = |height: &f64| {
                self.points.last().is_none_or(|(_, last)| last.total_cmp(height).is_ne())
            };
            self.points.extend(height.filter(is_new).map(|height| (self.next, height)));
            self.next += 1;
            if self.points.len() > MAX_POINTS {
                self.thin_out();
            }
        }
        self.next <= inspect.last_step()
    }

    fn height(&mut self, value: Json) -> f64 {
        match &value {
            Json::Number(number) => number.as_f64().unwrap_or_default(),
            Json::Bool(is_so) => f64::from(u8::from(*is_so)),
            Json::Array(items) => items.len() as f64,
            _ => {
                let place = self
                    .categories
                    .iter()
                    .position(|it| *it == value)
                    .unwrap_or(self.categories.len());
                if place == self.categories.len() && place < MAX_CATEGORIES {
                    self.categories.push(value);
                }
                place as f64
            }
        }
    }

    /// Keeps the lowest, the highest and the last point of each of some equal stretches of steps.
    fn thin_out(&mut self) {
        let stretch = self.next.div_ceil(MAX_POINTS / 6);
        let kept = self.points.chunk_by(|a, b| a.0 / stretch == b.0 / stretch).flat_map(|points| {
            let by_height = |a: &&(usize, f64), b: &&(usize, f64)| a.1.total_cmp(&b.1);
            let mut kept =
                [points.iter().min_by(by_height), points.iter().max_by(by_height), points.last()];
            kept.sort_by_key(|point| point.map(|(step, _)| *step));
            kept.into_iter().flatten().copied()
        });
        self.points = kept.collect();
    }
}
