use crate::import::ReadContext;
use crate::import::maqao::details::summary;
use crate::report::details::{CheckGroup, CheckKind, IssueKind, SummaryPage};

fn read(html: &str) -> SummaryPage {
    summary::read(html, &ReadContext::default()).unwrap()
}

/// A tree table, from each row's path and cells.
fn table(header: &str, rows: &[(&str, &str)]) -> String {
    let mut table = format!(
        "<table><tr><th>{}</th></tr>",
        header.replace('|', "</th><th>")
    );
    for (path, cells) in rows {
        table += &format!(
            r#"<tr id="_tr_1_{path}"><td>{}</td></tr>"#,
            cells.replace('|', "</td><td>")
        );
    }
    table + "</table>"
}

fn issues(summary: &SummaryPage) -> Vec<(IssueKind, Option<u64>, bool)> {
    let issues = summary.loops[0].issues.iter();
    issues
        .map(|issue| (issue.kind, issue.count, issue.is_roadblock))
        .collect()
}

#[test]
fn checks_have_their_run_group_and_figure() {
    let summary = read(
        r#"<div class="_tab_content"><div><h3>Stylizer</h3>
        <p class="short">[ 0 / 4 ] Application profile is too short (2.54 s)</p><p class="long">Rerun.</p>
        <p class="short">[ 2.40 / 3 ] Most of time comes from functions compiled with -g</p></div>
        <div><h3>Strategizer</h3><p class="short">[0 / 2] More than 10% (82.65%) is spend in Libm/SVML (special)</p></div></div>"#,
    );
    let checks = summary.checks.iter();
    let checks = checks.map(|check| {
        (
            check.run,
            check.group,
            check.kind,
            check.figure,
            check.has_failed(),
        )
    });
    assert_eq!(
        checks.collect::<Vec<_>>(),
        [
            (
                0,
                CheckGroup::Measurement,
                CheckKind::Duration,
                Some(2.54),
                true
            ),
            (
                0,
                CheckGroup::Measurement,
                CheckKind::DebugInformation,
                None,
                false
            ),
            (
                1,
                CheckGroup::Strategy,
                CheckKind::MathLibrary,
                Some(82.65),
                true
            ),
        ]
    );
    assert_eq!(summary.checks[0].explanation, "Rerun.");
}

#[test]
fn an_issue_of_several_groups_is_listed_once() {
    let calls =
        "○|[SA] Presence of calls - Inline. There are 3 issues (= calls) costing 1 point each.|3";
    let summary = read(&table(
        "Loop ID|Analysis|Penalty Score",
        &[
            ("1", "►Loop 4 - my-app+|Execution Time: 95 %|"),
            ("1_1", "►Control Flow Issues+||3"),
            ("1_1_1", calls),
            (
                "1_1_2",
                "○|[SA] Less than 10% use FMA - Reorganize. This issue costs 4 points.|4",
            ),
            ("1_2", "►Vectorization Roadblocks+||34"),
            ("1_2_1", calls),
            (
                "1_2_2",
                "○|[SA] Too many paths (27 paths) - Simplify. This issue costs 31 points.|31",
            ),
        ],
    ));
    let listed = &summary.loops[0];
    assert_eq!((listed.loop_id, &*listed.module), (4, "my-app"));
    assert_eq!(
        (&*listed.issues[0].problem, &*listed.issues[0].remedy),
        ("Presence of calls", "Inline.")
    );
    assert_eq!(
        issues(&summary),
        [
            (IssueKind::Calls, Some(3), true),
            (IssueKind::FewFma, None, false),
            (IssueKind::Paths, Some(27), true)
        ]
    );
}

#[test]
fn without_groups_an_issue_is_a_roadblock_by_its_kind() {
    let summary = read(&table(
        "Loop ID|Module|Analysis|Penalty Score|Coverage (%)",
        &[
            (
                "1",
                "►11|app|Partial or unexisting vectorization - Use pragma.|5|7.3",
            ),
            (
                "1_1",
                "○||[SA] Presence of indirect accesses - Restructure. There are 2 issues.|8|",
            ),
            (
                "1_2",
                "○||Warning! There is no dynamic data for this loop.|0|",
            ),
        ],
    ));
    assert_eq!(
        (summary.loops[0].loop_id, &*summary.loops[0].module),
        (11, "app")
    );
    assert_eq!(
        issues(&summary),
        [(IssueKind::IndirectAccess, Some(2), true)]
    );
}
