//! Links, saved pages and the JSON export.
#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    loopscope_fuzz::exercise(&String::from_utf8_lossy(bytes));
    // The checksum would turn every mutation away, so the input is also packed as a link:
    // its texts up to the first 0xfe, which is not UTF-8, and its integers after.
    let (texts, integers) =
        bytes.split_at(bytes.iter().position(|&byte| byte == 0xfe).unwrap_or(0));
    let integers = integers.get(1..).unwrap_or_default();
    let [text_length, integer_length] =
        [texts, integers].map(|part| (part.len() as u32).to_le_bytes());
    let payload = [&text_length[..], &integer_length, texts, integers].concat();
    let deflated = miniz_oxide::deflate::compress_to_vec_zlib(&payload, 0);
    loopscope_fuzz::exercise(&format!("v1={}", URL_SAFE_NO_PAD.encode(deflated)));
});
