//! Reads JSON into any serde type, with half the code for each type that `serde_json::from_str` makes.
//!
//! serde_json finds where each value ends, and reads strings. What is saved is its parsing of
//! objects and lists, which is compiled anew for each type. The price is one more pass over the
//! text for each level of nesting, so the long lists of the JSON export do not come this way.

use std::borrow::Cow;

use serde::de::{
    DeserializeSeed, EnumAccess, Error as _, MapAccess, SeqAccess, VariantAccess, Visitor,
};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use serde_json::value::RawValue;
use serde_json::{Error, Result};

pub fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    T::deserialize(Json::checked(text)?)
}

/// The text of one value, which is known to be JSON.
#[derive(Clone, Copy)]
struct Json<'a>(&'a str);

/// A string that is copied only if it has an escape in it.
#[derive(Deserialize)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

impl<'a> Json<'a> {
    fn checked(text: &'a str) -> Result<Self> {
        Ok(Self(serde_json::from_str::<&RawValue>(text)?.get()))
    }

    fn text(self) -> Result<Cow<'a, str>> {
        Ok(serde_json::from_str::<Text>(self.0)?.0)
    }

    /// As the key of a map, it is in quotes.
    fn integer(self) -> Result<u64> {
        let integer = self.0.trim_matches('"').parse();
        integer.map_err(|_| Error::custom("expected a whole number"))
    }

    fn number(self) -> Result<f64> {
        let number = crate::host::number(self.0).filter(|number| number.is_finite());
        number.ok_or_else(|| Error::custom("expected a number"))
    }

    fn name_and_content(self) -> (Self, Self) {
        match self.0.strip_prefix('{').map(Inside) {
            Some(mut object) => (object.next_or_null(), object.next_or_null()),
            None => (self, Self("null")),
        }
    }

    fn inside(self, bracket: char, expected: &str) -> Result<Inside<'a>> {
        let rest = self.0.strip_prefix(bracket);
        Ok(Inside(rest.ok_or_else(|| Error::custom(expected))?))
    }
}

/// Several of serde's requests that have one answer.
macro_rules! answer {
    ($($request:ident($($hint:ty),*))* => |$json:ident, $visitor:ident| $answer:expr) => {$(
        fn $request<V: Visitor<'a>>(self, $(_: $hint,)* $visitor: V) -> Result<V::Value> {
            let $json = self;
            $answer
        }
    )*};
}

type Name = &'static str;

impl<'a> Deserializer<'a> for Json<'a> {
    type Error = Error;

    answer!(deserialize_bool() => |json, visitor| visitor.visit_bool(serde_json::from_str(json.0)?));
    answer!(deserialize_f64() => |json, visitor| visitor.visit_f64(json.number()?));
    answer!(deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64()
        => |json, visitor| visitor.visit_u64(json.integer()?));
    answer!(deserialize_str() deserialize_string() deserialize_identifier()
        => |json, visitor| visitor.visit_str(&json.text()?));
    answer!(deserialize_seq() deserialize_tuple(usize) deserialize_tuple_struct(Name, usize)
        => |json, visitor| visitor.visit_seq(json.inside('[', "expected a list")?));
    answer!(deserialize_map() deserialize_struct(Name, &'static [Name])
        => |json, visitor| visitor.visit_map(json.inside('{', "expected an object")?));
    answer!(deserialize_newtype_struct(Name) => |json, visitor| visitor.visit_newtype_struct(json));
    answer!(deserialize_ignored_any() deserialize_unit() => |_json, visitor| visitor.visit_unit());
    // No stored type asks for these, and one that did would fail its first test.
    answer!(deserialize_any() => |_json, _visitor| Err(Error::custom("unsupported type")));
    forward_to_deserialize_any!(<W: Visitor<'a>> i8 i16 i32 i64 f32 char bytes byte_buf unit_struct);

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            "null" => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: Name, _: &[Name], visitor: V) -> Result<V::Value> {
        visitor.visit_enum(self)
    }
}

/// A variant is its name, or an object with that name as its one key.
impl<'a> EnumAccess<'a> for Json<'a> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self)> {
        let (name, content) = self.name_and_content();
        Ok((seed.deserialize(name)?, content))
    }
}

impl<'a> VariantAccess<'a> for Json<'a> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[Name], visitor: V) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }
}

/// What is left of a list or an object. An object's keys and values come in turn.
struct Inside<'a>(&'a str);

impl<'a> Inside<'a> {
    fn next(&mut self) -> Option<Json<'a>> {
        let is_between = |byte: &u8| b",: \t\r\n".contains(byte);
        let rest = &self.0[self.0.bytes().take_while(is_between).count()..];
        if rest.starts_with([']', '}']) {
            return None;
        }
        let value = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest)).ok()?;
        self.0 = &rest[value.get().len()..];
        Some(Json(value.get()))
    }

    fn next_or_null(&mut self) -> Json<'a> {
        self.next().unwrap_or(Json("null"))
    }
}

impl<'a> SeqAccess<'a> for Inside<'a> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        match self.next() {
            Some(item) => seed.deserialize(item).map(Some),
            None => Ok(None),
        }
    }
}

impl<'a> MapAccess<'a> for Inside<'a> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(self.next_or_null())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default)]
    struct Sample {
        name: String,
        share: Option<f64>,
        is_hot: bool,
        lines: Vec<(u32, u8)>,
        by_run: BTreeMap<usize, Vec<Kind>>,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    enum Kind {
        Rest,
        Row(u64),
        Member(String, u32),
        Span { first: u32 },
    }

    #[test]
    fn it_reads_and_refuses_what_serde_json_does() {
        for text in [
            "{}",
            r#" { "name" : "a\"],:\u00e9" , "share":-1.5e-3, "is_hot":true, "later":[{"x":[]}] } "#,
            r#"{"share":null,"lines":[[1,2],[ 3 , 255 ]]}"#,
            r#"{"by_run":{"7":["Rest",{"Row":18446744073709551615},{"Member":["m",2]}]}}"#,
            r#"{"by_run":{"0":[{"Span":{"first":1}}],"1":[]}}"#,
            r#"{"name":1}"#,
            r#"{"name":"a","name":"b"}"#,
            r#"{"is_hot":0}"#,
            r#"{"share":"NaN"}"#,
            r#"{"share":1e999}"#,
            r#"{"lines":[[1,256]]}"#,
            r#"{"lines":[[-1,2]]}"#,
            r#"{"lines":[[1]]}"#,
            r#"{"lines":{}}"#,
            r#"{"by_run":{"x":[]}}"#,
            r#"{"by_run":{"0":["Row"]}}"#,
            r#"{"by_run":{"0":[{}]}}"#,
            r#"{"by_run":{"0":["Later"]}}"#,
            r#"{"name":"a""#,
            "{} {}",
            "",
        ] {
            let expected = serde_json::from_str::<Sample>(text).ok();
            assert_eq!(from_json::<Sample>(text).ok(), expected, "{text}");
        }
    }
}
