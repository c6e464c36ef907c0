//! The two files of one process: its samples, and the source lines of its calls.
//!
//! `collect_data.lprof`, where `[x]` is a 32-bit count and that many `x`:
//!
//! ```text
//! lead; u32 B (buffers); u32 0; u32 events; from 3.3: u32; text event; u64 period; settings
//! B × text path of a ".tmp" file
//! [text module path, u64 number; from 14.0: 12 bytes]
//! u32 highest CPU; clock; from 7.0: [36 bytes for a thread]; from 3.3: B × 16 bytes
//! B × [u32 thread
//!      [u64 place, u32 hits, u64 C, C × (u32 hits, [u64 place])]
//!      (highest CPU + 1) × u32 hits; from 7.0: [interval]]
//! ```
//!
//! `calls_src_info.lprof` has a list for each module: `[[u64 offset, text file, u32 line]]`.

use std::collections::BTreeMap;

use super::binary::{Decoder, RawLayout};

/// In a call chain, the values from here up mark its end or the start of the user's frames.
const FIRST_MARKER: u64 = 4096_u64.wrapping_neg();
/// The settings' size varies by release. None seen has half of this.
const MOST_SETTINGS_BYTES: u64 = 256;

/// A module's number in the high 16 bits, and an offset into it in the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RawPlace(pub u64);

impl RawPlace {
    pub const EXECUTABLE: u64 = 1;
    pub const KERNEL: u64 = 0xffff;

    pub fn module(self) -> u64 {
        self.0 >> 48
    }

    pub fn offset(self) -> u64 {
        self.0 & ((1 << 48) - 1)
    }
}

/// `collect_data.lprof`, read up to its buffers of samples.
pub struct ProcessFile<'a> {
    pub event_count: u32,
    /// The path of each library by its number, which holds for this process only.
    pub libraries: BTreeMap<u64, String>,
    buffers: Buffers<'a>,
}

#[derive(Clone)]
struct Buffers<'a> {
    decoder: Decoder<'a>,
    count: u32,
    cpu_count: u64,
    /// `None` in the layouts that have no intervals.
    interval_bytes: Option<u64>,
}

impl<'a> ProcessFile<'a> {
    /// `None` unless the samples end exactly where the file does.
    pub fn decode(bytes: &'a [u8], layout: RawLayout) -> Option<Self> {
        let mut decoder = Decoder(bytes);
        decoder.bytes(if layout >= RawLayout::V14 { 12 } else { 8 })?;
        let count = decoder.u32()?;
        decoder.u32()?;
        let event_count = decoder.u32()?;
        if event_count != 1 {
            let buffers = Buffers {
                decoder,
                count: 0,
                cpu_count: 0,
                interval_bytes: None,
            };
            return Some(Self {
                event_count,
                libraries: BTreeMap::new(),
                buffers,
            });
        }
        if layout >= RawLayout::V3_3 {
            decoder.u32()?;
        }
        decoder.text64()?;
        decoder.u64()?;
        skip_settings(&mut decoder)?;
        for _ in 0..count {
            decoder.text64()?;
        }
        let libraries = decoder.list(|decoder| decode_library(decoder, layout))?;
        let cpu_count = u64::from(decoder.u32()?) + 1;
        decoder.bytes(clock_bytes(layout))?;
        if layout >= RawLayout::V7 {
            decoder.skip_list(36)?;
        }
        if layout >= RawLayout::V3_3 {
            decoder.bytes(16 * u64::from(count))?;
        }
        // Builds of MAQAO 2.21 differ in the size of an interval, and nothing says which it is.
        let sizes: &[Option<u64>] = if layout >= RawLayout::V7 {
            &[Some(32), Some(24)]
        } else {
            &[None]
        };
        let mut candidates = sizes.iter().map(|&interval_bytes| Buffers {
            decoder: decoder.clone(),
            count,
            cpu_count,
            interval_bytes,
        });
        Some(Self {
            event_count,
            libraries: libraries.into_iter().collect(),
            buffers: candidates.find(|buffers| buffers.clone().walk(|_, _, _| ()).is_some())?,
        })
    }

    /// Visits each thread's stacks with their hits. A stack is the sampled place and then its
    /// callers' return addresses, the nearest first. One stack may come several times.
    pub fn for_each_stack(self, visit: impl FnMut(u32, &[RawPlace], u32)) {
        // Decoding has walked these buffers to their end already.
        self.buffers.walk(visit);
    }
}

impl Buffers<'_> {
    fn walk(mut self, mut visit: impl FnMut(u32, &[RawPlace], u32)) -> Option<()> {
        let decoder = &mut self.decoder;
        let mut stack = Vec::new();
        for _ in 0..self.count {
            for _ in 0..decoder.u32()? {
                let thread = decoder.u32()?;
                for _ in 0..decoder.u32()? {
                    walk_place(decoder, &mut stack, |stack, hits| {
                        visit(thread, stack, hits)
                    })?;
                }
                decoder.bytes(4 * self.cpu_count)?;
                if let Some(interval_bytes) = self.interval_bytes {
                    decoder.skip_list(interval_bytes)?;
                }
            }
        }
        decoder.is_at_end().then_some(())
    }
}

/// One sampled place. The hits that none of its chains has are a stack without callers.
fn walk_place(
    decoder: &mut Decoder,
    stack: &mut Vec<RawPlace>,
    mut visit: impl FnMut(&[RawPlace], u32),
) -> Option<()> {
    let place = RawPlace(decoder.u64()?);
    let mut hits_left = decoder.u32()?;
    for _ in 0..decoder.u64()? {
        let hits = decoder.u32()?;
        hits_left = hits_left.checked_sub(hits)?;
        stack.clear();
        stack.push(place);
        for _ in 0..decoder.u32()? {
            let caller = decoder.u64()?;
            stack.extend((caller < FIRST_MARKER).then_some(RawPlace(caller)));
        }
        visit(stack, hits);
    }
    visit(&[place], hits_left);
    Some(())
}

/// The settings end where the path of the first buffer begins.
fn skip_settings(decoder: &mut Decoder) -> Option<()> {
    for _ in 0..MOST_SETTINGS_BYTES / 4 {
        if decoder
            .clone()
            .text64()
            .is_some_and(|path| path.ends_with(".tmp"))
        {
            return Some(());
        }
        decoder.u32()?;
    }
    None
}

fn decode_library(decoder: &mut Decoder, layout: RawLayout) -> Option<(u64, String)> {
    let path = decoder.text64()?.into_owned();
    let number = decoder.u64()?;
    if layout >= RawLayout::V14 {
        decoder.bytes(12)?;
    }
    Some((number, path))
}

fn clock_bytes(layout: RawLayout) -> u64 {
    match layout {
        RawLayout::V3_1 | RawLayout::V3_3 => 16,
        RawLayout::V7 | RawLayout::V9 | RawLayout::V10 => 40,
        RawLayout::V14 => 64,
        RawLayout::V17 | RawLayout::V18 => 32,
    }
}

/// The source line of the call that returns to a place.
pub struct RawCallSite {
    pub place: RawPlace,
    pub file: String,
    pub line: u32,
}

pub fn decode_call_sites(bytes: &[u8]) -> Option<Vec<RawCallSite>> {
    let mut decoder = Decoder(bytes);
    let mut sites = Vec::new();
    for module in 0..u64::from(decoder.u32()?) {
        for _ in 0..decoder.u32()? {
            sites.push(RawCallSite {
                place: RawPlace((module + RawPlace::EXECUTABLE) << 48 | decoder.u64()?),
                file: decoder.text64()?.into_owned(),
                line: decoder.u32()?,
            });
        }
    }
    decoder.is_at_end().then_some(sites)
}
