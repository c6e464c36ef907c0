//! Snapshots as they are stored: those of past releases, and those that nobody should send.

use std::fs;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::*;
use crate::export;
use crate::store::snapshot::deflate_json;

fn open_json(json: &str) -> Result<Snapshot, ImportError> {
    let deflated = deflate_json(json.into());
    open_snapshot(&format!("v3={}", URL_SAFE_NO_PAD.encode(deflated)))
}

fn open_block(block: &str) -> Result<Snapshot, ImportError> {
    open_json(&format!(r#"{{"sections":[[[{block}]]]}}"#))
}

/// Each link has beside it all that it holds, as JSON. None of it may be lost or changed.
#[test]
fn frozen_snapshots_open_whole() {
    let frozen = |name: &str| fs::read_to_string(path("tests/frozen/v3").join(name)).unwrap();
    for name in ["tree", "charts", "code", "compare", "scaling", "runs"] {
        let snapshot = open_snapshot(&frozen(&format!("{name}.link"))).unwrap();
        let expected: serde_json::Value =
            serde_json::from_str(&frozen(&format!("{name}.json"))).unwrap();
        assert_eq!(
            crate::store::snapshot::to_json(&snapshot),
            expected,
            "{name}"
        );
    }
}

#[test]
fn a_snapshot_opens_from_a_mail_or_a_saved_page_and_says_when_it_is_cut() {
    let link = link_of(
        &Workspace::of([sample("stream")]),
        Scope::View,
        Consent::default(),
    );
    let (snapshot, (_, fragment)) = (open_snapshot(&link), link.split_once('#').unwrap());
    assert!(snapshot.is_ok());
    let (start, end) = link.split_at(100);
    assert_eq!(open_snapshot(&format!("See {start}\n> {end}.")), snapshot);
    let shell = fs::read_to_string(path("index.html")).unwrap();
    let page = crate::store::page::save(&shell, b"", fragment).unwrap();
    assert_eq!(open_snapshot(&page), snapshot);
    for length in 3..fragment.len() {
        assert_eq!(
            open_snapshot(&fragment[..length]),
            Err(ImportError::CutLink),
            "{length}"
        );
    }
}

#[test]
fn what_a_later_release_adds_does_not_keep_the_rest_from_opening() {
    let blocks = r#"{"kind":"hologram","depth":3},{"kind":"paragraph","text":"Hello","style":"new","new":1}"#;
    let text = export::snapshot::markdown(&open_block(blocks).unwrap());
    assert!(text.contains("needs a newer version") && text.contains("Hello"));
}

#[test]
fn a_snapshot_that_is_malformed_is_refused() {
    let stack = |part: &str| format!(r#"{{"kind":"stack","parts":[{part}]}}"#);
    let figure = |width: &str, path: &str| {
        let item = format!(r#"{{"shapes":[{{"area":["{path}","",1]}}]}}"#);
        format!(r#"{{"kind":"figure","width":{width},"height":9,"items":[{item}]}}"#)
    };
    let table = |cells: &str| {
        format!(r#"{{"kind":"table","lines":[{{}}],"columns":[{{"cells":{cells}}}]}}"#)
    };
    for block in [
        stack(r##"{"colour":"#00ff00","length":1000}"##),
        figure("9", "M0 0h1z"),
        table(r#"["1"]"#),
    ] {
        assert!(open_block(&block).is_ok(), "{block}");
    }
    for block in [
        stack(r#"{"colour":"url(picture.png)"}"#),
        stack(r#"{"length":1001}"#),
        figure("1e9", "M0 0h1z"),
        figure("-9", "M0 0h1z"),
        figure("9", "<script>"),
        table("[]"),
        table(r#"["1","2"]"#),
        r#"{"kind":"list","items":3}"#.to_owned(),
        "[".repeat(1000),
        String::new(),
    ] {
        assert_eq!(
            open_block(&block),
            Err(ImportError::DamagedDocument),
            "{block}"
        );
    }
}

#[test]
fn a_snapshot_past_a_limit_is_neither_read_nor_written() {
    let many = vec!["a".to_owned(); 100_000];
    for items in [many, vec!["a".repeat(5 << 20)]] {
        let block = Block::List { items };
        let read = open_block(&serde_json::to_string(&block).unwrap());
        assert!(matches!(read, Err(ImportError::PastLimit(_))));
        let snapshot = Snapshot {
            sections: vec![vec![vec![block]]],
            ..Snapshot::default()
        };
        assert!(matches!(
            link::encode_snapshot(&snapshot),
            Err(ImportError::PastLimit(_))
        ));
    }
}

#[test]
fn the_text_of_a_snapshot_stays_text_in_markdown() {
    let blocks = r#"{"kind":"headline","text":"<img src=x>"},
        {"kind":"listing","title":"Source","lines":[{"text":"a\n<b>"}]}"#;
    let text = export::snapshot::markdown(&open_block(blocks).unwrap());
    assert!(
        text.lines()
            .all(|line| line.starts_with("    ") || !line.contains('<'))
    );
}
