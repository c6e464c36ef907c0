//! The CQA panel, with its advice, and CQA Advanced, with its figures. Both go path by path.

use super::tree::Element;
use super::{advice, number, prose};
use crate::report::details::{Advice, Cqa, CqaFigure, CqaFigures, CqaPath, Level, Prose};

pub fn read(panel: Option<Element>, advanced: Option<Element>) -> Cqa {
    let Some(report) = panel.and_then(|panel| panel.by_id("loop_cqa")) else {
        return Cqa::default();
    };
    let tables = advanced.and_then(|panel| panel.by_id("loop_static"));
    // Both panels list the same paths in the same order.
    let mut tables = tables
        .into_iter()
        .flat_map(|tables| numbered(tables, "loop_static_path_"));
    let mut paths = Vec::new();
    for (number, path) in numbered(report, "loop_cqa_path_") {
        let table = tables.next().filter(|&(own, _)| own == number);
        paths.push(CqaPath {
            number,
            introduction: introduction(path),
            advice: advice_of(path),
            figures: table.map(|(_, table)| figures(table)).unwrap_or_default(),
        });
    }
    Cqa {
        path_count: path_count(&paths),
        refusal: if paths.is_empty() {
            introduction(report)
        } else {
            Prose::default()
        },
        paths,
    }
}

/// The children whose id is the prefix and a number.
fn numbered<'a>(
    parent: Element<'a>,
    prefix: &'static str,
) -> impl Iterator<Item = (u32, Element<'a>)> {
    parent.children().filter_map(move |child| {
        let number = child.id().strip_prefix(prefix)?.parse().ok()?;
        Some((number, child))
    })
}

/// The prose around the tabs. Its table only repeats the row's name and module.
fn introduction(path: Element) -> Prose {
    prose::read(path, |part| {
        part.has_class("_tab_box") || part.tag() == "table"
    })
}

/// `This loop has 66 execution paths.` Without that sentence, all paths are listed.
fn path_count(paths: &[CqaPath]) -> Option<u64> {
    let introduction = paths.last()?.introduction.as_str();
    let stated = introduction.lines().find_map(|line| {
        let (start, _) = line.split_once(" execution paths.")?;
        start.rsplit(' ').next()?.parse().ok()
    });
    let listed = paths.iter().filter(|path| path.number > 0).count() as u64;
    let are_all_listed = listed > 0 && !introduction.contains("Ignoring paths");
    stated.or(are_all_listed.then_some(listed))
}

/// Each level has a tab: `<li data-tab="tab3-1">gain</li>` is the label of `<div id="tab3-1">`.
fn advice_of(path: Element) -> Vec<Advice> {
    let levels = [
        ("gain", Level::Gain),
        ("potential", Level::Potential),
        ("hint", Level::Hint),
        ("expert", Level::Expert),
    ];
    let mut advice = Vec::new();
    for (name, level) in levels {
        let is_label = |tab: &Element| tab.has_class("_tab_header_li") && tab.text().trim() == name;
        let label = path.descendants().find(is_label);
        let tab = label.and_then(|label| path.by_id(label.attribute("data-tab")));
        let items = tab.into_iter().flat_map(Element::children);
        advice.extend(items.filter_map(|item| advice::read(item, level)));
    }
    advice
}

fn figures(table: Element) -> CqaFigures {
    let mut figures = CqaFigures::default();
    for row in table.rows() {
        let cells = row.children().filter(|cell| cell.tag() == "td");
        let cells: Vec<String> = cells.map(|cell| prose::one_line(cell.text())).collect();
        let Ok([label, value]) = <[String; 2]>::try_from(cells) else {
            continue;
        };
        let value = value.trim_end_matches(',');
        if matches!(value, "" | "NA") {
            continue;
        }
        if let Some(figure) = typed_figure(&mut figures, &label) {
            *figure = number(value);
        } else if label == "Bottlenecks" {
            figures.bottlenecks = value.split(", ").map(str::to_owned).collect();
        }
        let value = value.to_owned();
        figures.all.push(CqaFigure { label, value });
    }
    figures
}

fn typed_figure<'a>(figures: &'a mut CqaFigures, label: &str) -> Option<&'a mut Option<f64>> {
    Some(match label {
        "CQA cycles" => &mut figures.cycles,
        "CQA speedup if fully vectorized" => &mut figures.speedup_if_fully_vectorized,
        "CQA speedup if FP arith vectorized" => &mut figures.speedup_if_fp_vectorized,
        "CQA speedup if no scalar integer" => &mut figures.speedup_if_no_scalar_integer,
        "CQA speedup if no inter-iteration dependency" => &mut figures.speedup_if_no_dependency,
        "CQA speedup if next bottleneck killed" => &mut figures.speedup_if_no_bottleneck,
        "Vectorization ratio all" => &mut figures.vectorization_ratio,
        "Vector-efficiency ratio all" => &mut figures.vector_length_use,
        "Stride 0" => &mut figures.strides.zero,
        "Stride 1" => &mut figures.strides.one,
        "Stride n" => &mut figures.strides.other,
        "Stride unknown" => &mut figures.strides.unknown,
        "Stride indirect" => &mut figures.strides.indirect,
        _ => return None,
    })
}
