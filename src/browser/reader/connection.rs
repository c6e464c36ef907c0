//! Starts the worker, talks to it, and replaces it when it has crashed or was stopped.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Weak;

use async_lock::Mutex;
use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver};
use gloo_events::{EventListener, EventListenerOptions};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{ErrorEvent, Event, MessageEvent, Worker};

use super::content::{self, FileContent};
use super::input::{BrowserInput, InputFiles};
use crate::browser::{describe, pacing, shell};
use crate::worker::protocol::{
    self, FileId, FromWorker, InputId, Manifest, Request, ToWorker, WorkerProgress,
};

/// A worker that has grown past this is replaced after an import.
const MOST_IDLE_MEMORY_BYTES: f64 = 128e6;

thread_local! {
    /// A request takes the connection out, and puts it back once it is answered. So a request that
    /// fails or is dropped also drops the worker, and the next one starts another.
    static IDLE: Rc<Mutex<Option<Connection>>> = Rc::default();
    static PROGRESS: RefCell<WorkerProgress> = RefCell::default();
}

#[derive(Debug, thiserror::Error)]
pub enum WorkerError {
    #[error(
        "The part of Loopscope that reads files could not be loaded. \
         Check the connection and try again, or reload the page. ({0})"
    )]
    NotLoaded(String),
    #[error("Reading failed because of a bug in Loopscope. Open reports are not affected. ({0})")]
    Panicked(String),
    /// A failed allocation traps without a panic message.
    #[error(
        "Reading stopped, probably because the browser ran out of memory. \
         Open reports are not affected. ({0})"
    )]
    Trapped(String),
}

impl WorkerError {
    pub fn not_loaded(error: &JsValue) -> Self {
        Self::NotLoaded(describe(error))
    }

    /// Whether the input may be the cause.
    pub fn is_crash(&self) -> bool {
        !matches!(self, Self::NotLoaded(_))
    }
}

/// Starts the worker once the page is idle. If that fails, the first request tries again.
pub async fn preload() {
    pacing::idle().await;
    let idle = IDLE.with(Rc::clone);
    let mut idle = idle.lock().await;
    if idle.is_none() {
        *idle = Connection::start().await.ok();
    }
}

/// Of the request that is being answered.
pub fn progress() -> WorkerProgress {
    PROGRESS.with_borrow(Clone::clone)
}

/// `inputs` are those that the request names.
pub async fn ask<R: Request>(
    request: R,
    inputs: &[BrowserInput],
) -> Result<R::Response, WorkerError> {
    let idle = IDLE.with(Rc::clone);
    let mut idle = idle.lock().await;
    let mut connection = match idle.take() {
        Some(connection) => connection,
        None => Connection::start().await?,
    };
    let response = connection.ask(request, inputs).await?;
    *idle = Some(connection);
    Ok(response)
}

/// Stops an idle worker that has grown large, since wasm memory never shrinks.
pub fn release_memory() {
    IDLE.with(|idle| {
        if let Some(mut idle) = idle.try_lock() {
            idle.take_if(|connection| connection.memory_bytes > MOST_IDLE_MEMORY_BYTES);
        }
    });
}

struct Connection {
    worker: Worker,
    /// The worker's `message` and `error` events.
    events: UnboundedReceiver<Event>,
    _listeners: [EventListener; 2],
    mounted: BTreeMap<InputId, Weak<InputFiles>>,
    memory_bytes: f64,
}

impl Connection {
    async fn start() -> Result<Self, WorkerError> {
        let worker = shell::start_reader().await;
        let worker = worker.map_err(|error| WorkerError::not_loaded(&error))?;
        let (sender, events) = mpsc::unbounded();
        let listeners = ["message", "error"].map(|kind| {
            let sender = sender.clone();
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&worker, kind, options, move |event| {
                // Otherwise the worker's error is reported again, as the page's.
                event.prevent_default();
                sender.unbounded_send(event.clone()).ok();
            })
        });
        Ok(Self {
            worker,
            events,
            _listeners: listeners,
            mounted: BTreeMap::new(),
            memory_bytes: 0.0,
        })
    }

    async fn ask<R: Request>(
        &mut self,
        request: R,
        inputs: &[BrowserInput],
    ) -> Result<R::Response, WorkerError> {
        self.unmount_unused();
        self.mount(inputs).await;
        let request = ToWorker::Request(request.into());
        self.post(&request, &[]);
        loop {
            match self.receive().await? {
                FromWorker::Progress(progress) => PROGRESS.set(progress),
                FromWorker::NeedFiles(files) => {
                    self.supply(files, inputs).await;
                    self.post(&request, &[]);
                }
                FromWorker::Response(response) => {
                    PROGRESS.take();
                    return Ok(response);
                }
                FromWorker::Panicked(message) => return Err(WorkerError::Panicked(message)),
            }
        }
    }

    async fn mount(&mut self, inputs: &[BrowserInput]) {
        let mut single_files = Vec::new();
        for input in inputs {
            let (id, manifest) = (input.id(), input.manifest());
            if self.mounted.insert(id, input.downgrade()).is_none() {
                self.post(&ToWorker::Mount(id, manifest.clone()), &[]);
                if let Manifest::File { .. } = manifest {
                    single_files.push(FileId {
                        input: id,
                        index: 0,
                    });
                }
            }
        }
        // The worker would ask for them in any case.
        if !single_files.is_empty() {
            self.supply(single_files, inputs).await;
        }
    }

    fn unmount_unused(&mut self) {
        let unused = self
            .mounted
            .extract_if(.., |_, input| input.strong_count() == 0);
        for (id, _) in unused.collect::<Vec<_>>() {
            self.post(&ToWorker::Unmount(id), &[]);
        }
    }

    async fn supply(&self, files: Vec<FileId>, inputs: &[BrowserInput]) {
        let wanted = files.iter().map(|file| {
            let input = inputs.iter().find(|input| input.id() == file.input);
            input.expect("the request names its inputs").at(file.index)
        });
        let contents = content::of_files(wanted).await;
        self.post(&ToWorker::Supply(files), &contents);
    }

    fn post(&self, message: &ToWorker, contents: &[FileContent]) {
        let mut parts = Array::of1(&Uint8Array::from(&*protocol::encode(message)));
        parts.extend(contents.iter().map(FileContent::to_message));
        let buffers: Array = contents.iter().filter_map(FileContent::buffer).collect();
        let posted = self.worker.post_message_with_transfer(&parts, &buffers);
        posted.unwrap_throw();
    }

    async fn receive<Response: serde::de::DeserializeOwned>(
        &mut self,
    ) -> Result<FromWorker<Response>, WorkerError> {
        let event = self.events.next().await;
        let event = event.expect("the listeners hold the senders");
        if let Some(error) = event.dyn_ref::<ErrorEvent>() {
            return Err(WorkerError::Trapped(error.message()));
        }
        // An `error` event without a message says that the worker's script did not load.
        let not_started = || WorkerError::NotLoaded("The worker did not start".to_owned());
        let message = event.dyn_ref::<MessageEvent>().ok_or_else(not_started)?;
        let parts: Array = message.data().into();
        self.memory_bytes = parts.get(1).as_f64().unwrap_or_default();
        Ok(protocol::decode(&Uint8Array::from(parts.get(0)).to_vec()))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.terminate();
        PROGRESS.take();
    }
}
