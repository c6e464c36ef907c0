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

fn signature(report: &Report, row: RowId) -> &str {
    match report.text(report.function_label(row).demangled) {
        "" => report.name(row),
        demangled => demangled,
    }
}

/// The first word of each signature that no other has, such as the kernel that a template was made for.
fn own_words(report: &Report, twins: &[RowId]) -> Vec<Option<String>> {
    if twins.iter().any(|&row| is_named_after_loop(report, row)) {
        return vec![None; twins.len()];
    }
    let words = |row| signature(report, row).split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut owners: FxHashMap<&str, Option<RowId>> = FxHashMap::default();
    for &row in twins {
        for word in words(row) {
            owners.entry(word).or_insert(Some(row)).take_if(|owner| *owner != row);
        }
    }
    let is_telling = |word: &&str| (1..=LONGEST_WORD).contains(&word.len()) && owners[word].is_some();
    each(twins, &|row| words(row).find(is_telling).map(str::to_owned))
}

/// Where the signatures part: a parameter's type in overloads, an argument in instances of a template.
fn first_different_words(report: &Report, twins: &[RowId]) -> Vec<Option<String>> {
    let signature = |row| signature(report, row);
    if twins.iter().any(|&row| is_named_after_loop(report, row)) {
        return vec![None; twins.len()];
    }
    let first = signature(twins[0]).as_bytes();
    let shared =
        |&row: &RowId| first.iter().zip(signature(row).bytes()).take_while(|(a, b)| **a == *b).count();
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let common = twins.iter().map(shared).min().unwrap_or(0);
    let start = common - first[..common].iter().rev().take_while(|byte| is_word(byte)).count();
    each(twins, &|row| {
        let mut words = signature(row).as_bytes()[start..].split(|byte| !is_word(byte));
        let word = words.find(|word| !word.is_empty()).filter(|word| word.len() <= LONGEST_WORD)?;
        Some(String::from_utf8_lossy(word).into_owned())
    })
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
