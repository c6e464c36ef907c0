//! Waiting for a time, a frame or an idle moment.

use std::cell::Cell;

use leptos::prelude::{document, window};
use wasm_bindgen::JsValue;

const SLICE_MILLISECONDS: u64 = 25;

/// Lets the page respond between the steps of long work, at most once in a slice of time.
pub async fn pause() {
    thread_local!(static RESUMED: Cell<u64> = const { Cell::new(0) });
    // The timers of a hidden tab take a second.
    if super::now() > RESUMED.get() + SLICE_MILLISECONDS && !document().hidden() {
        sleep(0).await;
        RESUMED.set(super::now());
    }
}

pub async fn sleep(milliseconds: i32) {
    let timer = &mut |resolve, _| {
        drop(window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, milliseconds))
    };
    super::callback(timer).await.ok();
}

/// A hidden tab draws no frames, so a timeout also ends the wait.
pub async fn after_next_frame() {
    let frame = &mut |resolve, _| {
        window().request_animation_frame(&resolve).ok();
        let timeout = if document().hidden() { 0 } else { 1000 };
        window()
            .set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, timeout)
            .ok();
    };
    super::callback(frame).await.ok();
    sleep(0).await;
}

/// Waits until the page has nothing else to do. Safari cannot tell, so there it waits for a frame.
pub async fn idle() {
    let when_idle = &mut |resolve, reject: js_sys::Function| {
        if window().request_idle_callback(&resolve).is_err() {
            reject.call0(&JsValue::NULL).ok();
        }
    };
    if super::callback(when_idle).await.is_err() {
        after_next_frame().await;
    }
}
