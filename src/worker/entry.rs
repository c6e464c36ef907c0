//! Connects the service to the worker's messages.
//!
//! The page posts `[message, ...contents]`, and the worker `[message, size of its memory]`.

use std::cell::Cell;

use gloo_events::EventListener;
use js_sys::{Array, ArrayBuffer, Date, Uint8Array, WebAssembly};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::content::SuppliedContent;
use super::protocol::{self, FromWorker, WorkerProgress};
use super::service::Service;
use crate::import::{Content, ReadContext};

const PROGRESS_INTERVAL_MILLISECONDS: f64 = 50.0;

/// Starts to answer the page.
pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        notify(FromWorker::Panicked(panic.to_string()));
    }));
    let mut service = Service::default();
    let listener = EventListener::new(&scope(), "message", move |event| {
        let parts: Array = event.unchecked_ref::<MessageEvent>().data().into();
        let message = protocol::decode(&Uint8Array::from(parts.shift()).to_vec());
        let contents = parts
            .iter()
            .map(|content| Box::new(SuppliedContent::of(&content.into())) as Box<dyn Content>);
        if let Some(reply) = service.receive(message, contents.collect(), &reporting_context()) {
            post(&reply);
        }
    });
    listener.forget();
}

fn reporting_context() -> ReadContext {
    let last_report = Cell::new(Date::now());
    ReadContext::with_progress(move |progress| {
        let now = Date::now();
        if now - last_report.get() >= PROGRESS_INTERVAL_MILLISECONDS {
            last_report.set(now);
            notify(FromWorker::Progress(WorkerProgress {
                stage: progress.stage.to_owned(),
                done: progress.done,
                total: progress.total,
            }));
        }
    })
}

fn notify(message: FromWorker<()>) {
    post(&protocol::encode(&message));
}

fn post(message: &[u8]) {
    let bytes = Uint8Array::from(message);
    let memory: WebAssembly::Memory = wasm_bindgen::memory().into();
    let memory_bytes = ArrayBuffer::from(memory.buffer()).byte_length();
    let parts = Array::of2(&bytes, &memory_bytes.into());
    scope()
        .post_message_with_transfer(&parts, &Array::of1(&bytes.buffer()))
        .unwrap_throw();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
