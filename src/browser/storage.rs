//! Stored reports in IndexedDB. Any call may fail: storage can be full or blocked.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode};

use crate::store::recent::Recent;

/// Two stores under the same ids, so that listing reports does not load them.
const REPORTS: &str = "reports";
const RECENT: &str = "recent";

type Result<T> = std::result::Result<T, JsValue>;

/// A report's record, ready to be stored.
pub struct StoredRecord {
    id: String,
    bytes: Uint8Array,
}

impl StoredRecord {
    /// The parts are joined outside wasm memory, which never shrinks.
    pub fn new(id: String, parts: &[Vec<u8>]) -> Self {
        let bytes = Uint8Array::new_with_length(parts.iter().map(Vec::len).sum::<usize>() as u32);
        let mut start = 0;
        for part in parts {
            let end = start + part.len() as u32;
            bytes.subarray(start, end).copy_from(part);
            start = end;
        }
        Self { id, bytes }
    }
}

pub async fn recent() -> Result<Recent> {
    update_recent(Vec::new(), |recent| recent.clone()).await
}

/// Stores records and edits the entries in one transaction, so that no other tab writes in between
/// and no record is there without its entry. An entry that is deleted takes its record along.
pub async fn update_recent<T: 'static>(
    records: Vec<StoredRecord>,
    edit: impl FnOnce(&mut Recent) -> T + 'static,
) -> Result<T> {
    let stores = Stores::open().await?;
    let request = stores.recent.get_all()?;
    stores
        .read_then_write(request, move |stores, texts| {
            let texts: Vec<String> = Array::from(&texts)
                .iter()
                .filter_map(|text| text.as_string())
                .collect();
            let earlier = Recent::read(texts.iter().map(String::as_str));
            let mut recent = earlier.clone();
            let result = edit(&mut recent);
            for StoredRecord { id, bytes } in records {
                stores.reports.put_with_key(&bytes, &id.into())?;
            }
            for (id, text) in recent.changes_since(&earlier) {
                match text {
                    Some(text) => stores.recent.put_with_key(&text.into(), &id.into())?,
                    None => stores.delete(&id)?,
                };
            }
            Ok(result)
        })
        .await
}

pub async fn record(id: &str) -> Option<Vec<u8>> {
    let stores = Stores::open().await.ok()?;
    let request = stores.reports.get(&id.into()).ok()?;
    let read = stores.read_then_write(request, |_, value| Ok(bytes_of(value)));
    read.await.ok()?
}

pub async fn details(id: &str) -> Option<String> {
    String::from_utf8(record(&details_key(id)).await?).ok()
}

/// Replaces a report's details by what `merge` makes of those that are stored, in one transaction.
pub async fn update_details(id: &str, merge: impl FnOnce(&str) -> String + 'static) -> Result<()> {
    let (stores, key) = (Stores::open().await?, JsValue::from(details_key(id)));
    let request = stores.reports.get(&key)?;
    stores
        .read_then_write(request, move |stores, value| {
            let merged = merge(&String::from_utf8_lossy(
                &bytes_of(value).unwrap_or_default(),
            ));
            stores
                .reports
                .put_with_key(&Uint8Array::from(merged.as_bytes()), &key)?;
            Ok(())
        })
        .await
}

/// Details arrive after the table, so they are stored beside its record.
fn details_key(id: &str) -> String {
    format!("{id}.details")
}

fn bytes_of(value: JsValue) -> Option<Vec<u8>> {
    Some(value.dyn_into::<Uint8Array>().ok()?.to_vec())
}

/// Both stores, in one transaction.
#[derive(Clone)]
struct Stores {
    transaction: IdbTransaction,
    reports: IdbObjectStore,
    recent: IdbObjectStore,
}

impl Stores {
    async fn open() -> Result<Self> {
        let database = open_database().await?;
        let names = Array::of2(&REPORTS.into(), &RECENT.into());
        let transaction = database
            .transaction_with_str_sequence_and_mode(&names, IdbTransactionMode::Readwrite)?;
        database.close();
        Ok(Self {
            reports: transaction.object_store(REPORTS)?,
            recent: transaction.object_store(RECENT)?,
            transaction,
        })
    }

    /// Passes a request's result to `write`, and waits for the transaction to end. `write` runs in
    /// the request's callback, as the transaction commits as soon as that returns.
    async fn read_then_write<T: 'static>(
        &self,
        request: IdbRequest,
        write: impl FnOnce(&Self, JsValue) -> Result<T> + 'static,
    ) -> Result<T> {
        let outcome = Rc::new(Cell::new(None));
        let on_success = Closure::once({
            let (stores, request, outcome) = (self.clone(), request.clone(), Rc::clone(&outcome));
            move || match request.result().and_then(|value| write(&stores, value)) {
                Ok(result) => outcome.set(Some(result)),
                Err(_) => drop(stores.transaction.abort()),
            }
        });
        request.set_onsuccess(Some(on_success.as_ref().unchecked_ref()));
        // A full disk shows only when the transaction is committed.
        let ended = &mut |resolve, reject| {
            self.transaction.set_oncomplete(Some(&resolve));
            self.transaction.set_onabort(Some(&reject));
        };
        super::callback(ended).await?;
        outcome.take().ok_or(JsValue::NULL)
    }

    fn delete(&self, id: &str) -> Result<IdbRequest> {
        self.reports.delete(&id.into())?;
        self.reports.delete(&details_key(id).into())?;
        self.recent.delete(&id.into())
    }
}

async fn open_database() -> Result<IdbDatabase> {
    let factory = window().indexed_db()?.ok_or(JsValue::NULL)?;
    let request = factory.open_with_u32("loopscope", 1)?;
    let upgraded = request.clone();
    let create_stores = Closure::<dyn Fn()>::new(move || {
        if let Ok(database) = upgraded.result().map(IdbDatabase::unchecked_from_js) {
            for store in [REPORTS, RECENT] {
                database.create_object_store(store).ok();
            }
        }
    });
    request.set_onupgradeneeded(Some(create_stores.as_ref().unchecked_ref()));
    let opened = &mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    };
    super::callback(opened).await?;
    request.result().map(JsCast::unchecked_into)
}
