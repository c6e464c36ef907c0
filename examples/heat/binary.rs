//! Writes the values of lprof's binary files: little-endian, without padding.

#[derive(Default)]
pub struct Encoder(Vec<u8>);

impl Encoder {
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }

    pub fn zeros(&mut self, count: usize) -> &mut Self {
        self.bytes(&vec![0; count])
    }

    pub fn u32(&mut self, value: u32) -> &mut Self {
        self.bytes(&value.to_le_bytes())
    }

    pub fn u64(&mut self, value: u64) -> &mut Self {
        self.bytes(&value.to_le_bytes())
    }

    /// The length of the list that follows.
    pub fn count(&mut self, count: usize) -> &mut Self {
        self.u32(count as u32)
    }

    pub fn text32(&mut self, text: &str) -> &mut Self {
        self.count(text.len()).bytes(text.as_bytes())
    }

    pub fn text64(&mut self, text: &str) -> &mut Self {
        self.u64(text.len() as u64).bytes(text.as_bytes())
    }

    pub fn finish(self) -> Vec<u8> {
        self.0
    }
}
