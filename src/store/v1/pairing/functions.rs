//! The rules that paired functions, surest first.

use super::matcher::Needs::{self, Any, Unique, UniqueAmongFree};
use super::matcher::{Matcher, key};
use crate::analysis::pairing::Both;
use crate::report::{LoopSite, Metric, Report, RowId, Run, largest, largest_first};
use crate::store::v1::symbol::{CUT_MARK, LegacySymbol, without_clone_suffix};

/// MAQAO cuts a name at 256 characters of HTML. Up to here a cut and a whole name agree.
const UNCUT_HTML_LENGTH: usize = 240;
const EQUAL_WORK: f64 = 0.05;

/// What is known of a function, each as a hash.
#[derive(Clone, Copy, Default)]
struct Traits {
    /// The whole name without its clone suffix, if it says which function this is.
    name: Option<u64>,
    /// As much of the name as survives a cut.
    start: u64,
    short: Option<u64>,
    clone: u64,
    module: u64,
    /// The file of its hottest loop, and the lines that its loops span there.
    file: Option<u64>,
    lines: Option<u64>,
    loop_ids: Option<u64>,
    /// Unlike `unknown_function`, its name means something outside its module.
    is_named: bool,
}

type Rule = (Needs, fn(&Traits) -> Option<[u64; 4]>);

#[rustfmt::skip]
const BY_NAME_AND_SOURCE: [Rule; 12] = [
    (Unique,          |f| (f.clone == 0).then_some([f.name?, f.module, 0, 0])),
    (Unique,          |f| Some([f.name?, f.clone, f.lines?, 0])),
    (Unique,          |f| Some([f.start, f.clone, f.lines?, 0])),
    (Unique,          |f| Some([f.start, f.lines?, 0, 0])),
    (Unique,          |f| Some([f.start, f.clone, f.module, f.loop_ids?])),
    (Unique,          |f| Some([f.name?, f.module, 0, 0])),
    (Unique,          |f| f.is_named.then_some([f.name?, 0, 0, 0])),
    (Unique,          |f| Some([f.start, f.file?, 0, 0])),
    (UniqueAmongFree, |f| Some([f.name?, f.clone, f.module, 0])),
    (UniqueAmongFree, |f| f.is_named.then_some([f.name?, f.clone, 0, 0])),
    (UniqueAmongFree, |f| Some([f.start, f.clone, f.module, 0])),
    (UniqueAmongFree, |f| Some([f.lines?, 0, 0, 0])),
];

#[rustfmt::skip]
const OF_THE_REST: [Rule; 3] = [
    (UniqueAmongFree, |f| f.is_named.then_some([f.short?, 0, 0, 0])),
    (Any,             |f| Some([f.start, f.module, 0, 0])),
    (Any,             |f| f.is_named.then_some([f.start, 0, 0, 0])),
];

pub fn pair(matcher: &mut Matcher, runs: Both<Run>) {
    let traits = runs.map(|run| {
        let mut of_rows = vec![Traits::default(); run.report.len()];
        for row in run.report.functions() {
            of_rows[row.index()] = traits_of(run.report, row);
        }
        of_rows
    });
    apply(&BY_NAME_AND_SOURCE, matcher, &traits);
    pair_by_work(matcher, runs, &traits);
    apply(&OF_THE_REST, matcher, &traits);
}

fn apply(rules: &[Rule], matcher: &mut Matcher, traits: &Both<Vec<Traits>>) {
    for (needs, rule) in rules {
        matcher.pair_by(*needs, &|side, row| {
            rule(&traits[side][row.index()]).map(key)
        });
    }
}

/// Two functions that do the same number of operations, where no third comes close.
fn pair_by_work(matcher: &mut Matcher, runs: Both<Run>, traits: &Both<Vec<Traits>>) {
    let mut working = Vec::new();
    for (side, run) in runs.iter().enumerate() {
        for row in matcher.free(side) {
            let work = run.amount(row, Metric::Gflops) * run.amount(row, Metric::Time);
            working.extend((work > 0.0).then_some((side, row, work)));
        }
    }
    let ranked = largest_first(working, |&(.., work)| work);
    for close in ranked.chunk_by(|larger, smaller| smaller.2 >= larger.2 * (1.0 - EQUAL_WORK)) {
        if let [(0, before, _), (1, after, _)] | [(1, after, _), (0, before, _)] = *close {
            let names = traits[0][before.index()]
                .short
                .zip(traits[1][after.index()].short);
            if names.is_none_or(|(before, after)| before == after) {
                matcher.join([vec![before], vec![after]]);
            }
        }
    }
}

fn traits_of(report: &Report, row: RowId) -> Traits {
    let written = report.name(row);
    let symbol = LegacySymbol::parse(written);
    let demangled = symbol.demangled.as_deref().filter(|name| !name.is_empty());
    let signature = demangled.unwrap_or_else(|| without_clone_suffix(written));
    let start = start_of_long_name(written);
    let short = symbol.short.trim_end_matches('_').to_ascii_lowercase();
    let is_whole = !written.ends_with(CUT_MARK) && !symbol.is_nameless();
    let is_placeholder = short.starts_with("unknown") || short.starts_with('@');
    let has_clone = !symbol.badge.is_empty() && start.is_none();

    let sites: Vec<LoopSite> = report
        .loops_of(row)
        .filter_map(|row| report.row(row).site)
        .collect();
    let file = hottest_site(report, row)
        .filter(|site| site.lines.is_some())
        .map(|site| site.file);
    let in_file = sites.iter().filter(|site| Some(site.file) == file);
    let lines = in_file
        .filter_map(|site| site.lines)
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let file = file.map(|file| report.text(file));
    Traits {
        name: is_whole.then(|| spelling_free(signature)),
        start: spelling_free(start.unwrap_or(signature)),
        short: (!symbol.is_nameless()).then(|| key(&short)),
        clone: if has_clone { key(&symbol.badge) } else { 0 },
        module: key(report.module(row)),
        file: file.map(key),
        lines: lines.map(|lines| key((file, lines))),
        loop_ids: sites
            .iter()
            .map(|site| key(site.id))
            .reduce(u64::wrapping_add),
        is_named: !is_placeholder && !report.row(row).remainder,
    }
}

/// `None` for a name too short to have been cut.
fn start_of_long_name(name: &str) -> Option<&str> {
    let mut html_length = 0;
    let end = name.find(|character| {
        html_length += match character {
            '<' | '>' => 4,
            '&' => 5,
            _ => 1,
        };
        html_length > UNCUT_HTML_LENGTH
    })?;
    Some(&name[..end])
}

fn hottest_site(report: &Report, function: RowId) -> Option<LoopSite> {
    let with_site = report
        .loops_of(function)
        .filter(|&row| report.row(row).site.is_some());
    let hottest = largest(with_site, |&row| {
        report
            .runs()
            .map(|run| run.amount(row, Metric::SelfCoverage))
            .sum()
    })?;
    report.row(hottest).site
}

/// Demanglers space names differently, copies lose `*`, and `_INTERNAL` has a hash of the build.
fn spelling_free(signature: &str) -> u64 {
    let internal = signature
        .split_once("_INTERNAL")
        .and_then(|(before, rest)| Some((before, rest.split_once("::")?.1)));
    let (before, after) = internal.unwrap_or((signature, ""));
    match &*[before, after].concat().replace([' ', '*'], "") {
        "unknownkernelregion" => key("unknown_kernel_region"),
        letters => key(letters),
    }
}
