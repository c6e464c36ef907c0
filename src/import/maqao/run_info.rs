//! From MAQAO's labelled facts to what they say of a run.

use crate::report::parse_number;

use crate::import::files::path::file_name;
use crate::import::maqao::facts::RUN_SETTINGS;
use crate::report::{Compiler, Date, Metric, Run, RunInfo, Source, largest};

pub fn read(run: Run) -> RunInfo {
    let text = |label| fact(run, label).map(str::to_owned);
    RunInfo {
        total_seconds: number(run, "Total Time (s)").filter(is_duration),
        profiled_seconds: profiled_seconds(run),
        estimated_profiled_seconds: has_thread_means(&run.report.source)
            .then(|| mean_thread_seconds(run))
            .flatten(),
        program: fact(run, "Application").map(|path| file_name(path).to_owned()),
        ranks: asked_count(run, "Number processes").or_else(|| ranks_in_command(run)),
        omp_threads: asked_count(run, "OMP_NUM_THREADS"),
        processes: count(run, "Number of processes observed"),
        threads: count(run, "Number of threads observed"),
        machine: text("Machine"),
        processor: text("Model Name"),
        command: text("Run Command"),
        arguments: configured(run, "Run Command").map(normal_command),
        dataset: configured(run, "Dataset").map(str::to_owned),
        date: fact(run, "Timestamp").and_then(date),
        compiler: Compiler::of_most_time(run).or_else(|| compiler_of_index_page(run)),
        maqao_version: text("MAQAO version"),
        has_own_input: has_own_input(run),
    }
}

fn fact<'a>(run: Run<'a>, label: &str) -> Option<&'a str> {
    let fact = run
        .facts()
        .find(|fact| fact.label.eq_ignore_ascii_case(label))?;
    Some(&fact.value)
}

fn number(run: Run, label: &str) -> Option<f64> {
    parse_number(fact(run, label)?)
}

fn count(run: Run, label: &str) -> Option<u32> {
    parse_count(fact(run, label)?)
}

fn parse_count(text: &str) -> Option<u32> {
    let count = parse_number(text.trim())?;
    (1.0..1e9).contains(&count).then_some(count as u32)
}

/// From the run's settings, then those of the first run, which it inherits, then `index.html`.
fn configured<'a>(run: Run<'a>, label: &str) -> Option<&'a str> {
    let written = setting(run, label).or_else(|| setting(run.report.run(0), label));
    written.or_else(|| fact(run, label))
}

fn asked_count(run: Run, label: &str) -> Option<u32> {
    parse_count(configured(run, label)?)
}

/// Older versions of MAQAO write `<binary>` for `<executable>`.
fn normal_command(command: &str) -> String {
    let words: Vec<&str> = command.split_whitespace().collect();
    words.join(" ").replace("<binary>", "<executable>")
}

fn setting<'a>(run: Run<'a>, label: &str) -> Option<&'a str> {
    let mut settings = fact(run, RUN_SETTINGS)?
        .split(" · ")
        .filter_map(|setting| setting.split_once(": "));
    settings
        .find(|(own, _)| own.eq_ignore_ascii_case(label))
        .map(|(_, value)| value)
}

/// The 4 of `mpirun -n 4`.
fn ranks_in_command(run: Run) -> Option<u32> {
    let mut words = fact(run, "MPI Command")?.split([' ', '=']);
    words.find(|word| ["-n", "-np", "--ntasks"].contains(word))?;
    parse_count(words.next()?)
}

/// Up to MAQAO 2.13, Time is a mean over the row's own threads, and not a share of the profiled time.
pub fn has_thread_means(source: &Source) -> bool {
    let time = source.column(Metric::Time, 0);
    time.is_some_and(|time| time.label == "Time (s)")
        && source.column(Metric::CoverageDeviation, 0).is_some()
}

fn profiled_seconds(run: Run) -> Option<f64> {
    if let Some(carried) = run
        .carried_totals()
        .and_then(|totals| totals.profiled_seconds)
    {
        return Some(carried).filter(is_duration);
    }
    if !has_thread_means(&run.report.source) {
        return None;
    }
    let written = number(run, "Profiled Time (s)").filter(is_duration);
    written.or_else(|| mean_thread_seconds(run))
}

/// The time of all threads, from the largest function, over their number.
fn mean_thread_seconds(run: Run) -> Option<f64> {
    let functions = || {
        run.report
            .functions()
            .filter(|&row| !run.report.row(row).remainder)
    };
    let all_threads = functions()
        .map(|row| run.amount(row, Metric::Threads))
        .fold(0.0, f64::max);
    let row = largest(functions(), |&row| run.amount(row, Metric::Coverage))?;
    let on_its_threads = run.value(row, Metric::Time)? * run.value(row, Metric::Threads)?;
    let seconds = 100.0 * on_its_threads / (run.value(row, Metric::Coverage)? * all_threads);
    Some(seconds).filter(is_duration)
}

fn is_duration(seconds: &f64) -> bool {
    (1e-6..1e15).contains(seconds)
}

/// Reads `2024-03-25 13:18:22`.
fn date(text: &str) -> Option<Date> {
    let fields: Vec<&str> = text.split(['-', ' ', ':']).collect();
    let [year, month, day, hour, minute, second] = fields[..] else {
        return None;
    };
    Some(Date {
        year: year.parse().ok()?,
        month: month.parse().ok()?,
        day: day.parse().ok()?,
        hour: hour.parse().ok()?,
        minute: minute.parse().ok()?,
        second: second.parse().ok()?,
    })
}

/// The fact reads `module: options`. Without a version in it, it is a remark such as `N/A`.
fn compiler_of_index_page(run: Run) -> Option<Compiler> {
    let (_module, options) = fact(run, "Compilation Options")?.split_once(": ")?;
    Compiler::parse(options).filter(|compiler| compiler.name.contains('.'))
}

/// The settings of a later run list only what differs from the first.
fn has_own_input(run: Run) -> bool {
    let settings = fact(run, RUN_SETTINGS).unwrap_or_default();
    run.index > 0 && (settings.contains("Run Command") || settings.contains("Dataset"))
}
