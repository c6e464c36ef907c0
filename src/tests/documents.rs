//! Links, saved pages, storage records and JSON.

use super::support::*;
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::import::{ImportError, ReadContext};
use crate::store::{link, record, settings};

pub fn exported(workspace: &Workspace) -> String {
    crate::store::json::write(workspace)
}

pub fn fragment(workspace: &Workspace) -> String {
    link::encode(workspace)
}

#[test]
fn links_of_the_samples_are_short_and_whole() {
    for (file, most) in SAMPLES.into_iter().zip([2000, 4000, 2000, 2500, 2000]) {
        let workspace = Workspace::of([sample(file)]);
        let fragment = format!("#{}", fragment(&workspace));
        println!("{file}: {} characters", fragment.len());
        assert!(fragment.len() <= most, "{file}: {}", fragment.len());
        assert_eq!(
            exported(&open(&format!("https://example.org/a/{fragment}")).unwrap()),
            exported(&workspace)
        );
    }
}

#[test]
fn a_link_cut_anywhere_says_so() {
    let whole = fragment(&Workspace::of([read(&fixture("clipboard.html"))]));
    for length in 3..whole.len() {
        assert_eq!(
            open(&whole[..length]).err(),
            Some(ImportError::CutLink),
            "{length}"
        );
    }
    assert_eq!(
        open(&format!("{}\n{}).", &whole[..70], &whole[70..]))
            .unwrap()
            .document
            .reports()
            .len(),
        1
    );
    assert_eq!(
        open(&whole.replace("v2=", "v4=")).err(),
        Some(ImportError::NewerVersion)
    );
    let changed = format!(
        "{}AAAA{}",
        &whole[..whole.len() - 5],
        &whole[whole.len() - 1..]
    );
    assert_eq!(open(&changed).err(), Some(ImportError::DamagedDocument));
}

#[test]
fn settings_that_do_not_fit_are_ignored() {
    let untouched = Workspace::of([sample("stream")]);
    let of_version_1 = "active=9\ncompare=0 0 7 0\n0.run=3\n0.selection=999\n0.zoom=-1\n0.view=compare\n\
        0.top=0\n0.threshold=NaN\n5.view=loops\nnew=1\n0.tree.cursor=9999\n0.groups.folds=hot 9999";
    let of_version_2 = r#"{"active": 9, "compared": [{"report": 0, "run": 0}, {"report": 7, "run": 0}],
        "pairs": [{"reports": [0, 3], "rows": [[0, 0]]}], "reports": {"5": {"view": {"mode": "loops"}},
        "0": {"view": {"run": 3, "selection": 999, "mode": "compare", "chart": {"top": 0, "zoom": -1}}}}}"#;
    for hostile in [of_version_1, of_version_2, "{"] {
        let mut workspace = untouched.clone();
        settings::apply(hostile, &mut workspace);
        assert_eq!(settings::write(&workspace), settings::write(&untouched));
    }

    let mut workspace = untouched;
    let of_missing_rows = r#"{"reports": {"0": {"view": {"tables": {"tree": {"cursor": {"node": {"row": 9999}},
        "arrangement": {"sort": {"column": "gone", "descending": true},
        "folds": {"base": "closed", "open": [{"row": 9999}]}}}}}}}}"#;
    settings::apply(of_missing_rows, &mut workspace);
    assert_eq!(
        (shown(&workspace).len(), screen(&workspace).line),
        (24, None)
    );
}

#[test]
fn a_setting_of_a_later_release_costs_no_other() {
    let mut workspace = Workspace::of([sample("stream")]);
    let later = r#"{"new": 1, "reports": {"0": {"title": "mine", "view": {"mode": "hologram", "filter": "f",
        "tables": {"hologram": {}, "loops": {"columns": ["time"], "cursor": {"node": {"voxel": 1}}}}}}}}"#;
    settings::apply(later, &mut workspace);
    assert_eq!(workspace.document.reports()[0].title, "mine");
    let view = view(&mut workspace);
    assert_eq!((view.mode, &*view.filter), (Mode::Tree, "f"));
    assert_eq!(view.tables[&Mode::Loops].columns, Some(vec!["time".into()]));
}

#[test]
fn a_record_skips_a_section_of_a_later_release() {
    let (report, context) = (sample("stream"), ReadContext::default());
    let (id, mut parts) = record::encode(&report);
    parts.insert(1, b"\x05later\x03abc".to_vec());
    let restored = record::decode(&parts.concat(), &context).unwrap();
    assert_eq!(record::encode(&restored).0, id);
    assert_eq!((id.len(), tree(&restored)), (16, tree(&report)));
}

#[test]
fn a_link_opens_out_of_a_message() {
    let link = format!(
        "https://example.org/#{}",
        fragment(&Workspace::of([sample("stream")]))
    );
    let (start, end) = link.split_at(100);
    for message in [
        format!("See #12. Have a look: {link} and tell me"),
        format!("\"{link}\""),
        format!("<{link}|the report>"),
        format!("> {start}\r\n> {end}"),
        format!("{start}%20%0A{end}"),
    ] {
        assert_eq!(
            only_report(open(&message).unwrap()).len(),
            sample("stream").len()
        );
    }
    let hosted = "Look (https://example.org/#src=runs/a.md).";
    assert_eq!(link::hosted_in(hosted), Some("src=runs/a.md"));
    assert!(open("Name\tModule\tCoverage (%)\n○f#v2=x\tapp\t100").is_ok());
}

#[test]
fn json_has_the_comparison_on_screen_and_brings_hand_pairs_back() {
    let mut workspace = Workspace::of(["stream", "kripke-aocc", "kripke-armclang"].map(sample));
    let reports = workspace.document.reports();
    workspace.compare([reports[2].run_id(0), reports[1].run_id(0)]);
    let choices = [
        [Some(on_line(13)), Some(on_line(8))],
        [None, Some(on_line(3))],
    ];
    workspace.pair_by_hand(&choices);
    let json = exported(&workspace);
    let comparison = &serde_json::from_str::<serde_json::Value>(&json).unwrap()["comparison"];
    assert_eq!(
        [
            &comparison["before"]["report"],
            &comparison["after"]["report"]
        ],
        [2, 1]
    );

    let back = open(&json).unwrap();
    assert_eq!(back.document.hand_pairs(back.compared().unwrap()), choices);
    assert_eq!(exported(&back), json);
}

#[test]
fn json_whose_rows_were_sorted_never_gives_them_other_figures() {
    let table = "Name\tModule\tCoverage (%)\n○fold\tapp\t70\n○crease\tapp\t30";
    let mut json: serde_json::Value =
        serde_json::from_str(&exported(&open(table).unwrap())).unwrap();
    json["reports"][0]["rows"].as_array_mut().unwrap().reverse();
    let message = open(&json.to_string()).unwrap_err().to_string();
    assert!(
        message.contains(r#""rows" and "columns" disagree"#),
        "{message}"
    );

    json["reports"][0]
        .as_object_mut()
        .unwrap()
        .remove("columns");
    assert_eq!(
        tree(&only_report(open(&json.to_string()).unwrap())),
        ["crease 30 30", "fold 70 70"]
    );
}

#[test]
fn json_without_its_source_columns_opens_from_its_rows() {
    let text = r#"{"format": "loopscope", "version": 1, "reports": [{"title": "t", "runs": [{"name": "r"}], "rows": [
        {"depth": 0, "name": "f", "module": "m", "runs": [{"coverage": 100, "self_coverage": 40}]},
        {"depth": 1, "name": "Loop 1 - a.c:1-2 - m", "nesting": "guessed", "runs": [{"coverage": 60, "self_coverage": null}]}]}]}"#;
    assert_eq!(
        tree(&only_report(open(text).unwrap())),
        ["f 100 40", "  a.c:1-2? 60 60"]
    );
    assert_eq!(
        open(&text.replace("\"version\": 1", "\"version\": 2")).err(),
        Some(ImportError::NewerVersion)
    );
    assert!(matches!(open(&text[..100]), Err(ImportError::Json(_))));
}

#[test]
fn json_is_read_with_its_keys_in_any_order_and_inside_a_fence() {
    let json = exported(&Workspace::of([
        sample("kripke-aocc"),
        read(&fixture("three-runs.md")),
    ]));
    let sorted = serde_json::from_str::<serde_json::Value>(&json)
        .unwrap()
        .to_string();
    assert!(sorted.starts_with(r#"{"comparison""#));
    assert_eq!(exported(&open(&sorted).unwrap()), json);
    assert_eq!(
        exported(&open(&format!("```json\n{sorted}\n```\n")).unwrap()),
        json
    );
}

#[test]
fn json_of_another_shape_is_refused_by_its_fault() {
    let export = |row| {
        format!(r#"{{"format": "loopscope", "reports": [{{"runs": [{{}}], "rows": [{row}]}}]}}"#)
    };
    let cases = [
        (r#"{"reports": [{"rows": [1]}]}"#.to_owned(), r#""format""#),
        (
            r#"{"format": "loopscope", "reports": {}}"#.to_owned(),
            "expected a list",
        ),
        (export(r#"{"name": "f"}"#), "rows[0], missing field `depth`"),
        (
            export(r#"{"depth": 0, "name": 7}"#),
            "rows[0], invalid type: integer `7`",
        ),
        (
            export(r#"{"depth": 0, "name": "f", "runs": [{"time": "7"}]}"#),
            "not a number",
        ),
        (
            export(r#"{"depth": 0, "name": "f"}"#) + "\nand more",
            "line 2",
        ),
    ];
    for (text, cause) in cases {
        let message = open(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
