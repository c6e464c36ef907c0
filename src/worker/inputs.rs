//! The inputs that the page has mounted: all their names, and the content supplied so far.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::protocol::{FileId, InputId, Manifest};
use crate::import::{Content, File, Folder, Input, ReadContext, ReadSeek};

#[derive(Default)]
pub struct MountedInputs(BTreeMap<InputId, Mounted>);

struct Mounted {
    input: Input,
    /// In the order of the manifest.
    files: Vec<Arc<LazyContent>>,
}

impl MountedInputs {
    pub fn mount(&mut self, id: InputId, manifest: Manifest) {
        let mut files = Vec::new();
        let mut lazy_file = |path| {
            let content = Arc::<LazyContent>::default();
            files.push(Arc::clone(&content));
            File::new(path, content)
        };
        let input = match manifest {
            Manifest::File { path } => Input::File(lazy_file(path)),
            Manifest::Folder { name, paths } => {
                let files = paths.into_iter().map(lazy_file).collect();
                Input::Folder(Folder::new(&name, files))
            }
            Manifest::Example(example) => example
                .input(&ReadContext::default())
                .expect("the example's archive is part of the build"),
        };
        self.0.insert(id, Mounted { input, files });
    }

    pub fn unmount(&mut self, id: InputId) {
        self.0.remove(&id);
    }

    pub fn get(&self, id: InputId) -> &Input {
        &self.0[&id].input
    }

    pub fn supply(&self, file: FileId, content: Box<dyn Content>) {
        let lazy = &self.0[&file.input].files[file.index];
        lazy.content.get_or_init(|| content);
    }

    /// The files that a reader has asked for, and that are not supplied yet.
    pub fn needed(&self) -> Vec<FileId> {
        let mut needed = Vec::new();
        for (&input, mounted) in &self.0 {
            let files = mounted.files.iter().enumerate();
            let files = files.filter(|(_, file)| file.is_needed());
            needed.extend(files.map(|(index, _)| FileId { input, index }));
        }
        needed
    }
}

/// Fails until it is supplied, and remembers that it was asked for.
#[derive(Default)]
struct LazyContent {
    content: OnceLock<Box<dyn Content>>,
    was_asked_for: AtomicBool,
}

impl LazyContent {
    fn get(&self) -> io::Result<&dyn Content> {
        self.was_asked_for.store(true, Relaxed);
        let content = self.content.get().ok_or(io::ErrorKind::WouldBlock)?;
        Ok(&**content)
    }

    fn is_needed(&self) -> bool {
        self.was_asked_for.load(Relaxed) && self.content.get().is_none()
    }
}

impl Content for Arc<LazyContent> {
    fn size(&self) -> io::Result<u64> {
        self.get()?.size()
    }

    fn open(&self) -> io::Result<Box<dyn ReadSeek>> {
        self.get()?.open()
    }
}
