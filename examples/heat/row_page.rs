//! The page of a function or a loop.

use crate::advice::{Advice, Analysis};
use crate::html;
use crate::listing;
use crate::profile::{Profile, Row};

const LEVELS: [&str; 3] = ["gain", "potential", "hint"];

pub fn page(profile: &Profile, row: &Row) -> String {
    let panels = [
        ("src", source(profile, row)),
        ("asm", assembly(row)),
        ("cqa", row.analysis.map(cqa).unwrap_or_default()),
        ("cqa_adv", row.analysis.map(figures).unwrap_or_default()),
        ("callchains", call_chains(row)),
        ("ldbal", thread_charts(row)),
    ];
    let mut body = String::new();
    for (id, content) in panels.iter().filter(|(_, content)| !content.is_empty()) {
        body += &format!("<div class=\"panelcontent\" id=\"OV_panel_{id}\">{content}</div>\n");
    }
    html::page("Details", &body)
}

fn code_row(file: &str, line: impl std::fmt::Display, text: &str) -> String {
    let text = html::escape(text);
    format!("<tr data-src=\"{file}_{line}\"><td><pre>{text}</pre></td></tr>\n")
}

fn source(profile: &Profile, row: &Row) -> String {
    let mut rows = String::new();
    for (file, mut first, mut last) in listing::extents(&row.code) {
        let source = profile.sources.iter().find(|(name, _)| *name == file);
        let lines: Vec<&str> = source.expect("it was found there").1.lines().collect();
        // A function shows whole, from the blank line above its comment to its closing brace.
        if row.depth == 0 {
            while first > 2
                && !(lines[first - 2].is_empty() && lines[first - 1].starts_with(|c| c != ' '))
            {
                first -= 1;
            }
            while lines[last - 1] != "}" {
                last += 1;
            }
        }
        rows += &code_row(file, "nil", &format!("{file}: {first} - {last}"));
        for number in first..=last {
            rows += &code_row(file, number, &format!("{number}: {}", lines[number - 1]));
        }
    }
    format!("<table>{rows}</table>")
}

fn assembly(row: &Row) -> String {
    let mut rows = String::new();
    for instruction in &row.code {
        let inner_loop = instruction.loops[row.depth..].last();
        let inner_loop = inner_loop.map(|id| format!("({id}) ")).unwrap_or_default();
        let text = format!(
            "{inner_loop}{:#x} {}",
            instruction.address, instruction.text
        );
        rows += &code_row(instruction.place.0, instruction.place.1, &text);
    }
    format!("<table>{rows}</table>")
}

fn cqa(analysis: &Analysis) -> String {
    let (mut labels, mut tabs) = (String::new(), String::new());
    for (level, name) in LEVELS.iter().enumerate() {
        let advice = analysis
            .advice
            .iter()
            .filter(|advice| advice.level == level);
        let items: String = advice.map(|advice| item(advice, analysis.cycles)).collect();
        labels += &format!("<li class=\"_tab_header_li\" data-tab=\"{name}\">{name}</li>");
        tabs += &format!("<div id=\"{name}\">{items}</div>");
    }
    let paths = match analysis.paths {
        1 => String::new(),
        paths => format!("<br>This loop has {paths} execution paths."),
    };
    format!(
        "<div id=\"loop_cqa\"><div id=\"loop_cqa_path_1\">This advice is invented: MAQAO did not write it.{paths}\
         <div class=\"_tab_box\"><ul>{labels}</ul>{tabs}</div></div></div>"
    )
}

fn item(advice: &Advice, cycles: f64) -> String {
    let mut content = advice.text.to_owned();
    if advice.speedup > 1.0 {
        let (after, speedup) = (cycles / advice.speedup, advice.speedup);
        content += &format!(
            "\nMending this would lower the cost of an iteration from {cycles:.2} to {after:.2} cycles ({speedup:.2}x speedup)."
        );
    }
    for (title, text) in [
        ("Details", advice.details),
        ("Workaround", advice.workaround),
    ] {
        if !text.is_empty() {
            content += &boxed(title, text);
        }
    }
    boxed(advice.title, &content)
}

fn boxed(title: &str, content: &str) -> String {
    format!(
        "<div class=\"_fixed_box\"><h3>{title}</h3><div class=\"_content\">{content}</div></div>"
    )
}

fn figures(analysis: &Analysis) -> String {
    let (ratio, length) = analysis.vector_percentages();
    let figures = [
        ("CQA cycles", analysis.cycles),
        (
            "CQA speedup if fully vectorized",
            analysis.speedup_if_vectorized,
        ),
        ("Vectorization ratio all", ratio),
        ("Vector-efficiency ratio all", length),
        ("Stride 1", analysis.strides[0].into()),
        ("Stride unknown", analysis.strides[1].into()),
    ];
    let mut rows = html::row(["Bottlenecks", analysis.bottleneck]);
    for (label, value) in figures {
        rows += &html::row([label, &format!("{value:.2}")]);
    }
    format!(
        "<div id=\"loop_static\"><div id=\"loop_static_path_1\"><table>{rows}</table></div></div>"
    )
}

fn call_chains(row: &Row) -> String {
    let mut rows = String::new();
    for (chain, (share, frames)) in row.callers.iter().enumerate() {
        for (index, (name, place)) in frames.iter().enumerate() {
            let (path, share) = match index {
                0 => (chain.to_string(), format!("{share:.2}")),
                _ => (format!("{chain}_{index}"), String::new()),
            };
            let (location, module) = match place {
                Some((file, line)) => (format!("{file}:{line}"), "heat"),
                None => (String::new(), "libgomp.so.1"),
            };
            rows += &html::tree_row(path, [&*share, name, &location, module]);
        }
    }
    format!("<div class=\"_div_table\"><table>{rows}</table></div>")
}

/// A function's time includes its loops, and a loop's does not.
fn thread_charts(row: &Row) -> String {
    let times = if row.depth == 0 { &row.total } else { &row.own };
    let mut script = String::new();
    for (run, threads) in (1..).zip(times) {
        let sampled = (100..).zip(threads).filter(|(_, seconds)| **seconds > 0.0);
        let (labels, values): (Vec<String>, Vec<String>) = sampled
            .map(|(id, seconds)| {
                (
                    format!("'node_100_{id}'"),
                    format!("{{value:{seconds:.2}}}"),
                )
            })
            .unzip();
        script += &format!(
            "if (selector_type.value == \"regular\" && selector_run.value == \"{run}\") {{\n\
             var ordinals = [{}];\nvar data = [{}];\naxis.text(\"Time (s)\");\n}}\n",
            labels.join(","),
            values.join(",")
        );
    }
    format!("<script>{script}</script>")
}
