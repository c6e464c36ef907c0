//! Answers the page's messages.

use std::collections::BTreeMap;

use super::inputs::MountedInputs;
use super::protocol::{
    self, AnyRequest, FromWorker, InputId, ListFiles, Open, PagesLocation, ReadDetails, ReadText,
    Request, ToWorker,
};
use super::transfer::{EncodedDetails, EncodedOpened};
use crate::document::OpenReport;
use crate::import::{self, Content, File, ImportError, Input, Pages, Plan, ReadContext};
use crate::open::{self, Opened};

#[derive(Default)]
pub struct Service {
    inputs: MountedInputs,
    /// Listing an archive can take a pass through all of it, so it is done once.
    pages: BTreeMap<Vec<InputId>, Vec<Pages>>,
    files: BTreeMap<InputId, Vec<File>>,
}

impl Service {
    /// Returns the encoded reply, if the message is a request.
    pub fn receive(
        &mut self,
        message: ToWorker,
        contents: Vec<Box<dyn Content>>,
        context: &ReadContext,
    ) -> Option<Vec<u8>> {
        match message {
            ToWorker::Mount(id, manifest) => self.inputs.mount(id, manifest),
            ToWorker::Unmount(id) => {
                self.inputs.unmount(id);
                self.pages.retain(|inputs, _| !inputs.contains(&id));
                self.files.remove(&id);
            }
            ToWorker::Supply(files) => {
                for (file, content) in files.into_iter().zip(contents) {
                    self.inputs.supply(file, content);
                }
            }
            ToWorker::Request(request) => return Some(self.dispatch(request, context)),
        }
        None
    }

    fn dispatch(&mut self, request: AnyRequest, context: &ReadContext) -> Vec<u8> {
        match request {
            AnyRequest::Open(request) => self.reply(request, Self::open, context),
            AnyRequest::ReadDetails(request) => self.reply(request, Self::read_details, context),
            AnyRequest::ListFiles(request) => self.reply(request, Self::list_files, context),
            AnyRequest::ReadText(request) => self.reply(request, Self::read_text, context),
        }
    }

    /// A response that was made without some file is dropped, and the file is asked for.
    fn reply<R: Request>(
        &mut self,
        request: R,
        answer: fn(&mut Self, R, &ReadContext) -> R::Response,
        context: &ReadContext,
    ) -> Vec<u8> {
        let response = answer(self, request, context);
        let needed = self.inputs.needed();
        protocol::encode(&if needed.is_empty() {
            FromWorker::Response(response)
        } else {
            FromWorker::NeedFiles(needed)
        })
    }

    fn open(&mut self, Open { inputs }: Open, context: &ReadContext) -> EncodedOpened {
        let (plan, all_pages) = self.plan(&inputs, context);
        let (documents, results) = open::read(plan, context);
        let opened = Opened::of(documents, results);
        EncodedOpened::of(&opened, |open| locate(open.pages()?, &all_pages))
    }

    fn read_details(
        &mut self,
        request: ReadDetails,
        context: &ReadContext,
    ) -> Option<EncodedDetails> {
        let pages = self.find_pages(&request.inputs, &request.location, context)?;
        let mut open = OpenReport::new(request.report.decode().ok()?);
        let details = import::read_details(&open.report, &pages, &request.rows, context);
        open.add_details(&details);
        let samples = import::read_runs(&open.report, &pages, &request.runs, context);
        open.add_details(&samples);
        Some(EncodedDetails::of(&open))
    }

    fn list_files(&mut self, request: ListFiles, context: &ReadContext) -> Vec<String> {
        let files = self.files_of(request.input, context).unwrap_or_default();
        files.iter().map(|file| file.path().to_owned()).collect()
    }

    fn read_text(&mut self, request: ReadText, context: &ReadContext) -> Result<String, String> {
        let text = self.files_of(request.input, context).and_then(|files| {
            let file = files.iter().find(|file| file.path() == request.path);
            let gone = || ImportError::Unreadable("it is no longer in its archive.".to_owned());
            file.ok_or_else(gone)?.text()
        });
        text.map(|text| text.to_string())
            .map_err(|error| error.to_string())
    }

    /// Also gives the pages of every report in the plan, and caches them if no file was lacking.
    fn plan(&mut self, ids: &[InputId], context: &ReadContext) -> (Plan, Vec<Pages>) {
        let inputs = ids.iter().map(|&id| self.inputs.get(id).clone());
        let plan = Plan::of(inputs.collect(), context);
        let pages = plan.batches.iter().filter_map(|batch| batch.pages());
        let pages: Vec<Pages> = pages.collect();
        if self.inputs.needed().is_empty() {
            self.pages.insert(ids.to_vec(), pages.clone());
        }
        (plan, pages)
    }

    fn find_pages(
        &mut self,
        inputs: &[InputId],
        location: &PagesLocation,
        context: &ReadContext,
    ) -> Option<Pages> {
        if !self.pages.contains_key(inputs) {
            self.plan(inputs, context);
        }
        let mut candidates = in_directory(self.pages.get(inputs)?, &location.directory);
        candidates.nth(location.occurrence).cloned()
    }

    fn files_of(&mut self, id: InputId, context: &ReadContext) -> Result<&[File], ImportError> {
        if !self.files.contains_key(&id) {
            let files = match self.inputs.get(id).unpacked(context)? {
                Input::File(file) => vec![file],
                Input::Folder(folder) => folder.files().to_vec(),
            };
            self.files.insert(id, files);
        }
        Ok(&self.files[&id])
    }
}

fn locate(pages: &Pages, all: &[Pages]) -> Option<PagesLocation> {
    let directory = pages.directory();
    Some(PagesLocation {
        occurrence: in_directory(all, directory).position(|other| other == pages)?,
        directory: directory.to_owned(),
    })
}

fn in_directory<'a>(all: &'a [Pages], directory: &str) -> impl Iterator<Item = &'a Pages> {
    all.iter()
        .filter(move |pages| pages.directory() == directory)
}
