//! Runs long work in slices, so that the page stays responsive.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;

use js_sys::Date;
use leptos::prelude::{document, window};

const SLICE_MILLISECONDS: f64 = 50.0;

pub async fn sleep(milliseconds: i32) {
    let timer = &mut |resolve, _| {
        drop(window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, milliseconds))
    };
    super::callback(timer).await.ok();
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
        // A hidden tab has nothing to draw, and its timers fire only once a second.
        if Date::now() - slice_start > SLICE_MILLISECONDS && !document().hidden() {
            sleep(0).await;
            slice_start = Date::now();
        }
    }
}
