//! Where an encoding writes.

use super::Field;

/// The fields of one observation.
#[derive(Debug)]
pub struct Observation<'a> {
    pub(crate) fields: &'a [Field],
    pub(crate) numbers: &'a mut [i16],
}

/// One field. An amount beyond its bounds counts as the nearer bound.
#[derive(Debug)]
pub struct Numbers<'a> {
    field: &'a Field,
    numbers: &'a mut [i16],
}

impl<'a> Observation<'a> {
    /// The fields, in the order of the [`Layout`](super::Layout).
    ///
    /// # Panics
    /// If that has fewer.
    #[inline]
    pub fn fields<const N: usize>(self) -> [Numbers<'a>; N] {
        let mut rest = self.numbers;
        std::array::from_fn(|place| {
            let field = &self.fields[place];
            let numbers = rest.split_off_mut(..field.size).expect("there is room for each field");
            Numbers { field, numbers }
        })
    }
}

impl Numbers<'_> {
    /// Adds an amount at a place, which has an index for each side of the field's shape.
    ///
    /// # Panics
    /// If the place is outside that shape.
    #[inline]
    pub fn add<const N: usize>(&mut self, place: [usize; N], amount: impl Into<i64>) {
        let Field { name, shape, low, high, .. } = self.field;
        let fits = shape.len() == N && place.iter().zip(shape).all(|(index, side)| index < side);
        assert!(fits, "{place:?} is outside the field `{name}`, whose shape is {shape:?}");
        let offset = place.iter().zip(shape).fold(0, |offset, (index, side)| offset * side + index);
        let sum = amount.into().saturating_add(self.numbers[offset].into());
        self.numbers[offset] = sum.max((*low).into()).min((*high).into()) as i16;
    }

    /// Adds an amount to each number of one row of a table, from its first on.
    pub fn add_row<const N: usize>(&mut self, row: usize, amounts: [i64; N]) {
        for (column, amount) in amounts.into_iter().enumerate() {
            self.add([row, column], amount);
        }
    }

    /// Likewise for a field that is a list.
    pub fn add_list<const N: usize>(&mut self, amounts: [i64; N]) {
        for (place, amount) in amounts.into_iter().enumerate() {
            self.add([place], amount);
        }
    }
}
