//! Gzip files.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

pub fn is_gzip(start: &[u8]) -> bool {
    start.starts_with(&[0x1f, 0x8b])
}

/// Decompresses every member of a gzip file.
///
/// flate2's `MultiGzDecoder` would refuse the zeros with which BSD tar pads its output.
pub struct Gunzip<R> {
    /// `None` after the last.
    member: Option<GzDecoder<R>>,
}

impl<R: BufRead> Gunzip<R> {
    pub fn new(file: R) -> Self {
        Self {
            member: Some(GzDecoder::new(file)),
        }
    }
}

impl<R: BufRead> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_more = member.get_mut().fill_buf()?.iter().any(|&byte| byte != 0);
            let rest = self.member.take().map(GzDecoder::into_inner);
            self.member = rest.filter(|_| has_more).map(GzDecoder::new);
        }
        Ok(0)
    }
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
        io::read_to_string(Gunzip::new(file)).ok()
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
