//! A memo for values that are too large to compare.

use std::sync::Arc;

use reactive_graph::computed::Memo;

/// It counts as changed whenever it is recomputed.
pub type Computed<T> = Memo<Option<Arc<T>>>;

pub fn computed<T>(compute: impl Fn() -> Option<Arc<T>> + Send + Sync + 'static) -> Computed<T>
where
    T: ?Sized + Send + Sync + 'static,
{
    Memo::new_with_compare(move |_| compute(), |_, _| true)
}
