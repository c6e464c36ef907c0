//! `executable.lprof` and `libs/NAME.lprof`: the functions and loops of one module.
//!
//! ```text
//! "<LPROF>\0", version; text path; from 9.0: u32; [function]
//! function: u32 id, lines, text name, from 7.0: label; ranges, [loop], [block]
//! loop:     u32 id, lines, [block], ranges, i32 parent, [u32 child]
//! block:    u32 id, lines, ranges
//! lines:    [text file, u32 first, u32 last]
//! ranges:   [u64 first offset, u64 last offset]
//! ```

use std::ops::RangeInclusive;

use super::binary::{Decoder, RawLayout};

const MAGIC: &[u8] = b"<LPROF>\0";

pub struct Symbols {
    /// Of the module, on the machine that ran it.
    pub path: String,
    pub functions: Vec<FunctionSymbol>,
    /// The ranges of all functions by their first offset, each with its index in `functions`.
    by_offset: Vec<(RangeInclusive<u64>, usize)>,
}

pub struct FunctionSymbol {
    pub id: u32,
    /// Mangled, as the linker has it.
    pub name: String,
    /// As the debug information has it. May be empty.
    pub source_name: String,
    pub ranges: Vec<RangeInclusive<u64>>,
    pub loops: Vec<LoopSymbol>,
}

pub struct LoopSymbol {
    pub id: u32,
    pub parent: Option<u32>,
    /// Without those of its inner loops.
    pub ranges: Vec<RangeInclusive<u64>>,
}

/// The version of the layout as the file states it, such as `17.0`.
pub fn version(bytes: &[u8]) -> Option<&str> {
    let version = bytes.strip_prefix(MAGIC)?.get(..4)?;
    Some(str::from_utf8(version).ok()?.trim_end_matches('\0'))
}

impl Symbols {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let layout = RawLayout::from_version(version(bytes)?)?;
        let mut decoder = Decoder(&bytes[MAGIC.len() + 4..]);
        let path = decoder.text32()?.into_owned();
        if layout >= RawLayout::V9 {
            decoder.u32()?;
        }
        let functions = decoder.list(|decoder| decode_function(decoder, layout))?;
        let mut by_offset = Vec::new();
        for (index, function) in functions.iter().enumerate() {
            by_offset.extend(function.ranges.iter().map(|range| (range.clone(), index)));
        }
        by_offset.sort_by_key(|(range, _)| *range.start());
        decoder.is_at_end().then_some(Self {
            path,
            functions,
            by_offset,
        })
    }

    /// The index of the function that holds an offset.
    pub fn function_at(&self, offset: u64) -> Option<usize> {
        let after = self
            .by_offset
            .partition_point(|(range, _)| *range.start() <= offset);
        let (range, index) = self.by_offset[..after].last()?;
        range.contains(&offset).then_some(*index)
    }
}

impl FunctionSymbol {
    /// The ids of the loops around an offset, the innermost first.
    pub fn loops_at(&self, offset: u64) -> impl Iterator<Item = u32> {
        let holds =
            |symbol: &&LoopSymbol| symbol.ranges.iter().any(|range| range.contains(&offset));
        let parent = |inner: &&LoopSymbol| {
            self.loops
                .iter()
                .find(|outer| Some(outer.id) == inner.parent)
        };
        // In a damaged file, the parents may form a cycle.
        let nest =
            std::iter::successors(self.loops.iter().find(holds), parent).take(self.loops.len());
        nest.map(|symbol| symbol.id)
    }

    pub fn first_offset(&self) -> Option<u64> {
        self.ranges.iter().map(|range| *range.start()).min()
    }
}

fn decode_function(decoder: &mut Decoder, layout: RawLayout) -> Option<FunctionSymbol> {
    let id = decoder.u32()?;
    skip_lines(decoder)?;
    let name = decoder.text32()?.into_owned();
    let source_name = decode_label(decoder, layout)?;
    let ranges = decode_ranges(decoder)?;
    let loops = decoder.list(decode_loop)?;
    decoder.list(skip_block)?;
    Some(FunctionSymbol {
        id,
        name,
        source_name,
        ranges,
        loops,
    })
}

/// A label is a name, or else codes whose meaning is not known.
fn decode_label(decoder: &mut Decoder, layout: RawLayout) -> Option<String> {
    if layout < RawLayout::V7 {
        return Some(String::new());
    }
    if decoder.u32()? == 0 {
        return Some(decoder.text32()?.into_owned());
    }
    decoder.bytes(if layout >= RawLayout::V14 { 8 } else { 4 })?;
    Some(String::new())
}

fn decode_loop(decoder: &mut Decoder) -> Option<LoopSymbol> {
    let id = decoder.u32()?;
    skip_lines(decoder)?;
    decoder.list(skip_block)?;
    let ranges = decode_ranges(decoder)?;
    let parent = u32::try_from(decoder.u32()?.cast_signed()).ok();
    decoder.skip_list(4)?;
    Some(LoopSymbol { id, parent, ranges })
}

fn skip_block(decoder: &mut Decoder) -> Option<()> {
    decoder.u32()?;
    skip_lines(decoder)?;
    decoder.skip_list(16)
}

fn skip_lines(decoder: &mut Decoder) -> Option<()> {
    for _ in 0..decoder.u32()? {
        let file_length = decoder.u32()?;
        decoder.bytes(u64::from(file_length) + 8)?;
    }
    Some(())
}

fn decode_ranges(decoder: &mut Decoder) -> Option<Vec<RangeInclusive<u64>>> {
    decoder.list(|decoder| Some(decoder.u64()?..=decoder.u64()?))
}
