//! Gzip files.

use std::io::{self, BufRead, Cursor, Read};

use flate2::bufread::DeflateDecoder;

use super::{Bytes, Checked, Format, measure, read_exactly};
use crate::import::{ImportError, Limit, ReadContext};

/// The content of all members of a gzip file (RFC 1952).
///
/// flate2's readers of gzip would add the 16 kB of their checksum's table to the page. Its reader
/// of many members would also refuse the zeros with which BSD tar fills its last block.
pub struct Gunzip {
    member: Checked<DeflateDecoder<Cursor<Bytes>>>,
    is_past_header: bool,
}

impl Gunzip {
    pub(super) fn new(file: Bytes) -> Self {
        Self::at_member(Cursor::new(file))
    }

    fn at_member(rest: Cursor<Bytes>) -> Self {
        Self {
            member: Checked::new(DeflateDecoder::new(rest)),
            is_past_header: false,
        }
    }
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if !self.is_past_header {
                skip_header(self.member.content.get_mut())?;
                self.is_past_header = true;
            }
            let read = self.member.read(buffer)?;
            if read > 0 || buffer.is_empty() {
                return Ok(read);
            }
            let mut rest = self.member.content.get_ref().clone();
            let [checksum, length] = [next(&mut rest)?, next(&mut rest)?].map(u32::from_le_bytes);
            if checksum != self.member.crc.sum() || length != self.member.content.total_out() as u32
            {
                return Err(io::ErrorKind::InvalidData.into());
            }
            if rest.fill_buf()?.iter().all(|&byte| byte == 0) {
                return Ok(0);
            }
            *self = Self::at_member(rest);
        }
    }
}

fn skip_header(file: &mut Cursor<Bytes>) -> io::Result<()> {
    const CHECKSUM: u8 = 2;
    const EXTRA: u8 = 4;
    const NAME: u8 = 8;
    const COMMENT: u8 = 16;
    let [0x1f, 0x8b, 8, flags, ..] = next::<10>(file)? else {
        return Err(io::ErrorKind::InvalidData.into());
    };
    if flags & EXTRA != 0 {
        let length = u16::from_le_bytes(next(file)?);
        file.consume(length.into());
    }
    for text in [NAME, COMMENT] {
        if flags & text != 0 {
            file.skip_until(0)?;
        }
    }
    if flags & CHECKSUM != 0 {
        file.consume(2);
    }
    Ok(())
}

fn next<const LENGTH: usize>(file: &mut Cursor<Bytes>) -> io::Result<[u8; LENGTH]> {
    let mut bytes = [0; LENGTH];
    file.read_exact(&mut bytes).map(|()| bytes)
}

/// What is inside a gzip file. Any other bytes stay as they are.
pub fn gunzipped(bytes: Vec<u8>, context: &ReadContext) -> Result<Vec<u8>, ImportError> {
    if Format::of(&bytes) != Some(Format::Gzip) {
        return Ok(bytes);
    }
    let gzip = Bytes(bytes.into());
    // Gzip's own record of the size wraps at 4 GiB, so the content is first counted without being kept.
    let size = measure(&mut Gunzip::new(gzip.clone()), Limit::TEXT_BYTES, context)?;
    read_exactly(&mut Gunzip::new(gzip), size, context)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::{Compression, GzBuilder};

    use super::*;

    fn gzip(header: GzBuilder, text: &str) -> Vec<u8> {
        let mut encoder = header.write(Vec::new(), Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    }

    fn gunzip(file: &[u8]) -> Option<String> {
        io::read_to_string(Gunzip::new(Bytes(file.to_vec().into()))).ok()
    }

    #[test]
    fn members_follow_each_other_whatever_their_headers_hold() {
        let members = [
            gzip(
                GzBuilder::new()
                    .extra(*b"BC\0\0")
                    .filename("a.md")
                    .comment("first"),
                "one ",
            ),
            gzip(GzBuilder::new(), ""),
            gzip(GzBuilder::new().filename("b.md"), "two"),
            vec![0; 100],
        ];
        assert_eq!(gunzip(&members.concat()).unwrap(), "one two");
    }

    #[test]
    fn a_cut_or_changed_file_is_refused() {
        let mut file = gzip(GzBuilder::new().filename("a.md"), "Name,Coverage");
        (0..file.len()).for_each(|length| assert_eq!(gunzip(&file[..length]), None, "{length}"));
        let checksum = file.len() - 8;
        file[checksum] ^= 1;
        assert_eq!(gunzip(&file), None);
    }
}
