//! The messages between the page and the worker. Both come from one build, so none has a version.
//!
//! The page first mounts an input, which sends only the names of its files. If a request needs files
//! whose content the worker lacks, it answers [`FromWorker::NeedFiles`]; the page supplies those and
//! sends the request again. Getting a dropped file from the browser is slow and asynchronous, and a
//! report needs three of an experiment's thousands.
//!
//! To add a request, write its struct, list it in `requests!`, and answer it in `service`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::transfer::{EncodedDetails, EncodedOpened, EncodedReport};
use crate::example::Example;
use crate::report::RowId;

#[derive(Serialize, Deserialize)]
pub enum ToWorker {
    Mount(InputId, Manifest),
    Unmount(InputId),
    /// Their contents are posted beside the message, in this order.
    Supply(Vec<FileId>),
    Request(AnyRequest),
}

/// A request gets any number of `Progress` messages, and then one of the others.
#[derive(Serialize, Deserialize)]
pub enum FromWorker<Response> {
    Progress(WorkerProgress),
    NeedFiles(Vec<FileId>),
    Response(Response),
    Panicked(String),
}

/// Something that the page can ask of the worker.
pub trait Request: Into<AnyRequest> {
    type Response: Serialize + DeserializeOwned;
}

macro_rules! requests {
    ($($request:ident -> $response:ty;)*) => {
        #[derive(Serialize, Deserialize)]
        pub enum AnyRequest {
            $($request($request),)*
        }

        $(
            impl Request for $request {
                type Response = $response;
            }

            impl From<$request> for AnyRequest {
                fn from(request: $request) -> Self {
                    Self::$request(request)
                }
            }
        )*
    };
}

requests! {
    Open -> EncodedOpened;
    ReadDetails -> Option<EncodedDetails>;
    ListFiles -> Vec<String>;
    ReadText -> Result<String, String>;
}

/// Opens inputs that were given together.
#[derive(Serialize, Deserialize)]
pub struct Open {
    pub inputs: Vec<InputId>,
}

/// Reads the pages of some rows, and the samples of some runs.
///
/// The response is `None` if their folder can no longer be listed.
#[derive(Serialize, Deserialize)]
pub struct ReadDetails {
    /// Those of the [`Open`] that gave the report, or their parts that hold its experiment.
    pub inputs: Vec<InputId>,
    pub location: PagesLocation,
    pub report: EncodedReport,
    pub rows: Vec<RowId>,
    pub runs: Vec<usize>,
}

/// Lists the paths in a folder or archive. Any other file lists itself.
#[derive(Serialize, Deserialize)]
pub struct ListFiles {
    pub input: InputId,
}

/// Reads one of the files that [`ListFiles`] gives, or says why it cannot.
#[derive(Serialize, Deserialize)]
pub struct ReadText {
    pub input: InputId,
    pub path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct InputId(pub u32);

/// A file by its position in its input's [`Manifest`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileId {
    pub input: InputId,
    pub index: usize,
}

/// The names in an input.
#[derive(Clone, Serialize, Deserialize)]
pub enum Manifest {
    /// A paste has an empty path.
    File {
        path: String,
    },
    Folder {
        name: String,
        paths: Vec<String>,
    },
    /// Its files are part of the worker's module.
    Example(Example),
}

/// Where a report's pages are among its inputs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PagesLocation {
    pub directory: String,
    /// Two archives of one name can hold the same directory. This counts the earlier ones.
    pub occurrence: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorkerProgress {
    pub stage: String,
    pub done: usize,
    pub total: usize,
}

/// Until the worker reports its first stage.
impl Default for WorkerProgress {
    fn default() -> Self {
        Self {
            stage: "Reading".to_owned(),
            done: 0,
            total: 0,
        }
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("postcard can write every type of the protocol")
}

pub fn decode<Message: DeserializeOwned>(bytes: &[u8]) -> Message {
    postcard::from_bytes(bytes).expect("the page and the worker come from one build")
}
