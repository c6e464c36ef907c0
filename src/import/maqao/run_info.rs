//! From MAQAO's labelled facts to typed ones.
//!
//! Stored reports have only the labelled facts, so they come through here too. That is why this
//! module uses none of the table readers.

use super::fact_kinds::{self, label};
use crate::import::files::path::file_name;
use crate::report::{
    Compiler, Date, Fact, FactKind, Metric, RawReport, Repeats, RunInfo, Tool, WeightUnit, largest,
    parse_number, ranks_in_launcher,
};

/// Fills in the tool, the unit, the kind of each fact, and what the facts say of each run.
pub fn describe(raw: &mut RawReport) {
    raw.tool = Tool::Maqao;
    raw.unit = WeightUnit::Seconds;
    for fact in &mut raw.facts {
        fact.kind = fact_kinds::of(fact);
    }
    raw.run_infos = (0..raw.runs.len())
        .map(|run| RunFacts { raw, run }.info())
        .collect();
}

/// Up to MAQAO 2.13, Time is a mean over the row's own threads, and not a share of the profiled time.
pub fn has_thread_means(raw: &RawReport) -> bool {
    let time = raw.column(Metric::Time, 0);
    time.is_some_and(|time| time.label == "Time (s)")
        && raw.column(Metric::CoverageDeviation, 0).is_some()
}

/// The facts of one run, by label.
#[derive(Clone, Copy)]
struct RunFacts<'a> {
    raw: &'a RawReport,
    run: usize,
}

impl<'a> RunFacts<'a> {
    fn info(self) -> RunInfo {
        let text = |label| self.value(label).map(str::to_owned);
        let count = |label| self.value(label).and_then(parse_count);
        let program = self.value(label::APPLICATION).map(file_name);
        RunInfo {
            total_seconds: self.seconds(label::TOTAL_TIME),
            profiled_seconds: self.profiled_seconds(),
            estimated_profiled_seconds: has_thread_means(self.raw)
                .then(|| self.mean_thread_seconds())
                .flatten(),
            program: program.map(str::to_owned),
            ranks: self.ranks(),
            omp_threads: self
                .setting(label::OMP_THREADS)
                .and_then(parse_count)
                .or_else(|| {
                    // MAQAO 2026 has a setting of its own, which is 1 unless the user gave it.
                    let setting = self
                        .setting(label::THREADS_PER_PROCESS)
                        .and_then(parse_count);
                    setting.filter(|&threads| threads > 1)
                }),
            processes: count(label::OBSERVED_PROCESSES),
            threads: count(label::OBSERVED_THREADS),
            machine: text(label::MACHINE),
            processor: text(label::PROCESSOR),
            command: text(label::RUN_COMMAND),
            arguments: self
                .setting(label::RUN_COMMAND)
                .map(|command| normal_command(command, program)),
            dataset: self.setting(label::DATASET).map(str::to_owned),
            date: self.value(label::TIMESTAMP).and_then(Date::parse),
            unix_time: self.value(label::UNIX_TIME).and_then(|it| it.parse().ok()),
            active_seconds: self.seconds(label::ACTIVE_TIME),
            repeats: self.repeats(),
            compiler: self.compiler(),
            tool_version: text(label::VERSION),
            has_own_input: self.has_own_input(),
            ..RunInfo::default()
        }
    }

    fn fact(self, label: &str) -> Option<&'a Fact> {
        let facts = self.raw.facts.iter();
        find(facts.filter(|fact| fact.is_of(self.run)), label)
    }

    fn value(self, label: &str) -> Option<&'a str> {
        Some(&self.fact(label)?.value)
    }

    fn seconds(self, label: &str) -> Option<f64> {
        self.fact(label)?.number().filter(is_duration)
    }

    /// Those listed for this run. A later run lists only what differs from the first.
    fn own_settings(self) -> &'a [Fact] {
        match self.fact(label::RUN_SETTINGS).map(|fact| &fact.kind) {
            Some(FactKind::List(settings)) => settings,
            _ => &[],
        }
    }

    /// From the run's settings, then those of the first run, then `index.html`.
    fn setting(self, label: &str) -> Option<&'a str> {
        let first = Self { run: 0, ..self };
        let settings = self.own_settings().iter().chain(first.own_settings());
        Some(&find(settings, label).or_else(|| self.fact(label))?.value)
    }

    /// A count in the launcher is what ran. MAQAO's own setting only fills in
    /// `<number_processes>` there, and stays at its default of 1 otherwise.
    fn ranks(self) -> Option<u32> {
        let launched = self.setting(label::MPI_COMMAND).and_then(ranks_in_launcher);
        launched.or_else(|| parse_count(self.setting(label::PROCESSES)?))
    }

    fn has_own_input(self) -> bool {
        let first = Self { run: 0, ..self };
        let is_new = |label| {
            find(self.own_settings().iter(), label).is_some() && first.setting(label).is_none()
        };
        is_new(label::RUN_COMMAND) || is_new(label::DATASET)
    }

    fn repeats(self) -> Option<Repeats> {
        let (min, max) = (
            self.seconds(label::LEAST_TIME)?,
            self.seconds(label::MOST_TIME)?,
        );
        let listed = self.value(label::REPEAT_TIMES).unwrap_or_default();
        let mut times: Vec<f64> = listed.split(' ').filter_map(parse_number).collect();
        times.sort_by(f64::total_cmp);
        let stated = self.value(label::REPETITIONS).and_then(parse_count);
        let count = stated.or_else(|| self.run_count())? as usize;
        // Files may be missing, or MAQAO may have dropped outliers.
        if times.len() != count || (times.first(), times.last()) != (Some(&min), Some(&max)) {
            times.clear();
        }
        (min <= max && count > 1).then_some(Repeats {
            count,
            min,
            max,
            times,
        })
    }

    /// The table says in how many repeats each row was seen.
    fn run_count(self) -> Option<u32> {
        let column = self.raw.columns.iter().find(|it| it.label == "Run Count")?;
        let counts = (0..self.raw.rows.len()).filter_map(|row| column.cells.number(row));
        counts.map(|count| count as u32).max()
    }

    /// The fact reads `module: options`. Without a version in it, it is a remark such as `N/A`.
    fn compiler(self) -> Option<Compiler> {
        let (_module, options) = self.value(label::OPTIONS)?.split_once(": ")?;
        Compiler::parse(options).filter(|compiler| compiler.name.contains('.'))
    }

    fn profiled_seconds(self) -> Option<f64> {
        let excerpt = self.raw.excerpt.as_ref();
        let carried = excerpt.and_then(|excerpt| excerpt.totals.get(self.run)?.profiled_seconds);
        if carried.is_some() || !has_thread_means(self.raw) {
            return carried.filter(is_duration);
        }
        self.seconds(label::PROFILED_TIME)
            .or_else(|| self.mean_thread_seconds())
    }

    /// The time of all threads, from the largest function, over their number.
    fn mean_thread_seconds(self) -> Option<f64> {
        let rows = &self.raw.rows;
        let functions =
            (0..rows.len()).filter(|&row| rows[row].is_function() && !rows[row].remainder);
        let [threads, coverage, time] = [Metric::Threads, Metric::Coverage, Metric::Time]
            .map(|metric| self.raw.numbers(metric, self.run).unwrap_or_default());
        let cell = |column: &[f64], row: usize| column.get(row).copied().filter(|n| !n.is_nan());

        let counts = functions.clone().filter_map(|row| cell(threads, row));
        let all_threads = counts.fold(0.0, f64::max);
        let row = largest(functions, |&row| cell(coverage, row).unwrap_or(0.0))?;
        let on_its_threads = cell(time, row)? * cell(threads, row)?;
        Some(100.0 * on_its_threads / (cell(coverage, row)? * all_threads)).filter(is_duration)
    }
}

/// The case of labels varies between pages and versions.
fn find<'a>(mut facts: impl Iterator<Item = &'a Fact>, label: &str) -> Option<&'a Fact> {
    facts.find(|fact| fact.label.eq_ignore_ascii_case(label))
}

/// The executable may be written as `<executable>`, as `<binary>` or by its path.
fn normal_command(command: &str, program: Option<&str>) -> String {
    let command = command.replace("<binary>", "<executable>");
    let mut words: Vec<&str> = command.split_whitespace().collect();
    if !command.contains("<executable>")
        && let Some(first) = words.first_mut()
        && program.is_none_or(|program| program == file_name(first))
    {
        *first = "<executable>";
    }
    words.join(" ")
}

fn parse_count(text: &str) -> Option<u32> {
    let count = parse_number(text.trim())?;
    (1.0..1e9).contains(&count).then_some(count as u32)
}

fn is_duration(seconds: &f64) -> bool {
    (1e-6..1e15).contains(seconds)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranks(runs: usize, facts: &[(Option<usize>, &str, &str)]) -> Vec<Option<u32>> {
        let facts = facts.iter();
        let mut raw = RawReport {
            runs: vec![String::new(); runs],
            facts: facts
                .map(|&(run, label, value)| Fact::new(run, label, value))
                .collect(),
            ..RawReport::default()
        };
        describe(&mut raw);
        raw.run_infos.iter().map(|info| info.ranks).collect()
    }

    #[test]
    fn a_count_in_the_launcher_wins_over_the_default_setting() {
        for launcher in ["mpirun -np 16", "srun --ntasks=16 -c 2", "srun -N2 -n16"] {
            let facts = [
                (None, "Number Processes", "1"),
                (None, "MPI Command", launcher),
            ];
            assert_eq!(ranks(1, &facts), [Some(16)], "{launcher}");
        }
    }

    #[test]
    fn each_run_fills_in_the_placeholder_of_the_first() {
        let first = "Number processes: 2 · MPI Command: mpirun -np <number_processes>";
        let facts = [
            (None, "MPI Command", "mpirun -np 2"),
            (Some(0), "Run settings", first),
            (Some(1), "Run settings", "Number processes: 8"),
            (Some(2), "Run settings", "OMP_NUM_THREADS: 4"),
        ];
        assert_eq!(ranks(3, &facts), [Some(2), Some(8), Some(2)]);
    }
}
