//! Brings large texts into wasm memory.

use js_sys::JsString;
use wasm_bindgen::prelude::*;

use crate::import::{ImportError, Limit, ReadContext};

/// In UTF-16 code units, each of which takes up to three bytes.
const CHUNK_LENGTH: u32 = 1 << 15;

#[wasm_bindgen]
extern "C" {
    type TextEncoder;
    type Encoded;

    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;

    #[wasm_bindgen(method, js_name = encodeInto)]
    fn encode_into(this: &TextEncoder, text: &JsString, bytes: &mut [u8]) -> Encoded;

    #[wasm_bindgen(method, getter)]
    fn written(this: &Encoded) -> usize;
}

/// wasm-bindgen's own conversion reserves three times the length of a text that is not all ASCII,
/// and wasm memory never shrinks.
pub async fn to_utf8(text: &JsString, context: &ReadContext) -> Result<String, ImportError> {
    let (encoder, length) = (TextEncoder::new(), text.length());
    Limit::TEXT_BYTES.check(length)?;
    // A report is ASCII but for one marker a row.
    let mut bytes = Vec::with_capacity((length + length / 16) as usize);
    let mut chunk = vec![0; 3 * (1 + CHUNK_LENGTH.min(length)) as usize];
    let mut start = 0;
    while start < length {
        context.progress("Reading", start as usize, length as usize);
        let mut end = start + CHUNK_LENGTH;
        // The two halves of a surrogate pair stay together.
        end += u32::from((0xdc00..0xe000).contains(&(text.char_code_at(end) as u32)));
        let written = encoder
            .encode_into(&text.slice(start, end), &mut chunk)
            .written();
        Limit::TEXT_BYTES.check(bytes.len() + written)?;
        bytes.extend_from_slice(&chunk[..written]);
        start = end;
    }
    Ok(String::from_utf8(bytes).unwrap_or_default())
}
