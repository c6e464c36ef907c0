//! Keeps every report that is opened in the browser's storage.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Weak};

use leptos::prelude::*;

use super::spawn;
use crate::browser::{pacing, storage};
use crate::document::{Document, OpenReport};
use crate::import::Job;
use crate::report::{Report, largest_first};
use crate::store::record::{self, Recent};
use crate::ui::app::App;

const NO_STORAGE: &str = "This browser's storage is full or blocked, so reports will not come back after a reload. \
    Use Share or Export to keep them.";

/// A report with more rows is drawn before it is stored.
const FEW_ROWS: usize = 2000;

#[derive(Clone)]
pub struct Keeper {
    app: App,
    kept: Rc<RefCell<Vec<Kept>>>,
    /// Fires when a report has been stored.
    stored: Trigger,
}

struct Kept {
    report: Weak<Report>,
    /// `None` until it is stored.
    entry: Option<Recent>,
}

impl Keeper {
    pub fn new(app: App) -> Self {
        Self {
            app,
            kept: Rc::default(),
            stored: Trigger::new(),
        }
    }

    /// The ids of the open reports, once all are stored. An effect that asks is run again then.
    pub fn ids(&self, document: &Document) -> Option<Vec<String>> {
        self.stored.track();
        self.kept
            .borrow_mut()
            .retain(|kept| kept.report.strong_count() > 0);
        // Every report is asked, even after one that has no id yet.
        let ids: Vec<Option<String>> = document
            .reports()
            .iter()
            .map(|open| self.id(open))
            .collect();
        ids.into_iter().collect()
    }

    fn id(&self, open: &OpenReport) -> Option<String> {
        let (mut all, report) = (self.kept.borrow_mut(), Arc::downgrade(&open.report));
        let Some(kept) = all.iter_mut().find(|kept| kept.report.ptr_eq(&report)) else {
            all.push(Kept {
                report,
                entry: None,
            });
            spawn(
                self.clone()
                    .store(Arc::clone(&open.report), open.title.clone()),
            );
            return None;
        };
        let entry = kept.entry.as_mut()?;
        if entry.title != open.title {
            entry.title.clone_from(&open.title);
            let (app, entry) = (self.app, entry.clone());
            spawn(async move {
                storage::retitle(&entry).await.ok();
                refresh(app);
            });
        }
        Some(entry.id.clone())
    }

    async fn store(self, report: Arc<Report>, title: String) {
        if report.len() > FEW_ROWS {
            pacing::sleep(400).await;
        }
        let (id, parts) = record::encode(&report, &Job::default()).await;
        let entry = Recent::of(&report, &id, &title, js_sys::Date::now() as u64);
        if storage::save(&entry, &parts).await.is_err() {
            return lose_storage(self.app);
        }
        let report = Arc::downgrade(&report);
        if let Some(kept) = self
            .kept
            .borrow_mut()
            .iter_mut()
            .find(|kept| kept.report.ptr_eq(&report))
        {
            kept.entry = Some(entry);
        }
        self.stored.notify();
        refresh(self.app);
    }
}

pub fn lose_storage(app: App) {
    thread_local!(static HAS_SAID: Cell<bool> = const { Cell::new(false) });
    if !HAS_SAID.replace(true) {
        app.notice.set(NO_STORAGE.to_owned());
    }
}

pub fn refresh(app: App) {
    spawn(async move {
        let recent = storage::list().await.unwrap_or_default();
        app.recent
            .set(largest_first(recent, |entry| entry.opened as f64));
    });
}

/// Removes one recent report, or all for `None`.
pub fn forget(app: App, id: Option<String>) {
    spawn(async move {
        storage::remove(id.as_deref()).await.ok();
        refresh(app);
    });
}
