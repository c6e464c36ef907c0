//! What `web/boot.js` hands to the app.

use leptos::prelude::document;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The page's HTML as it was before the app drew in it.
    #[wasm_bindgen(js_namespace = loopscope, js_name = page)]
    pub fn page() -> String;

    /// The bytes of the wasm module.
    #[wasm_bindgen(js_namespace = loopscope, js_name = program)]
    pub fn program() -> Vec<u8>;

    /// How many times in a row this tab has just crashed.
    #[wasm_bindgen(js_namespace = loopscope, js_name = crashes)]
    pub fn crashes() -> u32;

    #[wasm_bindgen(js_namespace = loopscope, js_name = crash)]
    pub fn crash(message: &str);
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
