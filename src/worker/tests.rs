//! The service, driven through its protocol as the page drives it.

use std::fs;
use std::sync::Arc;

use futures::executor::block_on;

use super::protocol::{
    self, FromWorker, InputId, ListFiles, Manifest, Open, PagesLocation, ReadDetails, ReadText,
    Request, ToWorker,
};
use super::service::Service;
use super::transfer::EncodedReport;
use crate::document::{Handle, OpenReport};
use crate::example::Example;
use crate::import::{self, Content, File, Input, ReadContext};
use crate::open::{self, Opened};
use crate::report::Details;
use crate::store::{json, settings};
use crate::tests::corpus::corpus;
use crate::tests::support::path;

#[derive(Default)]
struct FakePage {
    service: Service,
    inputs: Vec<Input>,
    /// The paths of the files that the service has asked for.
    supplied: Vec<String>,
}

impl FakePage {
    fn with(inputs: Vec<Input>) -> Self {
        let mut page = Self {
            inputs,
            ..Self::default()
        };
        page.restart_worker();
        page
    }

    fn restart_worker(&mut self) {
        self.service = Service::default();
        for (id, input) in self.ids().into_iter().zip(self.inputs.clone()) {
            let mut paths = files_of(&input).iter().map(|file| file.path().to_owned());
            let manifest = match &input {
                Input::File(_) => Manifest::File {
                    path: paths.next().unwrap(),
                },
                Input::Folder(folder) => Manifest::Folder {
                    name: folder.name().to_owned(),
                    paths: paths.collect(),
                },
            };
            self.send(&ToWorker::Mount(id, manifest), Vec::new());
        }
    }

    fn ids(&self) -> Vec<InputId> {
        (0..self.inputs.len() as u32).map(InputId).collect()
    }

    fn send(&mut self, message: &ToWorker, contents: Vec<Box<dyn Content>>) -> Option<Vec<u8>> {
        let message = protocol::decode(&protocol::encode(message));
        let context = ReadContext::default();
        self.service.receive(message, contents, &context)
    }

    fn ask<R: Request>(&mut self, request: R) -> R::Response {
        let request = ToWorker::Request(request.into());
        loop {
            let needed = match protocol::decode(&self.send(&request, Vec::new()).unwrap()) {
                FromWorker::Response(response) => return response,
                FromWorker::NeedFiles(needed) => needed,
                _ => panic!("the service sends only replies"),
            };
            let mut contents: Vec<Box<dyn Content>> = Vec::new();
            for id in &needed {
                let file = &files_of(&self.inputs[id.input.0 as usize])[id.index];
                let text = file.text().unwrap();
                contents.push(Box::new(Arc::<[u8]>::from(text.as_bytes())));
                self.supplied.push(file.path().to_owned());
            }
            self.send(&ToWorker::Supply(needed), contents);
        }
    }

    fn open(&mut self) -> Opened {
        let inputs = self.ids();
        let response = self.ask(Open { inputs });
        block_on(response.decode(Handle::new, async || ())).unwrap()
    }

    fn hot_details(&mut self, open: &OpenReport) -> Arc<Details> {
        let location: &PagesLocation = open.pages.as_ref().unwrap().get().unwrap();
        let response = self.ask(ReadDetails {
            inputs: self.ids(),
            location: location.clone(),
            report: EncodedReport::of(&open.report),
            rows: import::hot_rows(&open.report),
            runs: Vec::new(),
        });
        block_on(response.unwrap().decode(open, async || ())).unwrap()
    }
}

fn files_of(input: &Input) -> &[File] {
    match input {
        Input::File(file) => std::slice::from_ref(file),
        Input::Folder(folder) => folder.files(),
    }
}

fn example(example: Example) -> Input {
    example.input(&ReadContext::default()).unwrap()
}

fn text_file(relative: &str) -> Input {
    Input::text(relative, fs::read_to_string(path(relative)).unwrap())
}

/// Checks reports, settings, failures and details against a reading without the worker.
fn assert_same_as_direct(inputs: Vec<Input>) {
    let mut direct = open::open(inputs.clone(), &ReadContext::default());
    let mut page = FakePage::with(inputs);
    let mut received = page.open();
    let summary = |opened: &Opened| {
        let failures: Vec<_> = opened.failures.iter().map(ToString::to_string).collect();
        let workspace = &opened.workspace;
        let json = json::write(workspace);
        let views = workspace.views.len();
        (failures, views, settings::write(workspace), json)
    };
    assert_eq!(summary(&received), summary(&direct));

    let received = received.workspace.document.reports_mut().iter_mut();
    for (received, direct) in received.zip(direct.workspace.document.reports_mut()) {
        direct.read_details(&import::hot_rows(&direct.report));
        if received.pages.is_some() {
            received.details = page.hot_details(received);
        }
        assert_eq!(received.details, direct.details, "{}", direct.title);
    }
}

#[test]
fn the_page_gets_what_the_command_reads() {
    assert_same_as_direct(vec![example(Example::Steps), example(Example::Threads)]);
    assert_same_as_direct(vec![text_file("tests/frozen/v2/compare.link")]);
    assert_same_as_direct(vec![text_file("tests/frozen/v1-export.json")]);
    assert_same_as_direct(vec![
        text_file("samples/cloverleaf-intel.md"),
        text_file("LICENSE"),
    ]);
}

#[test]
#[ignore = "needs a corpus"]
fn corpus_reports_cross_from_the_worker_unchanged() {
    for folder in fs::read_dir(corpus().join("reports")).unwrap() {
        assert_same_as_direct(vec![crate::disk::input(&folder.unwrap().path()).unwrap()]);
    }
}

#[test]
fn only_the_files_that_are_read_are_asked_for() {
    let is_row_page = |path: &String| path.contains("/loops/") || path.contains("/functions/");
    let mut page = FakePage::with(vec![example(Example::Steps)]);
    let opened = page.open();
    assert!(!page.supplied.iter().any(is_row_page));

    page.supplied.clear();
    let second = &opened.workspace.document.reports()[1];
    page.hot_details(second);
    assert_eq!(page.supplied.len(), import::hot_rows(&second.report).len());
    assert!(page.supplied.iter().all(|path| path.contains("/02-")));
}

#[test]
fn a_new_worker_reads_the_details_of_a_report_that_another_opened() {
    let mut page = FakePage::with(vec![example(Example::Steps)]);
    let opened = page.open();
    let third = &opened.workspace.document.reports()[2];
    let before = page.hot_details(third);
    assert!(before.iter().any(|(_, row)| !row.assembly.is_empty()));
    page.restart_worker();
    assert_eq!(page.hot_details(third), before);
}

#[test]
fn two_folders_with_the_same_paths_keep_their_own_pages() {
    let renamed = |step: &str| {
        let steps = example(Example::Steps);
        let files = files_of(&steps).iter().filter_map(|file| {
            let (_, rest) = file.path().split_once(step)?;
            let text = file.text().unwrap();
            Some(File::of_text(&format!("run{rest}"), text.to_string()))
        });
        Input::Folder(import::Folder::new("run", files.collect()))
    };
    assert_same_as_direct(vec![renamed("01-baseline"), renamed("04-native")]);
}

#[test]
fn source_files_are_listed_and_then_read_one_by_one() {
    let program = crate::disk::input(&path("examples/heat/program")).unwrap();
    let mut page = FakePage::with(vec![program]);
    let input = InputId(0);
    let paths = page.ask(ListFiles { input });
    assert_eq!(
        paths,
        ["program/grid.h", "program/heat.c", "program/main.c"]
    );
    let text = page.ask(ReadText {
        input,
        path: paths[1].clone(),
    });
    assert!(text.unwrap().contains("void diffuse"));
    assert_eq!(page.supplied, ["program/heat.c"]);
}
