//! The routines in the browser.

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
        /// It is never attached to the page, and its content is never read as tags.
        static DECODER: Option<Element> = web_sys::window()
            .and_then(|window| window.document()?.create_element("textarea").ok());
    }
    let decoded = DECODER.with(|decoder| {
        decoder.as_ref()?.set_inner_html(reference);
        decoder.as_ref()?.text_content()
    });
    decoded.unwrap_or_else(|| reference.to_owned())
}
