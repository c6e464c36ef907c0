//! A reference to files that the user gave.

use std::any::Any;
use std::sync::Arc;

/// Keeps a folder or file available for as long as something refers to it.
///
/// It is opaque here. The command puts a listing of the files in it, and the page what it needs to
/// ask its worker for them.
#[derive(Clone, Debug)]
pub struct Handle(Arc<dyn Any + Send + Sync>);

impl Handle {
    pub fn new(files: impl Any + Send + Sync) -> Self {
        Self(Arc::new(files))
    }

    /// What it was made from, if that has this type.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.downcast_ref()
    }
}
