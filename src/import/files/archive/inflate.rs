//! Deflated data that ends in a CRC-32, as in zip and gzip. flate2's readers of these would add a
//! 16 kB table to the wasm.

use std::io::{self, Read};

use crc::{CRC_32_ISO_HDLC, Crc, Digest};
use flate2::bufread::DeflateDecoder;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

pub const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";

/// Sums up what is read through it.
pub struct Summed<R> {
    content: R,
    digest: Digest<'static, u32>,
}

impl<R> Summed<R> {
    pub fn new(content: R) -> Self {
        Self {
            content,
            digest: CRC.digest(),
        }
    }

    pub fn checksum(&self) -> u32 {
        self.digest.clone().finalize()
    }
}

impl<R: Read> Read for Summed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.content.read(buffer)?;
        self.digest.update(&buffer[..read]);
        Ok(read)
    }
}

/// The content of all members of a gzip file (RFC 1952).
pub struct Gunzip<'a>(Summed<DeflateDecoder<&'a [u8]>>);

impl<'a> Gunzip<'a> {
    pub fn new(file: &'a [u8]) -> io::Result<Self> {
        let deflated = after_header(file).ok_or(io::ErrorKind::InvalidData)?;
        Ok(Self(Summed::new(DeflateDecoder::new(deflated))))
    }
}

impl Read for Gunzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.0.read(buffer)?;
            if read > 0 || buffer.is_empty() {
                return Ok(read);
            }
            let trailer = self
                .0
                .content
                .get_ref()
                .strip_prefix(&self.0.checksum().to_le_bytes());
            match trailer
                .and_then(|size| size.get(4..))
                .ok_or(io::ErrorKind::InvalidData)?
            {
                // Some versions of tar pad the file to a whole block.
                padding if padding.iter().all(|&byte| byte == 0) => return Ok(0),
                next_member => *self = Self::new(next_member)?,
            }
        }
    }
}

fn after_header(member: &[u8]) -> Option<&[u8]> {
    const DEFLATE: u8 = 8;
    let ([DEFLATE, flags, ..], mut rest) =
        member.strip_prefix(GZIP_SIGNATURE)?.split_at_checked(8)?
    else {
        return None;
    };
    let [has_header_sum, has_extra, has_name, has_comment] =
        [2, 4, 8, 16].map(|flag| flags & flag != 0);
    if has_extra {
        rest = rest.get(2 + usize::from(u16::from_le_bytes(*rest.first_chunk()?))..)?;
    }
    for _ in 0..u8::from(has_name) + u8::from(has_comment) {
        rest = &rest[memchr::memchr(0, rest)? + 1..];
    }
    rest.get(if has_header_sum { 2 } else { 0 }..)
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
        io::read_to_string(Gunzip::new(file).ok()?).ok()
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
