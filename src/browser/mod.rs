//! Thin wrappers of the browser's APIs.

pub mod clipboard;
pub mod download;
pub mod fetch;
pub mod files;
pub mod history;
pub mod pacing;
pub mod shell;
pub mod size;
pub mod storage;

use js_sys::Promise;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type TextEncoder;

    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;

    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, text: &JsValue) -> js_sys::Uint8Array;
}

/// wasm-bindgen's own conversion reserves three times the length of a text that is not all ASCII,
/// and wasm memory never shrinks.
fn large_string(text: &JsValue) -> Result<String, crate::import::ImportError> {
    let bytes = TextEncoder::new().encode(text);
    crate::import::Limit::TEXT_BYTES.check(bytes.length())?;
    Ok(String::from_utf8(bytes.to_vec()).unwrap_or_default())
}

async fn settled(promise: Promise) -> Result<JsValue, JsValue> {
    wasm_bindgen_futures::JsFuture::from(promise).await
}

/// Waits for the first of the two callbacks that `register` hands out.
async fn callback(register: &mut dyn FnMut(js_sys::Function, js_sys::Function)) -> Result<JsValue, JsValue> {
    settled(Promise::new(&mut |resolve, reject| register(resolve, reject))).await
}

/// A date as the user's locale writes it.
pub fn local_date(milliseconds: u64) -> String {
    js_sys::Date::new(&(milliseconds as f64).into())
        .to_locale_date_string("default", &JsValue::UNDEFINED)
        .into()
}
