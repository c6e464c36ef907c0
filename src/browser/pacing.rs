//! Runs long work in slices, so that the page stays responsive.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;

use js_sys::Date;
use leptos::prelude::{document, window};
use wasm_bindgen::JsValue;
use web_sys::MessageChannel;

const SLICE_MILLISECONDS: f64 = 50.0;

pub async fn sleep(milliseconds: i32) {
    let timer = &mut |resolve, _| {
        drop(window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, milliseconds))
    };
    super::callback(timer).await.ok();
}

/// A hidden tab draws no frames, so there it does not wait. Nor does it for long if it gets hidden.
pub async fn after_next_frame() {
    let frame = &mut |resolve, _| {
        window().request_animation_frame(&resolve).ok();
        let patience = if document().hidden() { 0 } else { 1000 };
        window()
            .set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, patience)
            .ok();
    };
    super::callback(frame).await.ok();
    sleep(0).await;
}

/// A timer would wait 4 ms each time, and a whole second in a hidden tab.
async fn let_page_run() {
    let Ok(channel) = MessageChannel::new() else {
        return;
    };
    let message = &mut |resolve, _| {
        channel.port1().set_onmessage(Some(&resolve));
        channel.port2().post_message(&JsValue::NULL).ok();
    };
    super::callback(message).await.ok();
    channel.port1().close();
}

/// Between slices it asks `keep_going`, and drops the work on a no.
pub async fn run(mut work: Pin<Box<dyn Future<Output = ()>>>, keep_going: &dyn Fn() -> bool) {
    let mut slice_start = Date::now();
    while keep_going() {
        let mut has_polled = false;
        let poll_once = poll_fn(|context| match std::mem::replace(&mut has_polled, true) {
            true => Poll::Ready(false),
            false => work.as_mut().poll(context).map(|()| true),
        });
        if poll_once.await {
            return;
        }
        if Date::now() - slice_start > SLICE_MILLISECONDS {
            let_page_run().await;
            slice_start = Date::now();
        }
    }
}
