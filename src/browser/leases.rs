//! Which stored reports some browser tab has open, so that no other tab deletes them.
//!
//! Each page notes its reports in `localStorage` with a time limit. Web Locks would not do: they
//! need HTTPS, and are lost over a reload and in a tab that the browser has put to sleep.

use std::collections::BTreeSet;

use leptos::prelude::window;
use web_sys::Storage;

const PREFIX: &str = "loopscope.open.";

/// A tab that is put to sleep, or whose browser crashes, gives no notice.
pub const WHILE_OPEN: u64 = 30 * 24 * 3_600_000;
/// A page that is left may be reloading, or be brought back in a moment.
pub const AFTER_LEAVING: u64 = 600_000;

thread_local! {
    static OWN_KEY: String = format!("{PREFIX}{}", (js_sys::Math::random() * 1e15) as u64);
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

/// Replaces this page's lease.
pub fn hold(ids: &[String], milliseconds: u64) -> Option<()> {
    let (storage, key) = (storage()?, OWN_KEY.with(String::clone));
    if ids.is_empty() {
        return storage.remove_item(&key).ok();
    }
    storage
        .set_item(
            &key,
            &format!("{} {}", super::now() + milliseconds, ids.join(" ")),
        )
        .ok()
}

/// The ids under any page's lease. Leases that have run out are dropped.
pub fn held() -> BTreeSet<String> {
    let mut ids = BTreeSet::new();
    let Some(storage) = storage() else { return ids };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let leases: Vec<String> = keys.filter(|key| key.starts_with(PREFIX)).collect();
    for key in leases {
        let lease = storage.get_item(&key).ok().flatten().unwrap_or_default();
        let mut words = lease.split(' ');
        if words.next().and_then(|end| end.parse().ok()) > Some(super::now()) {
            ids.extend(words.map(str::to_owned));
        } else {
            storage.remove_item(&key).ok();
        }
    }
    ids
}
