//! Gzip files.

use std::io::{self, BufRead, Cursor, Read};

use flate2::bufread::GzDecoder;

use super::{Bytes, Format, measure, read_exactly};
use crate::import::{ImportError, Job, Limit};

/// The content of all members of a gzip file.
///
/// flate2's `MultiGzDecoder` would refuse the zeros with which BSD tar fills its last block.
pub struct Gunzip(GzDecoder<Cursor<Bytes>>);

impl Gunzip {
    pub(super) fn new(file: Bytes) -> Self {
        Self(GzDecoder::new(Cursor::new(file)))
    }
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.0.read(buffer)?;
            if read > 0 || buffer.is_empty() {
                return Ok(read);
            }
            let mut rest = self.0.get_ref().clone();
            if rest.fill_buf()?.iter().all(|&byte| byte == 0) {
                return Ok(0);
            }
            self.0 = GzDecoder::new(rest);
        }
    }
}

/// What is inside a gzip file. Any other bytes stay as they are.
pub async fn gunzipped(bytes: Vec<u8>, job: &Job) -> Result<Vec<u8>, ImportError> {
    if Format::of(&bytes) != Some(Format::Gzip) {
        return Ok(bytes);
    }
    let gzip = Bytes(bytes.into());
    // Gzip's own record of the size wraps at 4 GiB, so the content is first counted without being kept.
    let size = measure(&mut Gunzip::new(gzip.clone()), Limit::TEXT_BYTES, job).await?;
    read_exactly(&mut Gunzip::new(gzip), size, job).await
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
