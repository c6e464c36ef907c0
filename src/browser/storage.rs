//! Recent reports in IndexedDB. Any call may fail: storage can be full or blocked.

use js_sys::{Array, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode};

use crate::store::recent::Recent;

/// Two stores under the same ids, so that listing reports does not load them.
const REPORTS: &str = "reports";
const RECENT: &str = "recent";

type Stored<T> = Result<T, JsValue>;

async fn open() -> Stored<IdbDatabase> {
    let request = window()
        .indexed_db()?
        .ok_or(JsValue::NULL)?
        .open_with_u32("loopscope", 1)?;
    let upgraded = request.clone();
    let create_stores = Closure::<dyn Fn()>::new(move || {
        if let Ok(database) = upgraded.result().map(IdbDatabase::unchecked_from_js) {
            [REPORTS, RECENT]
                .into_iter()
                .for_each(|store| drop(database.create_object_store(store)));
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

/// Runs one transaction on both stores, and gives the result of the request that `act` returns.
async fn transact(
    act: &dyn Fn(IdbObjectStore, IdbObjectStore) -> Stored<IdbRequest>,
) -> Stored<JsValue> {
    let database = open().await?;
    let stores = Array::of2(&REPORTS.into(), &RECENT.into());
    let transaction =
        database.transaction_with_str_sequence_and_mode(&stores, IdbTransactionMode::Readwrite)?;
    database.close();
    let request = act(
        transaction.object_store(REPORTS)?,
        transaction.object_store(RECENT)?,
    )?;
    // A full disk shows only when the transaction is committed.
    let ended = &mut |resolve, reject| {
        transaction.set_oncomplete(Some(&resolve));
        transaction.set_onabort(Some(&reject));
    };
    super::callback(ended).await?;
    request.result()
}

/// Stores a report's record and its entry together, so that neither is ever there alone.
pub async fn save(entry: &Recent, parts: &[Vec<u8>]) -> Stored<()> {
    let (id, record) = (JsValue::from(&entry.id), joined(parts));
    let put = |reports: IdbObjectStore, recent: IdbObjectStore| {
        reports.put_with_key(&record, &id)?;
        recent.put_with_key(&entry.write().into(), &id)
    };
    transact(&put).await.map(drop)
}

/// The parts are not joined in wasm memory, which never shrinks.
fn joined(parts: &[Vec<u8>]) -> Uint8Array {
    let bytes = Uint8Array::new_with_length(parts.iter().map(Vec::len).sum::<usize>() as u32);
    let mut start = 0;
    for part in parts {
        let end = start + part.len() as u32;
        bytes.subarray(start, end).copy_from(part);
        start = end;
    }
    bytes
}

pub async fn entry(id: &str) -> Option<Recent> {
    let entry = transact(&|_, recent| recent.get(&id.into())).await.ok()?;
    Recent::read(&entry.as_string()?)
}

/// Changes an entry as it is stored now, since another tab may have changed it too.
pub async fn edit(id: &str, change: impl FnOnce(&mut Recent)) -> Stored<()> {
    let Some(mut entry) = entry(id).await else {
        return Ok(());
    };
    change(&mut entry);
    put_entry(&entry).await
}

async fn put_entry(entry: &Recent) -> Stored<()> {
    let (id, text) = (JsValue::from(&entry.id), JsValue::from(entry.write()));
    transact(&|_, recent| recent.put_with_key(&text, &id))
        .await
        .map(drop)
}

pub async fn load(id: &str) -> Option<Vec<u8>> {
    let record = transact(&|reports, _| reports.get(&id.into())).await.ok()?;
    Some(record.dyn_into::<Uint8Array>().ok()?.to_vec())
}

/// Details arrive after the table, so they are kept beside its record.
fn details_key(id: &str) -> String {
    format!("{id}.details")
}

pub async fn save_details(id: &str, details: &str) -> Stored<()> {
    let (key, details) = (
        JsValue::from(details_key(id)),
        Uint8Array::from(details.as_bytes()),
    );
    transact(&|reports, _| reports.put_with_key(&details, &key))
        .await
        .map(drop)
}

pub async fn load_details(id: &str) -> Option<String> {
    String::from_utf8(load(&details_key(id)).await?).ok()
}

pub async fn list() -> Stored<Vec<Recent>> {
    let entries: Array = transact(&|_, recent| recent.get_all())
        .await?
        .unchecked_into();
    Ok(entries
        .iter()
        .filter_map(|entry| Recent::read(&entry.as_string()?))
        .collect::<Vec<_>>())
}

pub async fn delete(id: &str) -> Stored<()> {
    let delete = |reports: IdbObjectStore, recent: IdbObjectStore| {
        reports.delete(&id.into())?;
        reports.delete(&details_key(id).into())?;
        recent.delete(&id.into())
    };
    transact(&delete).await.map(drop)
}
