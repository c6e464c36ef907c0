//! MAQAO's roadblocks, advice and figures.

use super::Screen;
use super::fold::fold;
use crate::report::details::{Block, Issue, Prose};
use crate::ui::prelude::*;
use crate::ui::widgets::{choice, entries, paragraph, span, with_whole_terms};
use crate::view::code::{AdviceItem, Diagnosis};
use crate::view::format;

pub fn section(screen: Screen) -> Option<View> {
    let chosen = screen.app.state.inputs.with_view(|view| view.code.path);
    let diagnosis = Diagnosis::new(&screen.shown.code.get()?, chosen)?;
    let roadblocks = (!diagnosis.roadblocks.is_empty()).then(|| {
        let title = span("title", "Roadblocks to vectorising");
        div("advice")
            .child(title)
            .child(issues(screen, &diagnosis.roadblocks))
            .into_view()
    });
    let section = views![
        element("h3").child("Why it is slow, according to MAQAO"),
        roadblocks,
        paragraph("hint formula-of", diagnosis.refusal.as_str()),
        path_choice(screen, &diagnosis),
        each(&diagnosis.advice, |advice| item(screen, advice)),
        paragraph("hint formula-of", &diagnosis.formula),
        entries(diagnosis.key_figures.clone()),
        the_rest(screen, &diagnosis)
    ];
    Some(section.into_view())
}

fn path_choice(screen: Screen, diagnosis: &Diagnosis) -> Option<View> {
    let (numbers, titles): (Vec<u32>, Vec<String>) = diagnosis.paths.iter().cloned().unzip();
    let state = screen.app.state;
    (!numbers.is_empty()).then(|| {
        choice(
            "Path through the body",
            titles,
            diagnosis.path,
            move |position| {
                state.edit_view(|view| view.code.path = Some(numbers[position]));
            },
        )
    })
}

/// All that is folded away.
fn the_rest(screen: Screen, diagnosis: &Diagnosis) -> Vec<View> {
    let items = |items: &[AdviceItem]| each(items, |advice| item(screen, advice)).into_view();
    let mut folds = Vec::new();
    let mut add = |title: &str, count: usize, content: &dyn Fn() -> View| {
        if count > 0 {
            let summary = span("", format!("{title} ({count})"));
            folds.push(fold(screen, title.to_owned(), summary, content));
        }
    };
    let Diagnosis {
        other_issues,
        descriptions,
        expert_tables,
        all_figures,
        introduction,
        ..
    } = diagnosis;
    add("Other issues in the Summary", other_issues.len(), &|| {
        issues(screen, other_issues)
    });
    let described = descriptions.len() + usize::from(!introduction.is_empty());
    add("What CQA only describes", described, &|| {
        vec![prose(introduction), items(descriptions)].into_view()
    });
    add("Expert tables", expert_tables.len(), &|| {
        items(expert_tables)
    });
    add("All CQA figures", all_figures.len(), &|| {
        entries(all_figures.clone())
    });
    folds
}

/// Each problem opens on its remedy.
fn issues(screen: Screen, issues: &[Issue]) -> View {
    let issue = |issue: &Issue| match &*issue.remedy {
        "" => paragraph("", &issue.problem),
        remedy => {
            let problem = span("problem", &issue.problem);
            fold(screen, issue.problem.clone(), problem, &|| {
                paragraph("", remedy)
            })
        }
    };
    each(issues, issue).into_view()
}

/// A confident item shows its text, and any other only its title.
fn item(screen: Screen, item: &AdviceItem) -> View {
    let advice = &item.advice;
    let title = vec![
        span("title", &advice.title),
        span("badge", item.level()),
        span("bound", item.bound()),
    ];
    let more = || {
        let parts = [
            ("Details", &advice.details),
            ("Workaround", &advice.workaround),
        ];
        let given = parts.into_iter().filter(|(_, text)| !text.is_empty());
        each(given, |(name, text)| {
            vec![paragraph("label", name), prose(text)].into_view()
        })
        .into_view()
    };
    let key = advice.title.clone();
    let content = if item.is_confident() {
        let title = div("first-line").child(title).into_view();
        let more = item
            .more()
            .map(|summary| fold(screen, key, span("", summary), &more));
        vec![title, prose(&advice.text), more.into_view()].into_view()
    } else {
        let title = element("span").class("first-line").child(title).into_view();
        fold(screen, key, title, &|| {
            vec![prose(&advice.text), more()].into_view()
        })
    };
    div("advice").child(content).into_view()
}

fn prose(prose: &Prose) -> View {
    let block = |block: Block| match block {
        Block::Paragraph(text) => paragraph("", text),
        Block::Item { depth, text } => {
            let (indent, text) = (depth.to_string(), with_whole_terms(text.to_owned()));
            element("p")
                .class("item")
                .style("--depth", indent)
                .child(text)
                .into_view()
        }
        Block::Table(rows) => table(rows),
    };
    each(prose.blocks(), block).into_view()
}

fn table(rows: Vec<Vec<&str>>) -> View {
    let cell = |text: &str| element("td").child(text.to_owned()).into_view();
    let label = format!("Table of {}", format::count(rows.len(), "row"));
    let rows = each(rows, |cells| {
        element("tr").child(each(cells, cell)).into_view()
    });
    div("table")
        .attr("role", "group")
        .attr("aria-label", label)
        .attr("tabindex", "0")
        .child(element("table").child(rows))
        .into_view()
}
