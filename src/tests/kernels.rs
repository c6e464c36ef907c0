//! The diagnosis of real code: `bench/kernels/`, built by GCC and by Clang and sampled with perf.
//!
//! `./run kernels --fixtures` writes the files. Each is named after the cause that it has, or with
//! `-near` after the cause that it resembles and has not.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::support::*;
use crate::analysis::assembly::{Operation, Packing};
use crate::import::{SamplesBuilder, remarks};
use crate::report::details::{Instruction, RowDetails, RunDetails, SourceFile, SourcePlace};
use crate::report::samples::{Function, Location};
use crate::report::{Details, Report, RowId};
use crate::view::findings::{FindingText, findings};

/// One line of a fixture's listing.
struct Sampled<'a> {
    address: u64,
    samples: u64,
    line: u32,
    /// The ids of the loops around it, the outermost first.
    loops: Vec<u32>,
    text: &'a str,
}

impl<'a> Sampled<'a> {
    fn parse(row: &'a str) -> Self {
        let [address, samples, line, loops, text] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row} is no instruction");
        };
        Self {
            address: u64::from_str_radix(address, 16).unwrap(),
            samples: samples.parse().unwrap(),
            line: line.rsplit(':').next().unwrap().parse().unwrap(),
            loops: loops.split('.').filter_map(|id| id.parse().ok()).collect(),
            text,
        }
    }

    fn packing(&self) -> Option<Packing> {
        let (mnemonic, operands) = self.text.split_once(' ')?;
        Operation::new(mnemonic, operands).packing()
    }
}

/// The table that MAQAO would write for this code, on a processor with 512-bit vectors.
fn table(options: &str, file: &str, code: &[Sampled], in_maths: u64) -> Report {
    let total = in_maths + code.iter().map(|one| one.samples).sum::<u64>();
    let nests: BTreeSet<&[u32]> = code.iter().map(|one| &one.loops[..]).collect();
    let mut html = "<table><tr><th>Name<th>Module<th>Coverage (%)<th>Coverage Excluding Loops (%)\
        <th>Vectorization Ratio (%)<th>Vector Length Use (%)<th>Compilation Options<th>Nb Threads"
        .to_owned();
    for nest in nests {
        let inside = || code.iter().filter(|one| one.loops.starts_with(nest));
        let own = || code.iter().filter(|one| one.loops == nest);
        let share = |samples: u64| 100.0 * samples as f64 / total as f64;
        let (whole, own_share) = (
            share(inside().map(|one| one.samples).sum()),
            share(own().map(|one| one.samples).sum()),
        );
        let bits: Vec<u16> = own()
            .filter_map(Sampled::packing)
            .map(|packing| match packing {
                Packing::Packed { bits } => bits,
                _ => 0,
            })
            .collect();
        let ratio = 100 * bits.iter().filter(|&&bits| bits > 0).count() / bits.len().max(1);
        let length = f64::from(bits.iter().copied().max().unwrap_or(0).max(64)) / 5.12;
        let lines = || inside().map(|one| one.line).filter(|&line| line > 0);
        let (first, last) = (lines().min().unwrap(), lines().max().unwrap());
        let id: String = nest.iter().map(|id| format!("_{id}")).collect();
        html += &match nest.last() {
            None => format!(
                "<tr id=_tr_1_1><td>►kernel<td>app<td>{whole:.2}<td>{own_share:.2}<td><td><td>{options}<td>1"
            ),
            Some(number) => format!(
                "<tr id=_tr_1_1{id}><td>Loop {number} - {file}:{first}-{last} - app<td><td>{whole:.2}<td>{own_share:.2}<td>{ratio}<td>{length}<td><td>1"
            ),
        };
    }
    let maths = 100.0 * in_maths as f64 / total as f64;
    read(&format!(
        "{html}<tr id=_tr_1_2><td>○unknown_function<td>libm.so.6<td>{maths:.2}<td>{maths:.2}<td><td><td><td>1</table>"
    ))
}

fn details(report: &Report, file: &str, code: &[Sampled]) -> Details {
    let row_of = |loops: &[u32]| loops.last().map(|id| named(report, &format!("Loop {id} ")));
    let mut pages: BTreeMap<RowId, RowDetails> = BTreeMap::new();
    let mut samples = SamplesBuilder::default();
    let function = samples.function(Function {
        name: "kernel".to_owned(),
        module: "app".to_owned(),
        row: Some(RowId::new(0)),
    });
    for one in code {
        let page = pages
            .entry(row_of(&one.loops).unwrap_or(RowId::new(0)))
            .or_default();
        page.source = vec![SourceFile {
            path: file.to_owned(),
            ..SourceFile::default()
        }];
        page.assembly.push(Instruction {
            address: one.address,
            text: one.text.to_owned(),
            place: Some(SourcePlace {
                file: 0,
                line: one.line,
            }),
            inner_loop: None,
        });
        let place = Some(samples.place(file, one.line));
        let location = samples.location(Location {
            function,
            in_loop: row_of(&one.loops),
            address: Some(one.address),
            place,
        });
        samples.add_stack(&[location], one.samples);
    }
    let mut details: Details = pages
        .into_iter()
        .map(|(row, page)| (row, Arc::new(page)))
        .collect();
    let samples = Some(Arc::new(
        samples.finish(code.iter().map(|one| one.samples).sum()),
    ));
    details.insert_run(
        0,
        Arc::new(RunDetails {
            samples,
            ..RunDetails::default()
        }),
    );
    details
}

fn findings_of(fixture: &str, with_remarks: bool) -> Vec<FindingText> {
    let text = std::fs::read_to_string(path(&format!("tests/kernels/{fixture}.txt"))).unwrap();
    let [head, listing, of_compiler] = text.splitn(3, "\n\n").collect::<Vec<_>>()[..] else {
        panic!("{fixture} lacks a part");
    };
    let file = listing
        .split('\t')
        .nth(2)
        .unwrap()
        .split(':')
        .next()
        .unwrap();
    let code: Vec<Sampled> = listing.lines().map(Sampled::parse).collect();
    let (options, in_maths) = head.split_once('\n').unwrap();
    let in_maths = in_maths
        .trim_end_matches(" samples in libm")
        .parse()
        .unwrap();
    let report = table(options, file, &code, in_maths);
    let mut details = details(&report, file, &code);
    if let Some(Ok(remarks)) = remarks::read(of_compiler).filter(|_| with_remarks) {
        details.set_remarks(remarks);
    }
    findings(report.run(0), &details).found
}

fn fixtures() -> Vec<String> {
    let files = std::fs::read_dir(path("tests/kernels")).unwrap();
    let mut names: Vec<String> = files
        .map(|file| {
            file.unwrap()
                .path()
                .file_stem()
                .unwrap()
                .to_str()
                .unwrap()
                .to_owned()
        })
        .collect();
    names.sort();
    names
}

#[test]
fn each_kernel_gets_its_cause_first_and_no_near_miss_gets_it() {
    let mut wrong = Vec::new();
    for fixture in fixtures() {
        let cause = fixture.split('-').next();
        let causes: Vec<Option<&str>> = findings_of(&fixture, true)
            .iter()
            .map(|finding| finding.cause)
            .collect();
        let is_right = if fixture.ends_with("-near") {
            !causes.contains(&cause)
        } else {
            causes.first() == Some(&cause)
        };
        if !is_right {
            wrong.push(format!("{fixture}: {causes:?}"));
        }
    }
    assert!(fixtures().len() > 60 && wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_finding_has_its_fact_its_evidence_and_one_thing_to_try() {
    let finding = findings_of("math_errno-gcc", true).remove(0);
    assert_eq!(
        finding.explanation,
        "sqrt must set errno, which needs a branch and a call that keep the loop from being vectorised."
    );
    assert!(finding.next_step.starts_with("Add -fno-math-errno"));
    let call = finding
        .evidence
        .iter()
        .find(|line| line.text.contains("a call to sqrt, which has no samples"));
    assert!(call.unwrap().target.as_ref().unwrap().address.is_some());
    assert!(
        finding
            .evidence
            .last()
            .unwrap()
            .text
            .contains("GCC says of")
    );
    assert!(!finding.is_bound && finding.gain.is_some());
}

#[test]
fn loops_with_one_cause_make_one_finding() {
    let [finding] = &findings_of("memory-gcc", false)[..] else {
        panic!("the two loops should make one finding");
    };
    assert_eq!(finding.other_rows.len(), 1);
    assert!(finding.claim.starts_with("and 1 other loop take"));
}

#[test]
fn without_its_evidence_a_cause_is_not_known_and_the_remarks_are_asked_for() {
    let finding = findings_of("assumed_dependence-clang", false).remove(0);
    assert_eq!(
        (finding.cause, &*finding.explanation),
        (None, "The cause is not known.")
    );
    assert!(finding.next_step.contains("-fsave-optimization-record"));
}
