//! The routines in the browser.

use std::hint::black_box;
use std::sync::LazyLock;

use crc::{CRC_32_ISO_HDLC, Digest, Table};
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Number)]
    fn to_number(text: &str) -> f64;
}

pub fn number(text: &str) -> Option<f64> {
    Some(to_number(text)).filter(|number| !number.is_nan())
}

pub fn lowercase(text: &str) -> String {
    js_sys::JsString::from(text).to_lower_case().into()
}

/// What HTML makes of one `&name;` or `&#number;`.
pub fn character_reference(reference: &str) -> String {
    thread_local! {
        /// It is never attached to the page, and a text area's content is never read as tags.
        static DECODER: Option<Element> = web_sys::window()
            .and_then(|window| window.document()?.create_element("textarea").ok());
    }
    let decoded = DECODER.with(|decoder| {
        decoder.as_ref()?.set_inner_html(reference);
        decoder.as_ref()?.text_content()
    });
    decoded.unwrap_or_else(|| reference.to_owned())
}

/// The checksum of zip and gzip. It has the methods of flate2's.
pub struct Crc(Digest<'static, u32, Table<16>>);

impl Crc {
    pub fn new() -> Self {
        // The table is made at its first use. The compiler must not make it and ship it.
        static TABLE: LazyLock<crc::Crc<u32, Table<16>>> =
            LazyLock::new(|| crc::Crc::<u32, Table<16>>::new(black_box(&CRC_32_ISO_HDLC)));
        Self(TABLE.digest())
    }

    pub fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    pub fn sum(&self) -> u32 {
        self.0.clone().finalize()
    }
}
