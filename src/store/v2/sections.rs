//! The container. A section is a tag and a body, each after its length as a varint.
//!
//! A tag may repeat: its n-th section is of the n-th report.

use serde::{Deserialize, Serialize};

use crate::import::ImportError;

/// Far more than the most reports have, and few enough to search one by one.
const MOST_SECTIONS: usize = 10_000;

pub struct Section {
    tag: &'static str,
    body: Vec<u8>,
}

impl Section {
    pub fn new(tag: &'static str, body: Vec<u8>) -> Self {
        Self { tag, body }
    }

    pub fn json(tag: &'static str, value: &impl Serialize) -> Self {
        // It fails only on maps with keys that JSON cannot have, and there are none.
        Self::new(tag, serde_json::to_vec(value).unwrap_or_default())
    }
}

/// The bytes of the sections, in parts that are to be joined.
pub fn into_parts(sections: Vec<Section>) -> Vec<Vec<u8>> {
    let mut parts = Vec::new();
    for Section { tag, body } in sections {
        let start = postcard::to_allocvec(&(tag, body.len())).unwrap_or_default();
        parts.extend([start, body]);
    }
    parts
}

/// The sections that were read.
pub struct Sections<'a>(Vec<(&'a str, &'a [u8])>);

impl<'a> Sections<'a> {
    pub fn parse(mut bytes: &'a [u8]) -> Result<Self, ImportError> {
        let mut sections = Vec::new();
        while !bytes.is_empty() {
            match postcard::take_from_bytes(bytes) {
                Ok((section, rest)) if sections.len() < MOST_SECTIONS => {
                    sections.push(section);
                    bytes = rest;
                }
                _ => return Err(ImportError::DamagedDocument),
            }
        }
        Ok(Self(sections))
    }

    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &'a [u8]> {
        let tagged = self.0.iter().filter(move |(own, _)| *own == tag);
        tagged.map(|(_, body)| *body)
    }

    pub fn get(&self, tag: &'static str, report: usize) -> Option<&'a [u8]> {
        self.all(tag).nth(report)
    }

    /// Empty where there is no such section.
    pub fn text(&self, tag: &'static str) -> Result<&'a str, ImportError> {
        str::from_utf8(self.get(tag, 0).unwrap_or_default()).or(Err(ImportError::DamagedDocument))
    }

    pub fn required(&self, tag: &'static str, report: usize) -> Result<&'a [u8], ImportError> {
        self.get(tag, report).ok_or(ImportError::DamagedDocument)
    }
}

pub fn from_json<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T, ImportError> {
    serde_json::from_slice(body).or(Err(ImportError::DamagedDocument))
}
