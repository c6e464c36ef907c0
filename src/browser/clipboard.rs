//! Copying and pasting.

use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::DataTransfer;

use super::reader::BrowserInput;

#[wasm_bindgen]
extern "C" {
    /// As web-sys has it, but leaving the text in JavaScript, so that only the worker copies it.
    type Transfer;

    #[wasm_bindgen(method, js_name = getData)]
    fn get_data(this: &Transfer, format: &str) -> js_sys::JsString;
}

/// Returns whether it worked. A page served over plain HTTP has no clipboard.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && super::settled(clipboard.write_text(text)).await.is_ok()
}

/// The texts of a paste or drop, which can be taken only during its event.
pub struct Pasted {
    /// Only ONE View's own HTML says more than the plain text does.
    pub html: Option<Flavour>,
    pub plain: Flavour,
}

pub struct Flavour(js_sys::JsString);

impl Pasted {
    pub fn from(transfer: &DataTransfer) -> Option<Self> {
        let get = |format| transfer.unchecked_ref::<Transfer>().get_data(format);
        let (html, plain) = (get("text/html"), get("text/plain"));
        let is_wanted = html.includes("id=\"_tr_", 0)
            || html.includes("compared_functions_table", 0)
            || plain.length() == 0;
        (html.length() + plain.length() > 0).then(|| Self {
            html: is_wanted.then_some(Flavour(html)),
            plain: Flavour(plain),
        })
    }

    pub fn is_table(&self) -> bool {
        self.plain.0.includes("\t", 0) && self.plain.0.includes("\n", 0)
    }
}

impl Flavour {
    pub fn length(&self) -> u32 {
        self.0.length()
    }

    pub fn input(&self) -> BrowserInput {
        BrowserInput::of_text("", &self.0)
    }
}
