//! The values of which lprof's binary files are made: little-endian, without padding.

use std::borrow::Cow;

/// The version of the binary layout, such as 17 for "17.0". Only symbol files state it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RawLayout {
    /// MAQAO 2.10.
    V3_1,
    /// 2.12 to 2.15.
    V3_3,
    /// 2.16.
    V7,
    /// 2.19.
    V9,
    /// 2.20.
    V10,
    /// 2.21.
    V14,
    /// 2025.1.
    V17,
    /// 2026.0.
    V18,
}

impl RawLayout {
    pub fn from_version(version: &str) -> Option<Self> {
        Some(match version {
            "3.1" => Self::V3_1,
            "3.3" => Self::V3_3,
            "7.0" => Self::V7,
            "9.0" => Self::V9,
            "10.0" => Self::V10,
            "14.0" => Self::V14,
            "17.0" => Self::V17,
            "18.0" => Self::V18,
            _ => return None,
        })
    }
}

/// Reads values from the front of a file. Each method gives `None` if the file ends first.
#[derive(Clone)]
pub struct Decoder<'a>(pub &'a [u8]);

impl<'a> Decoder<'a> {
    pub fn is_at_end(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&mut self, count: u64) -> Option<&'a [u8]> {
        self.0.split_off(..usize::try_from(count).ok()?)
    }

    pub fn u32(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.bytes(4)?.try_into().ok()?))
    }

    pub fn u64(&mut self) -> Option<u64> {
        Some(u64::from_le_bytes(self.bytes(8)?.try_into().ok()?))
    }

    /// A text after its length in 32 bits.
    pub fn text32(&mut self) -> Option<Cow<'a, str>> {
        let length = self.u32()?;
        self.bytes(length.into()).map(String::from_utf8_lossy)
    }

    /// A text after its length in 64 bits.
    pub fn text64(&mut self) -> Option<Cow<'a, str>> {
        let length = self.u64()?;
        self.bytes(length).map(String::from_utf8_lossy)
    }

    /// A count, then that many items. No memory is reserved for a count that may be false.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.u32()?).map(|_| item(self)).collect()
    }

    /// Skips a count and that many items of a fixed size.
    pub fn skip_list(&mut self, item_bytes: u64) -> Option<()> {
        let count = self.u32()?;
        self.bytes(u64::from(count) * item_bytes).map(drop)
    }
}
