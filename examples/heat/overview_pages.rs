//! The pages about a whole experiment: the table, the loop index, the index and the Summary.

use crate::html;
use crate::profile::{Profile, Row};

/// A column's label before and after the run's name, and its cell for a row in a run.
type Column = (
    &'static str,
    &'static str,
    fn(&Profile, &Row, usize) -> String,
);

const COLUMNS: [Column; 8] = [
    ("Coverage", " (%)", |profile, row, run| {
        coverage(profile, &row.total[run], run)
    }),
    ("Coverage Excluding Loops", " (%)", |profile, row, run| {
        coverage(profile, &row.own[run], run)
    }),
    ("Max Inclusive Time Over Threads", " (s)", |_, row, run| {
        longest(&row.total[run])
    }),
    ("Max Exclusive Time Over Threads", " (s)", |_, row, run| {
        longest(&row.own[run])
    }),
    ("Inclusive Time w.r.t. Wall Time", " (s)", |_, row, run| {
        format!("{:.2}", mean(&row.total[run]))
    }),
    ("Exclusive Time w.r.t. Wall Time", " (s)", |_, row, run| {
        format!("{:.2}", mean(&row.own[run]))
    }),
    ("Nb Threads", "", |_, row, run| {
        row.total[run]
            .iter()
            .filter(|&&seconds| seconds > 0.0)
            .count()
            .to_string()
    }),
    ("Categories", "", |_, row, _| match row.depth {
        0 => format!("{} (%): 100.00", row.category),
        _ => String::new(),
    }),
];

pub fn all(profile: &Profile) -> [(&'static str, String); 4] {
    let pages = [
        ("fcts_and_loops.html", "Functions and Loops", table(profile)),
        ("loops_index.html", "Loops Index", loop_index(profile)),
        ("index.html", "Global", index(profile)),
        ("summary.html", "Summary", summary(profile)),
    ];
    pages.map(|(file, name, body)| (file, html::page(name, &body)))
}

fn mean(seconds: &[f64]) -> f64 {
    seconds.iter().sum::<f64>() / seconds.len() as f64
}

fn longest(seconds: &[f64]) -> String {
    format!("{:.2}", seconds.iter().copied().fold(0.0, f64::max))
}

fn coverage(profile: &Profile, seconds: &[f64], run: usize) -> String {
    format!("{:.2}", 100.0 * mean(seconds) / profile.seconds(run))
}

fn run_name(profile: &Profile, run: usize) -> String {
    match profile.runs[..] {
        [_] => "run_0".to_owned(),
        _ => format!("{}T", profile.runs[run]),
    }
}

fn table(profile: &Profile) -> String {
    let runs = 0..profile.runs.len();
    let mut labels = vec!["Name".to_owned(), "Module".to_owned()];
    for (label, unit, _) in COLUMNS {
        labels.extend(
            runs.clone()
                .map(|run| format!("{label} {}{unit}", run_name(profile, run))),
        );
    }
    labels.push("Compilation Options".to_owned());

    let mut rows = html::header(labels);
    let mut function = 0;
    for row in &profile.rows {
        function += usize::from(row.depth == 0);
        let path = format!("{function}{}", "_1".repeat(row.depth));
        let mut cells = vec![if row.depth == 0 { row.module } else { "" }.to_owned()];
        for (.., cell) in COLUMNS {
            cells.extend(runs.clone().map(|run| cell(profile, row, run)));
        }
        let is_compiled_here = row.depth == 0 && !row.code.is_empty();
        cells.push(if is_compiled_here {
            options(profile)
        } else {
            String::new()
        });
        let (key, name, cells) = (row.key(), name_cell(row), html::cells("td", cells));
        rows += &format!("<tr id=\"_tr_1_{path}\"><td data-_p=\"{key}\">{name}</td>{cells}</tr>\n");
    }
    format!("<table>{rows}</table>")
}

fn name_cell(row: &Row) -> String {
    let name = match row.depth {
        0 => row.function.to_owned(),
        _ => format!("Loop {} - {} - heat", row.id, row.location()),
    };
    let has_loops = !row.code.is_empty() && row.analysis.is_none();
    if has_loops {
        format!("►{name}+")
    } else {
        format!("○{name}")
    }
}

fn options(profile: &Profile) -> String {
    format!("{} {}", profile.compiler, profile.step.options)
}

fn loop_index(profile: &Profile) -> String {
    let mut rows = html::header([
        "Loop id",
        "Source Location",
        "Source Function",
        "Level",
        &format!("Exclusive Coverage {} (%)", run_name(profile, 0)),
        "Vectorization Ratio (%)",
        "Vector Length Use (%)",
        "Speedup If Fully Vectorized",
        "Stride 1",
        "Stride Unknown",
    ]);
    for row in &profile.rows {
        let Some(analysis) = row.analysis else {
            continue;
        };
        let (ratio, length) = analysis.vector_percentages();
        rows += &html::row([
            row.id.to_string(),
            format!("heat - {}", row.location()),
            row.function.to_owned(),
            if row.depth == 1 {
                "Single"
            } else {
                "Innermost"
            }
            .to_owned(),
            coverage(profile, &row.own[0], 0),
            ratio.to_string(),
            length.to_string(),
            analysis.speedup_if_vectorized.to_string(),
            analysis.strides[0].to_string(),
            analysis.strides[1].to_string(),
        ]);
    }
    format!("<table>{rows}</table>")
}

fn index(profile: &Profile) -> String {
    let runs = 0..profile.runs.len();
    // Only an index of several runs has headers.
    let header = |corner: &str| match runs.len() {
        1 => String::new(),
        _ => html::header(
            [corner.to_owned()]
                .into_iter()
                .chain(runs.clone().map(|run| format!("r{run}"))),
        ),
    };
    let fact = |label: &str, value: &dyn Fn(usize) -> String| {
        html::row(
            [label.to_owned()]
                .into_iter()
                .chain(runs.clone().map(value)),
        )
    };
    let metrics = header("Metric")
        + &fact("Total Time (s)", &|run| {
            format!("{:.2}", profile.seconds(run))
        });
    let mut experiment = header("")
        + &fact("Number of threads observed", &|run| {
            profile.runs[run].to_string()
        });
    for (label, value) in [
        ("Number of processes observed", "1"),
        ("Application", "./heat"),
        ("Timestamp", profile.step.date),
        ("Machine", "node"),
        ("Model Name", "An invented processor"),
        (
            "Run Command",
            &format!("&lt;executable&gt; {}", profile.arguments),
        ),
        ("Comments", "Loopscope's example. Every figure is invented."),
    ] {
        experiment += &fact(label, &|_| value.to_owned());
    }
    format!(
        "<table id=\"_tab_global_metrics\">{metrics}</table><table id=\"_OV_exp_summary\">{experiment}</table>"
    )
}

fn summary(profile: &Profile) -> String {
    let options = profile.step.options;
    let duration = format!(
        "[ 4 / 4 ] The profile is long enough ({:.2} s)",
        profile.seconds(0)
    );
    let level = match options.contains("-O0") {
        true => (
            "[ 0 / 3 ] The optimization level is low (O0)",
            "Build with -O2 or -O3.",
        ),
        false => ("[ 3 / 3 ] The optimization level is right", ""),
    };
    let target = match options.contains("-march") {
        true => ("[ 3 / 3 ] The code is built for the target processor", ""),
        false => (
            "[ 0 / 3 ] The code is not built for the target processor",
            "Add -march.",
        ),
    };
    let mut page = "<h3>Stylizer</h3>".to_owned();
    for (verdict, explanation) in [(&*duration, ""), level, target] {
        page += &format!("<p class=\"short\">{verdict}</p><p class=\"long\">{explanation}</p>\n");
    }
    page + "<h3>Optimizer</h3>" + &optimizer(profile)
}

fn optimizer(profile: &Profile) -> String {
    let mut rows = html::header(["Loop ID", "Analysis", "Penalty Score"]);
    for row in &profile.rows {
        let Some(analysis) = row.analysis else {
            continue;
        };
        let id = row.id;
        rows += &html::tree_row(id, [format!("►Loop {id} - heat")]);
        if !analysis.roadblocks.is_empty() {
            rows += &html::tree_row(format!("{id}_1"), ["►Vectorization Roadblocks"]);
        }
        for (index, roadblock) in analysis.roadblocks.iter().enumerate() {
            rows += &html::tree_row(
                format!("{id}_1_{index}"),
                ["○", &format!("[SA] {roadblock}")],
            );
        }
    }
    format!("<table>{rows}</table>")
}
