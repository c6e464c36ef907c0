//! Element sizes.

use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

/// Calls back when an element's size changes, until dropped.
pub struct SizeWatcher(
    ResizeObserver,
    #[expect(dead_code, reason = "keeps the callback alive")] Closure<dyn Fn()>,
);

impl SizeWatcher {
    pub fn new(element: &Element, on_change: Box<dyn Fn()>) -> Option<Self> {
        let callback = Closure::wrap(on_change);
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        observer.observe(element);
        Some(Self(observer, callback))
    }
}

impl Drop for SizeWatcher {
    fn drop(&mut self) {
        self.0.disconnect();
    }
}
