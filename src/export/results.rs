//! The results of `runs` and `diff` as JSON. Scripts depend on it: see `docs/json.md`.

use serde_json::{Value, json};

use crate::analysis::comparison::{Comparison, Durations, NoiseTest};
use crate::analysis::gate::{Gate, Judgement};
use crate::analysis::scaling::Scaling;
use crate::analysis::study::StudyRow;
use crate::document::settings::options::Options;
use crate::store::json::RepeatsJson;
use crate::view::runs::{RunsSheet, StudyMember, StudyRuns, StudySummary, reason_apart};
use crate::view::sheet::compare::label_of;
use crate::view::verdict::{GateText, TextTable, Verdict};

/// Six significant digits, as more would only show rounding.
fn figure(value: Option<f64>) -> Value {
    let rounded = value.and_then(|value| format!("{value:.5e}").parse::<f64>().ok());
    json!(rounded)
}

pub fn of_runs(sheet: &RunsSheet, scalings: &[(Scaling, Verdict)]) -> Value {
    let summary = StudySummary::of(sheet);
    json!({
        "headline": summary.headline,
        "result": summary.result,
        "points": summary.sentences,
        "not_ranked": summary.apart,
        "assumptions": summary.assumptions,
        "warnings": summary.warnings,
        "studies": Vec::from_iter(sheet.groups().iter().map(of_study)),
        "scaling": Vec::from_iter(scalings.iter().map(|(it, verdict)| of_scaling(it, verdict))),
    })
}

fn of_study(group: &StudyRuns) -> Value {
    let study = group.study();
    let of_row = |(member, row): (StudyMember, &StudyRow)| {
        let factors = study.factors.iter();
        let levels = factors.map(|&it| (it.key().to_owned(), json!(member.level_in_words(it))));
        let step = member.step().map(|step| {
            json!({
                "from": study.rows[step.from].name,
                "speedup": figure(Some(step.durations.speedup())),
                "noise": of_noise(step.durations),
            })
        });
        json!({
            "name": member.name(),
            "role": member.role(),
            "levels": Value::Object(levels.collect()),
            "time": figure(member.seconds()),
            "repeats": row.timing.as_ref().and_then(RepeatsJson::of),
            "speedup": figure(member.speedup()),
            "step": step,
        })
    };
    json!({
        "program": group.open.name,
        "apart": study.apart.map(reason_apart),
        "basis": study.clock.basis.name(),
        "unit": group.unit(),
        "factors": Vec::from_iter(study.factors.iter().map(|factor| factor.key())),
        "order": study.order.key(),
        "ambiguous": study.is_ambiguous,
        "runs": Vec::from_iter(group.members().zip(&study.rows).map(of_row)),
    })
}

fn of_scaling(scaling: &Scaling, verdict: &Verdict) -> Value {
    let splits = scaling.splits();
    let steps = scaling.steps.iter().enumerate().map(|(index, step)| {
        let parts = splits.as_ref().map(|splits| {
            json!({
                "load_balance": figure(Some(splits[index].load_balance())),
                "outside_runtime": figure(Some(splits[index].outside_runtime())),
                "computation_scaling": figure(Some(scaling.computation_scaling(splits, index))),
                "profiled_share": figure(Some(splits[index].profiled_share())),
            })
        });
        json!({
            "name": step.name,
            "ranks": step.counts.ranks,
            "threads": step.counts.threads,
            "time": figure(scaling.whole.seconds[index]),
            "speedup": figure(scaling.whole.speedups[index]),
            "efficiency": figure(scaling.whole.efficiencies[index]),
            "estimates": parts,
        })
    });
    let mut value = of_verdict(verdict);
    value["steps"] = steps.collect();
    value
}

fn of_verdict(verdict: &Verdict) -> Value {
    let of_table =
        |it: &TextTable| json!({ "title": it.title, "header": it.header, "lines": it.lines });
    json!({
        "title": verdict.title,
        "headline": verdict.headline,
        "result": verdict.summary,
        "points": verdict.points,
        "warnings": verdict.warnings,
        "tables": Vec::from_iter(verdict.tables.iter().map(of_table)),
    })
}

fn of_noise(durations: Durations) -> Value {
    let (method, p) = match durations.test {
        NoiseTest::Assumed => ("assumed", None),
        NoiseTest::Ranges => ("ranges", None),
        NoiseTest::MannWhitney { p } => ("mann_whitney", Some(p)),
    };
    json!({ "within": durations.is_noise(), "method": method, "p": figure(p) })
}

pub fn of_comparison(comparison: &Comparison, verdict: &Verdict) -> Value {
    let of_node = |node: usize| {
        let change = comparison.changes[node];
        json!({
            "name": label_of(comparison, node),
            "pairing": comparison.pair(node).map(|pair| pair.confidence.name()),
            "before": figure(change.values[0]),
            "after": figure(change.values[1]),
            "difference": figure(change.difference),
            "within_noise": change.is_noise,
        })
    };
    let changes = comparison.outline.children(None).map(|node| {
        let mut value = of_node(node);
        value["loops"] = comparison
            .outline
            .children(Some(node))
            .map(of_node)
            .collect();
        value
    });
    let durations = comparison.durations;
    let mut value = of_verdict(verdict);
    for (side, key) in ["before", "after"].into_iter().enumerate() {
        value[key] = json!(durations.map(|it| it.ranges[side]).map(|range| {
            json!({ "time": figure(Some(range.median)), "min": range.min, "max": range.max, "repeats": range.count })
        }));
    }
    let comparable = durations.filter(|_| verdict.is_comparable());
    value["basis"] = json!(durations.map(|it| it.basis.name()));
    value["speedup"] = figure(comparable.map(Durations::speedup));
    value["noise"] = json!(comparable.map(of_noise));
    value["metric"] = json!(comparison.metric.info().key);
    value["changes"] = changes.collect();
    value
}

pub fn of_gate(gate: Gate, text: &GateText, deciding: Option<&Judgement>) -> Value {
    let result = match deciding {
        Some(Judgement::Passed(_)) => "passed",
        Some(Judgement::TooSlow(_)) => "failed",
        Some(Judgement::NotJudged(_)) | None => "not_judged",
    };
    json!({ "result": result, "limit": gate.limit, "headline": text.headline, "runs": text.lines })
}
