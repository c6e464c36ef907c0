//! Labels that tell all functions of a report apart.

use rustc_hash::FxHashMap;

use super::Job;
use crate::report::{FunctionLabel, Metric, Report, RowId, Text, largest};
use crate::symbol::Symbol;

const LONGEST_WORD: usize = 40;

/// What could be added to each of several labels that are the same.
type Qualifier = fn(&Report, &[RowId]) -> Vec<Option<String>>;

/// In order of preference.
const QUALIFIERS: [Qualifier; 6] = [
    |report, twins| {
        each(twins, &|row| Some(report.module(row).to_owned()).filter(|module| !module.is_empty()))
    },
    |report, twins| each(twins, &|row| (!is_named_after_loop(report, row)).then(|| report.location(row))?),
    own_words,
    first_different_words,
    |report, twins| each(twins, &|row| report.site(row).map(|site| format!("loop {}", site.id))),
    first_different_words,
];

fn each(twins: &[RowId], addition: &dyn Fn(RowId) -> Option<String>) -> Vec<Option<String>> {
    twins.iter().copied().map(addition).collect()
}

pub async fn assign(report: &mut Report, job: &Job) {
    report.labels = vec![FunctionLabel::default(); report.len()];
    let functions = report.functions.clone();
    for &row in &functions {
        job.step("Naming functions", row.index(), report.len()).await;
        name(report, row);
    }
    let mut suspects = functions.clone();
    for qualifier in QUALIFIERS {
        let sets = look_alikes(report, &suspects);
        suspects = sets.concat();
        for twins in sets {
            let additions = qualifier(report, &twins);
            if additions.iter().any(|addition| *addition != additions[0]) {
                for (row, addition) in twins.into_iter().zip(additions) {
                    job.step("Naming functions", row.index(), report.len()).await;
                    if let Some(addition) = addition {
                        qualify(report, row, &addition);
                    }
                }
            }
        }
    }
    for twins in look_alikes(report, &functions) {
        for (number, row) in (1..).zip(twins) {
            qualify(report, row, &format!("#{number}"));
        }
    }
}

fn name(report: &mut Report, row: RowId) {
    let symbol = Symbol::parse(report.name(row));
    let heat = |row| report.runs().map(|run| run.amount(row, Metric::SelfCoverage)).sum::<f64>();
    let loops = report.loops_of(row).filter(|&row| report.row(row).site.is_some());
    let hottest = largest(loops.map(|row| (row, heat(row))), |(_, heat)| *heat);
    let hottest_loop = hottest.map(|(row, _)| row);
    let borrowed = hottest_loop.filter(|_| symbol.cut_early).map(|hottest| report.label(hottest));
    let strings = &mut report.source.strings;
    let base = strings.intern(&symbol.short);
    report.labels[row.index()] = FunctionLabel {
        text: borrowed.map_or(base, |text| strings.intern(&text)),
        badge: strings.intern(&symbol.badge),
        base,
        demangled: strings.intern(&symbol.demangled.unwrap_or_default()),
        nameless: symbol.cut_early || symbol.short.starts_with(".omp"),
        hottest_loop,
    };
}

fn is_named_after_loop(report: &Report, row: RowId) -> bool {
    report.function_label(row).nameless && !report.name(row).starts_with('.')
}

/// `None` where the labels are not the functions' names, so that no word of those would help.
fn signatures<'a>(report: &'a Report, twins: &[RowId]) -> Option<Vec<&'a str>> {
    let signature = |&row| match report.text(report.function_label(row).demangled) {
        _ if is_named_after_loop(report, row) => None,
        "" => Some(report.name(row)),
        demangled => Some(demangled),
    };
    twins.iter().map(signature).collect()
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| !is_in_word(byte)).filter(|word| !word.is_empty())
}

fn as_addition(word: &[u8]) -> Option<String> {
    (word.len() <= LONGEST_WORD).then(|| String::from_utf8_lossy(word).into_owned())
}

/// The first word of each signature that no other has, such as the kernel that a template was made for.
fn own_words(report: &Report, twins: &[RowId]) -> Vec<Option<String>> {
    let Some(signatures) = signatures(report, twins) else { return vec![None; twins.len()] };
    let mut owners: FxHashMap<&[u8], Option<usize>> = FxHashMap::default();
    for (index, signature) in signatures.iter().enumerate() {
        for word in words(signature.as_bytes()) {
            owners.entry(word).or_insert(Some(index)).take_if(|owner| *owner != index);
        }
    }
    let own_word = |signature: &&str| {
        words(signature.as_bytes()).filter(|word| owners[word].is_some()).find_map(as_addition)
    };
    signatures.iter().map(own_word).collect()
}

/// Where the signatures part: a parameter's type in overloads, an argument in instances of a template.
fn first_different_words(report: &Report, twins: &[RowId]) -> Vec<Option<String>> {
    let Some(signatures) = signatures(report, twins) else { return vec![None; twins.len()] };
    let first = signatures[0].as_bytes();
    let shared =
        |signature: &&str| first.iter().zip(signature.bytes()).take_while(|(a, b)| **a == *b).count();
    let common = signatures.iter().map(shared).min().unwrap_or(0);
    let start = common - first[..common].iter().rev().take_while(|byte| is_in_word(byte)).count();
    signatures.iter().map(|signature| as_addition(words(&signature.as_bytes()[start..]).next()?)).collect()
}

fn qualify(report: &mut Report, row: RowId, addition: &str) {
    let text = [report.text(report.function_label(row).text), " (", addition, ")"].concat();
    report.labels[row.index()].text = report.source.strings.intern(&text);
}

fn look_alikes(report: &Report, functions: &[RowId]) -> Vec<Vec<RowId>> {
    let mut first_with: FxHashMap<(Text, Text), (RowId, Option<usize>)> = FxHashMap::default();
    first_with.reserve(functions.len());
    let mut sets: Vec<Vec<RowId>> = Vec::new();
    for &row in functions {
        let label = report.function_label(row);
        let (first, set) = first_with.entry((label.text, label.badge)).or_insert((row, None));
        if *first != row {
            let set = *set.get_or_insert_with(|| {
                sets.push(vec![*first]);
                sets.len() - 1
            });
            sets[set].push(row);
        }
    }
    sets
}
