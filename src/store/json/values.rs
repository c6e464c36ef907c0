//! A JSON text as a stream of values with their paths, so that no tree of it is ever built.

use std::borrow::Cow;

use json_event_parser::{JsonEvent, LowLevelJsonParser};

use crate::import::{ImportError, Limit};

/// The step of a path that leads into a list.
pub const ITEM: &str = "[]";

#[derive(PartialEq)]
pub enum Value<'a> {
    Null,
    Flag(bool),
    /// As it is written.
    Number(Cow<'a, str>),
    Text(Cow<'a, str>),
    /// The start of a list or an object, whose content follows.
    Container,
}

impl Value<'_> {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self {
            Some(text)
        } else {
            None
        }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(written) = self {
            written.parse().ok()
        } else {
            None
        }
    }

    pub fn index(&self) -> Option<usize> {
        self.number()
            .filter(|number| *number >= 0.0)
            .map(|number| number as usize)
    }
}

pub struct Values<'a> {
    parser: LowLevelJsonParser,
    rest: &'a [u8],
    path: Vec<&'a str>,
    /// The step into the container that was just returned.
    entered: Option<&'a str>,
}

impl<'a> Values<'a> {
    pub fn new(text: &'a str) -> Self {
        let parser = LowLevelJsonParser::new().with_max_stack_size(Limit::DEPTH.most);
        Self {
            parser,
            rest: text.as_bytes(),
            path: Vec::new(),
            entered: None,
        }
    }

    pub fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    /// Where the last value is.
    pub fn path(&self) -> &[&'a str] {
        &self.path
    }

    pub fn next(&mut self) -> Result<Option<Value<'a>>, ImportError> {
        self.path.extend(self.entered.take());
        loop {
            let parsed = self.parser.parse_next(self.rest, true);
            self.rest = &self.rest[parsed.consumed_bytes..];
            let Some(event) = parsed.event else {
                return Ok(None);
            };
            return Ok(Some(
                match event.map_err(|error| ImportError::Json(error.to_string()))? {
                    JsonEvent::Null => Value::Null,
                    JsonEvent::Boolean(flag) => Value::Flag(flag),
                    JsonEvent::Number(written) => Value::Number(written),
                    JsonEvent::String(text) => Value::Text(text),
                    start @ (JsonEvent::StartArray | JsonEvent::StartObject) => {
                        self.entered = Some(if start == JsonEvent::StartArray {
                            ITEM
                        } else {
                            ""
                        });
                        Value::Container
                    }
                    JsonEvent::EndArray | JsonEvent::EndObject => {
                        self.path.pop();
                        continue;
                    }
                    JsonEvent::ObjectKey(key) => {
                        self.path.pop();
                        // No key of the export has an escape in it.
                        self.path.push(if let Cow::Borrowed(key) = key {
                            key
                        } else {
                            ""
                        });
                        continue;
                    }
                },
            ));
        }
    }
}
