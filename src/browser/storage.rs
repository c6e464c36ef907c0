//! Recent reports in IndexedDB. Any call may fail: storage can be full or blocked.

use js_sys::{Array, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode};

use crate::store::record::Recent;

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

pub async fn save(entry: &Recent, parts: &[Vec<u8>]) -> Stored<()> {
    let record = Uint8Array::new_with_length(parts.iter().map(Vec::len).sum::<usize>() as u32);
    parts.iter().fold(0, |start, part| {
        record
            .subarray(start, start + part.len() as u32)
            .copy_from(part);
        start + part.len() as u32
    });
    let id = JsValue::from(&entry.id);
    let put = |reports: IdbObjectStore, recent: IdbObjectStore| {
        reports.put_with_key(&record, &id)?;
        recent.put_with_key(&entry.write().into(), &id)
    };
    transact(&put).await.map(drop)
}

/// Rewrites a report's entry in the list, unless the report was removed meanwhile.
pub async fn retitle(entry: &Recent) -> Stored<()> {
    let id = JsValue::from(&entry.id);
    if !transact(&|_, recent| recent.get(&id)).await?.is_undefined() {
        transact(&|_, recent| recent.put_with_key(&entry.write().into(), &id)).await?;
    }
    Ok(())
}

pub async fn load(id: &str) -> Option<Vec<u8>> {
    let record = transact(&|reports, _| reports.get(&id.into())).await.ok()?;
    Some(record.dyn_into::<Uint8Array>().ok()?.to_vec())
}

pub async fn list() -> Stored<Vec<Recent>> {
    let entries: Array = transact(&|_, recent| recent.get_all())
        .await?
        .unchecked_into();
    Ok(entries
        .iter()
        .filter_map(|entry| Recent::read(&entry.as_string()?))
        .collect())
}

/// Removes one report, or all for `None`.
pub async fn remove(id: Option<&str>) -> Stored<()> {
    let remove =
        |store: IdbObjectStore| id.map_or_else(|| store.clear(), |id| store.delete(&id.into()));
    transact(&|reports, recent| remove(reports).and(remove(recent)))
        .await
        .map(drop)
}
