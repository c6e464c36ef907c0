//! A run's details without folders and hosts. Shares of lines and instructions need the code.

use std::collections::HashMap;
use std::sync::Arc;

use super::details::{Code, host_stand_in};
use super::paths::{clear_paths_in, file_name};
use super::stand_ins::StandIns;
use crate::import::SamplesBuilder;
use crate::report::details::{RunDetails, SamplesGap};
use crate::report::samples::{Location, Samples};

pub fn clear(
    run: &RunDetails,
    code: Code,
    hosts: &mut HashMap<String, usize>,
    stand_ins: &mut StandIns,
) -> RunDetails {
    let mut run = run.clone();
    for thread in &mut run.threads {
        thread.host = host_stand_in(&thread.host, hosts);
    }
    if let Some(SamplesGap::Mismatch(name, ..)) = &mut run.samples_gap {
        *name = clear_paths_in(name, stand_ins);
    }
    if let Some(samples) = &mut run.samples {
        if code == Code::LeftOut {
            *samples = Arc::new(without_code(samples));
        }
        let samples = Arc::make_mut(samples);
        for file in &mut samples.files {
            *file = file_name(file).to_owned();
        }
        for function in &mut samples.functions {
            function.name = clear_paths_in(&function.name, stand_ins);
        }
    }
    if code == Code::LeftOut {
        run.plt.clear();
    }
    run
}

/// The stacks of functions and loops alone.
fn without_code(samples: &Samples) -> Samples {
    let mut builder = SamplesBuilder::default();
    let mut coarsen = |location: &Location| {
        let function = builder.function(samples.function_at(location).clone());
        builder.location(Location {
            function,
            in_loop: location.in_loop,
            address: None,
            place: None,
        })
    };
    let locations: Vec<u32> = samples.locations.iter().map(&mut coarsen).collect();
    for stack in &samples.stacks {
        let frames: Vec<u32> = stack
            .frames
            .iter()
            .map(|&frame| locations[frame as usize])
            .collect();
        builder.add_stack(&frames, stack.weight);
    }
    builder.finish(samples.count)
}
