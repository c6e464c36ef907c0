//! The details of a whole run: its samples, and the time of each thread.

use std::collections::BTreeMap;

use super::details::SourcePlace;
use super::{Stored, stored_enums, stored_structs};
use crate::report::{RowId, details, samples};

stored_structs! {
    #[derive(Default)]
    #[serde(default)]
    struct RunDetails for details::RunDetails {
        samples: Option<Box<Samples>>,
        samples_gap: Option<SamplesGap>,
        threads: Vec<ThreadTime>,
        executable: String,
        plt: BTreeMap<u64, String>,
    }

    struct ThreadTime for details::ThreadTime {
        host: String,
        process: u32,
        rank: Option<u32>,
        thread: u32,
        seconds: Vec<(String, f64)>,
    }

    struct Samples for samples::Samples {
        count: u64,
        functions: Vec<Function>,
        files: Vec<String>,
        locations: Vec<Location>,
        stacks: Vec<Stack>,
    }

    struct Function for samples::Function {
        name: String,
        module: String,
        row: Option<RowId>,
    }

    struct Location for samples::Location {
        function: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        in_loop: Option<RowId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        address: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        place: Option<SourcePlace>,
    }

    struct Stack for samples::Stack {
        frames: Vec<u32>,
        weight: u64,
    }
}

stored_enums! {
    enum SamplesGap for details::SamplesGap {
        Missing,
        UnknownLayout(version: String),
        Damaged(file: String),
        LfsPointer(file: String),
        SeveralEvents,
        TooLarge,
        Unreadable,
        Mismatch(name: String, in_table: u32, in_samples: u32),
    }
}
