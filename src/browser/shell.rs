//! What `web/boot.js` hands to the app.

use js_sys::Uint8Array;
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use web_sys::Worker;

use super::reader::WorkerError;
use crate::store::page::with_reader;

#[wasm_bindgen]
extern "C" {
    /// The page's HTML as it was before the app drew in it.
    #[wasm_bindgen(js_namespace = loopscope, js_name = page)]
    fn html() -> String;

    /// The bytes of the page's wasm module.
    #[wasm_bindgen(js_namespace = loopscope, js_name = program)]
    pub fn program() -> Vec<u8>;

    /// The bytes of the worker's wasm module.
    #[wasm_bindgen(catch, js_namespace = loopscope, js_name = readerProgram)]
    async fn reader_program() -> Result<Uint8Array, JsValue>;

    /// Loads the worker's module if need be, and starts a worker with it.
    #[wasm_bindgen(catch, js_namespace = loopscope, js_name = startReader)]
    pub async fn start_reader() -> Result<Worker, JsValue>;

    /// How many times in a row this tab has just crashed.
    #[wasm_bindgen(js_namespace = loopscope, js_name = crashes)]
    pub fn crashes() -> u32;

    #[wasm_bindgen(js_namespace = loopscope, js_name = crash)]
    pub fn crash(message: &str);
}

/// The page to save reports in. It holds the worker's module, so that it can open files too.
pub async fn page() -> Result<String, String> {
    let reader = reader_program().await;
    let reader = reader.map_err(|error| WorkerError::not_loaded(&error).to_string())?;
    Ok(with_reader(&html(), &reader.to_vec()).expect("index.html has the slot"))
}

/// The reports inside a saved page, as a link's fragment.
pub fn saved_document() -> Option<String> {
    document()
        .get_element_by_id("document")?
        .text_content()
        .filter(|fragment| !fragment.is_empty())
}

/// A development build loads its script and style from other files.
pub fn is_self_contained() -> bool {
    matches!(document().query_selector("script[src]"), Ok(None))
}
