//! MAQAO's roadblocks, advice and figures.

use leptos::either::{Either, EitherOf3};
use leptos::prelude::*;

use super::fold::Fold;
use crate::report::details::{Issue, Prose, ProseBlock};
use crate::ui::app::state;
use crate::ui::widgets::{Entries, Paragraph, Select, Span, WholeTerms};
use crate::view::code::{AdviceItem, MaqaoAdvice};
use crate::view::format;

#[component]
pub fn AdviceSection(diagnosis: MaqaoAdvice) -> impl IntoView {
    let state = state();
    let MaqaoAdvice {
        roadblocks,
        other_issues,
        refusal,
        paths,
        path,
        advice,
        descriptions,
        expert_tables,
        introduction,
        key_figures,
        all_figures,
        formula,
    } = diagnosis;
    let roadblocks = (!roadblocks.is_empty()).then(|| {
        view! {
            <div class="advice">
                <span class="title">"What blocks vectorisation"</span>
                <IssueList issues=roadblocks />
            </div>
        }
    });
    let chosen_path = paths.get(path).map(|(number, _)| *number);
    let path_select = chosen_path.map(|chosen| {
        let set = move |number| state.edit_view(|view| view.code.path = Some(number));
        view! { <Select label="Execution path" options=paths chosen on_choose=set /> }
    });
    let described = descriptions.len() + usize::from(!introduction.is_empty());

    view! {
        {roadblocks}
        <Paragraph class="hint formula-of" text=refusal.as_str() />
        {path_select}
        <AdviceList items=advice />
        <Paragraph class="hint formula-of" text=formula />
        <Entries entries=key_figures />
        <CountedFold title="Other issues in the Summary" count=other_issues.len()>
            <IssueList issues=other_issues.clone() />
        </CountedFold>
        <CountedFold title="CQA's description" count=described>
            <ProseBlocks prose=introduction.clone() />
            <AdviceList items=descriptions.clone() />
        </CountedFold>
        <CountedFold title="Expert tables" count=expert_tables.len()>
            <AdviceList items=expert_tables.clone() />
        </CountedFold>
        <CountedFold title="All CQA figures" count=all_figures.len()>
            <Entries entries=all_figures.clone() />
        </CountedFold>
    }
}

/// A fold of `count` items, or nothing if there are none.
#[component]
fn CountedFold(title: &'static str, count: usize, children: ChildrenFn) -> impl IntoView {
    let summary = view! { <span>{format!("{title} ({count})")}</span> };
    (count > 0).then(|| view! { <Fold key=title summary>{children()}</Fold> })
}

/// Each problem opens to show its remedy.
#[component]
fn IssueList(issues: Vec<Issue>) -> impl IntoView {
    let item = |Issue {
                    problem, remedy, ..
                }| {
        if remedy.is_empty() {
            return Either::Left(view! { <Paragraph text=problem /> });
        }
        let summary = view! { <Span class="problem" text=problem.clone() /> };
        Either::Right(view! { <Fold key=problem summary><p>{remedy.clone()}</p></Fold> })
    };
    issues.into_iter().map(item).collect_view()
}

#[component]
fn AdviceList(items: Vec<AdviceItem>) -> impl IntoView {
    items
        .into_iter()
        .map(|item| view! { <div class="advice"><AdviceCard item /></div> })
        .collect_view()
}

/// Confident advice shows its text. Any other shows only its title until it is opened.
#[component]
fn AdviceCard(item: AdviceItem) -> impl IntoView {
    let (key, prose) = (item.advice.title.clone(), item.advice.text.clone());
    let title = view! {
        <Span class="title" text=key.clone() />
        <Span class="badge" text=item.level() />
        <Span class="bound" text=item.bound() />
    };
    if !item.is_confident() {
        return Either::Left(view! {
            <Fold key summary=view! { <span class="first-line">{title}</span> }>
                <ProseBlocks prose=prose.clone() />
                <AdviceDetails item=item.clone() />
            </Fold>
        });
    }
    let more = item.more().map(|summary| {
        view! {
            <Fold key summary=view! { <span>{summary}</span> }>
                <AdviceDetails item=item.clone() />
            </Fold>
        }
    });
    Either::Right(view! {
        <div class="first-line">{title}</div>
        <ProseBlocks prose />
        {more}
    })
}

#[component]
fn AdviceDetails(item: AdviceItem) -> impl IntoView {
    let advice = item.advice;
    [
        ("Details", advice.details),
        ("Workaround", advice.workaround),
    ]
    .into_iter()
    .filter(|(_, prose)| !prose.is_empty())
    .map(|(name, prose)| view! { <p class="label">{name}</p> <ProseBlocks prose /> })
    .collect_view()
}

#[component]
fn ProseBlocks(prose: Prose) -> impl IntoView {
    let block = |block: ProseBlock| match block {
        ProseBlock::Paragraph(text) => EitherOf3::A(view! { <Paragraph text /> }),
        ProseBlock::Item { depth, text } => EitherOf3::B(view! {
            <p class="item" style=("--depth", depth.to_string())><WholeTerms text /></p>
        }),
        ProseBlock::Table(rows) => {
            let owned = |cells: Vec<&str>| cells.into_iter().map(str::to_owned).collect();
            let rows = rows.into_iter().map(owned).collect();
            EitherOf3::C(view! { <ProseTable rows /> })
        }
    };
    prose.blocks().into_iter().map(block).collect_view()
}

#[component]
fn ProseTable(rows: Vec<Vec<String>>) -> impl IntoView {
    let label = format!("Table of {}", format::count(rows.len(), "row"));
    let rows = rows.into_iter().map(|cells| {
        let cells = cells.into_iter().map(|text| view! { <td>{text}</td> });
        view! { <tr>{cells.collect_view()}</tr> }
    });
    view! {
        <div class="table" role="group" aria-label=label tabindex="0">
            <table>{rows.collect_view()}</table>
        </div>
    }
}
