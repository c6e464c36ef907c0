//! Which pages of a folder are read, and what of them is shared.

use super::pages::{boxed, chart, cqa, listing, page, regular};
use super::{all_details, open};
use crate::import::{self, File, Folder, Input};
use crate::report::RowId;
use crate::report::details::Gap;
use crate::store::private::{Code, clear_details};

/// A folder whose table has these functions, as key, module and coverage.
fn folder(functions: &[(&str, &str, f64)], pages: &[(&str, String)]) -> Input {
    let mut table = "<table><tr><th>Name</th><th>Module</th><th>Coverage (%)</th></tr>".to_owned();
    for (index, (key, module, coverage)) in functions.iter().enumerate() {
        table += &format!(
            r#"<tr id="_tr_1_{index}"><td data-_p="{key}">○f{index}</td><td>{module}</td><td>{coverage}</td></tr>"#
        );
    }
    let mut files = vec![File::of_text("x/fcts_and_loops.html", table + "</table>")];
    files.extend(
        pages
            .iter()
            .map(|(path, text)| File::of_text(&format!("x/{path}"), text.clone())),
    );
    Input::Folder(Folder::new("x", files))
}

#[test]
fn a_key_leads_nowhere_but_to_a_listed_page() {
    let good = page(&[("asm", &listing(&[("0", "0x1 NOP")]))]);
    let (report, pages) = open(folder(
        &[
            ("app_1", "app", 50.0),
            ("../env", "app", 30.0),
            ("", "app", 10.0),
            ("app_4", "app", 10.0),
        ],
        &[
            ("functions/app_1.html", good.clone()),
            ("env.html", good),
            ("functions/app_4.html", " ".repeat(33 << 20)),
        ],
    ));
    let details = all_details(&report, &pages);
    let gaps: Vec<_> = details
        .iter()
        .map(|(row, read)| (row.index(), read.gaps.clone()))
        .collect();
    assert_eq!(
        gaps,
        [
            (0, vec![]),
            (1, vec![Gap::PageMissing]),
            (3, vec![Gap::PageTooLarge])
        ]
    );
}

#[test]
fn the_hot_rows_make_up_95_percent() {
    let functions = [
        ("a", "app", 30.0),
        ("b", "app", 60.0),
        ("", "app", 4.0),
        ("d", "app", 3.5),
        ("e", "app", 2.5),
    ];
    let (report, _) = open(folder(&functions, &[]));
    assert_eq!(import::hot_rows(&report), [1, 0, 3].map(RowId::new));
}

#[test]
fn kernel_functions_that_share_a_chart_show_none() {
    let charted = || page(&[("ldbal", &chart(&regular(1), "'h_1_1'", &["2"], "Time (s)"))]);
    let gaps = |keys: [&str; 2]| {
        let paths = keys.map(|key| format!("functions/{key}.html"));
        let functions = keys.map(|key| (key, "kernel", 50.0));
        let (report, pages) = open(folder(
            &functions,
            &[(&paths[0], charted()), (&paths[1], charted())],
        ));
        let details = all_details(&report, &pages);
        let second = details.of(RowId::new(1)).unwrap();
        (second.threads.len(), second.gaps.clone())
    };
    assert_eq!(
        gaps(["kernel_clear_page", "kernel_copy"]),
        (0, vec![Gap::ThreadsOfAnotherRow])
    );
    assert_eq!(gaps(["kernel_1", "kernel_2"]), (1, vec![]));
}

#[test]
fn shared_details_have_no_folder_or_host_and_code_only_on_request() {
    let advice = cqa(
        "Defined in /home/ann/a.c:7.",
        "expert",
        &boxed("ASM code", "VSECRET"),
    );
    let html = page(&[
        (
            "src",
            &listing(&[("nil", "/home/ann/a.c: 7 - 7"), ("7", "7: SECRET")]),
        ),
        ("asm", &listing(&[("7", "0x1 VSECRET")])),
        ("cqa", &advice),
        (
            "ldbal",
            &chart(&regular(1), "'ann-pc_1_1'", &["2"], "Time (s)"),
        ),
    ]);
    let (report, pages) = open(folder(
        &[("a", "app", 100.0)],
        &[("functions/a.html", html)],
    ));
    let details = all_details(&report, &pages);
    let shared = |code| format!("{:?}", clear_details(&details, code));
    assert!(!shared(Code::Included).contains("ann") && !shared(Code::LeftOut).contains("ann"));
    assert_eq!(shared(Code::Included).matches("SECRET").count(), 3);
    assert_eq!(shared(Code::LeftOut).matches("SECRET").count(), 0);
}
