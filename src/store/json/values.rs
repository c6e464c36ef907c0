//! The two kinds of value that serde's own types do not cover.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use serde_json::value::RawValue;

/// A figure. A missing one is NaN here and `null` in JSON, and a whole one is written without `.0`.
#[derive(Clone, Copy)]
pub struct JsonNumber(pub f64);

impl JsonNumber {
    pub fn rounded(self, decimals: i32) -> Self {
        let scale = 10_f64.powi(decimals);
        Self((self.0 * scale).round() / scale)
    }

    /// Rounded to this many significant digits, for a ratio that may be far from 1.
    pub fn with_digits(self, digits: i32) -> Self {
        self.rounded((digits - 1).saturating_sub(self.0.abs().log10().floor() as i32))
    }
}

impl Default for JsonNumber {
    fn default() -> Self {
        Self(f64::NAN)
    }
}

impl From<Option<f64>> for JsonNumber {
    fn from(number: Option<f64>) -> Self {
        number.map_or_else(Self::default, Self)
    }
}

impl Serialize for JsonNumber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 {
            serializer.serialize_i64(whole)
        } else if self.0.abs() < 1e-5 {
            // serde_json would write an exponent, which the export has never had.
            let digits = RawValue::from_string(self.0.to_string()).map_err(ser::Error::custom)?;
            digits.serialize(serializer)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for JsonNumber {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = Option::deserialize(deserializer);
        number
            .map(Self::from)
            .map_err(|_| D::Error::custom("a figure is not a number"))
    }
}

/// A list that keeps at most one item more than `MOST`. That is enough for a check of its length
/// to fail, and no memory is spent on the rest.
pub struct Capped<T, const MOST: usize>(pub Vec<T>);

impl<T, const MOST: usize> Default for Capped<T, MOST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for Capped<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = FirstItems {
            count: MOST + 1,
            item: PhantomData,
        };
        deserializer.deserialize_seq(visitor).map(Self)
    }
}

struct FirstItems<T> {
    count: usize,
    item: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for FirstItems<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while items.len() < self.count {
            match list.next_element()? {
                Some(item) => items.push(item),
                None => return Ok(items),
            }
        }
        while list.next_element::<IgnoredAny>()?.is_some() {}
        Ok(items)
    }
}
