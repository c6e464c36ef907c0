//! Thin wrappers of the browser's APIs.

pub mod clipboard;
pub mod download;
pub mod fetch;
pub mod files;
pub mod history;
pub mod leases;
pub mod pacing;
pub mod reader;
pub mod shell;
pub mod size;
pub mod storage;

use js_sys::Promise;
use wasm_bindgen::prelude::*;

async fn settled(promise: Promise) -> Result<JsValue, JsValue> {
    wasm_bindgen_futures::JsFuture::from(promise).await
}

/// Waits for the first of the two callbacks that `register` hands out.
async fn callback(
    register: &mut dyn FnMut(js_sys::Function, js_sys::Function),
) -> Result<JsValue, JsValue> {
    settled(Promise::new(&mut |resolve, reject| {
        register(resolve, reject)
    }))
    .await
}

/// What JavaScript threw, as it would print it.
fn describe(error: &JsValue) -> String {
    error.unchecked_ref::<js_sys::Object>().to_string().into()
}

/// In milliseconds since 1970.
pub fn now() -> u64 {
    js_sys::Date::now() as u64
}

/// A date as the user's locale writes it.
pub fn local_date(milliseconds: u64) -> String {
    js_sys::Date::new(&(milliseconds as f64).into())
        .to_locale_date_string("default", &JsValue::UNDEFINED)
        .into()
}
