//! The rules that pair functions, surest first.

use super::Both;
use super::Confidence::{self, Certain, Group, Probable};
use super::matcher::{Matcher, key};
use crate::report::{Metric, Report, RowId, Run, largest_first};
use crate::symbol::{CUT_MARK, without_clone_suffix};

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
    /// A name such as `unknown_function` means something only within its module.
    is_placeholder: bool,
}

type Rule = (Confidence, &'static str, fn(&Traits) -> Option<[u64; 4]>);

const BY_NAME_AND_SOURCE: [Rule; 12] = [
    (Certain, "Same name", |f| {
        Some([f.name?, f.module, 0, 0]).filter(|_| f.clone == 0)
    }),
    (Certain, "Same name and source lines", |f| {
        Some([f.name?, f.clone, f.lines?, 0])
    }),
    (
        Certain,
        "Same name as far as shown, and same source lines",
        |f| Some([f.start, f.clone, f.lines?, 0]),
    ),
    (
        Certain,
        "Same function and source lines, as another clone",
        |f| Some([f.start, f.lines?, 0, 0]),
    ),
    (Certain, "Same name and same loops", |f| {
        Some([f.start, f.clone, f.module, f.loop_ids?])
    }),
    (Certain, "The only clone of this function", |f| {
        Some([f.name?, f.module, 0, 0])
    }),
    (Certain, "Same name, in another module", |f| {
        Some([f.name?, 0, 0, 0]).filter(|_| !f.is_placeholder)
    }),
    (
        Certain,
        "The only function of this name in its source file",
        |f| Some([f.start, f.file?, 0, 0]),
    ),
    (Probable, "Same name, but compilers renumber clones", |f| {
        Some([f.name?, f.clone, f.module, 0])
    }),
    (Probable, "Same name, in another module", |f| {
        Some([f.name?, f.clone, 0, 0]).filter(|_| !f.is_placeholder)
    }),
    (Probable, "Same name as far as shown", |f| {
        Some([f.start, f.clone, f.module, 0])
    }),
    (Probable, "Same source lines", |f| Some([f.lines?, 0, 0, 0])),
];

const OF_THE_REST: [Rule; 3] = [
    (Probable, "Same name but for its parameters", |f| {
        Some([f.short?, 0, 0, 0]).filter(|_| !f.is_placeholder)
    }),
    (Group, "Same name, and nothing tells them apart", |f| {
        Some([f.start, f.module, 0, 0])
    }),
    (Group, "Same name, and nothing tells them apart", |f| {
        Some([f.start, 0, 0, 0]).filter(|_| !f.is_placeholder)
    }),
];

pub fn pair(matcher: &mut Matcher, runs: Both<Run>) {
    if matcher.is_done() {
        return;
    }
    let traits = runs.map(|run| {
        let mut all = vec![Traits::default(); run.report.len()];
        run.report
            .functions()
            .for_each(|row| all[row.index()] = traits_of(run.report, row));
        all
    });
    let apply = |matcher: &mut Matcher, rules: &[Rule]| {
        for (confidence, reason, rule) in rules {
            matcher.pair_by(*confidence, reason, &|side, row| {
                rule(&traits[side][row.index()]).map(key)
            });
        }
    };
    apply(matcher, &BY_NAME_AND_SOURCE);
    pair_by_work(matcher, runs, &|[before, after]| {
        let names = traits[0][before.index()]
            .short
            .zip(traits[1][after.index()].short);
        names.is_none_or(|(before, after)| before == after)
    });
    apply(matcher, &OF_THE_REST);
}

/// Suggests two functions that do the same number of operations, where no third comes close.
fn pair_by_work(matcher: &mut Matcher, runs: Both<Run>, names_allow: &dyn Fn(Both<RowId>) -> bool) {
    let work = |side: usize, row| {
        runs[side].amount(row, Metric::Gflops) * runs[side].amount(row, Metric::Time)
    };
    let free = (0..2).flat_map(|side| {
        matcher
            .free(side)
            .map(move |row| (side, row, work(side, row)))
    });
    let ranked = largest_first(
        free.filter(|&(.., work)| work > 0.0).collect(),
        |&(.., work)| work,
    );
    for close in ranked.chunk_by(|larger, smaller| smaller.2 >= larger.2 * (1.0 - EQUAL_WORK)) {
        if let [(0, before, _), (1, after, _)] | [(1, after, _), (0, before, _)] = *close
            && names_allow([before, after])
        {
            matcher.join(
                [vec![before], vec![after]],
                Probable,
                "Equal work: GFLOPS × time within 5%",
            );
        }
    }
}

fn traits_of(report: &Report, row: RowId) -> Traits {
    let (label, written) = (report.function_label(row), report.name(row));
    let demangled = Some(label.demangled).filter(|demangled| !demangled.is_empty());
    let is_cut = written.ends_with(CUT_MARK);
    let signature = demangled.unwrap_or_else(|| without_clone_suffix(written));
    let mut html_length = 0;
    let uncut = written.find(|c| {
        html_length += match c {
            '<' | '>' => 4,
            '&' => 5,
            _ => 1,
        };
        html_length > UNCUT_HTML_LENGTH
    });
    let sites = || report.loops_of(row).filter_map(|row| report.row(row).site);
    let file = report
        .site(row)
        .filter(|site| site.lines.is_some())
        .map(|site| site.file);
    let lines = sites()
        .filter(|site| Some(site.file) == file)
        .filter_map(|site| site.lines);
    let lines = lines.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let file = file.map(|file| report.text(file));
    let short = label.base.trim_end_matches('_').to_ascii_lowercase();
    Traits {
        name: (!is_cut && !label.nameless).then(|| spelling_free(signature)),
        start: spelling_free(uncut.map_or(signature, |end| &written[..end])),
        is_placeholder: short.starts_with("unknown")
            || short.starts_with('@')
            || report.row(row).remainder,
        short: (!label.nameless).then(|| key(&short)),
        clone: if label.badge.is_empty() || uncut.is_some() {
            0
        } else {
            key(report.badge(row))
        },
        module: key(report.module(row)),
        file: file.map(key),
        lines: lines.map(|lines| key((file, lines))),
        loop_ids: sites().map(|site| key(site.id)).reduce(u64::wrapping_add),
    }
}

/// Demanglers space names differently, copies lose `*`, and `_INTERNAL` has a hash of the build.
fn spelling_free(signature: &str) -> u64 {
    let internal = signature
        .split_once("_INTERNAL")
        .and_then(|(before, rest)| Some((before, rest.split_once("::")?.1)));
    let (before, after) = internal.unwrap_or((signature, ""));
    let letters: Vec<u8> = before
        .bytes()
        .chain(after.bytes())
        .filter(|byte| !b" *".contains(byte))
        .collect();
    key(if letters == b"unknownkernelregion" {
        b"unknown_kernel_region"
    } else {
        &letters[..]
    })
}
