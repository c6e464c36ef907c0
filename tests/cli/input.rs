//! Paths as a cluster has them: links, pipes, odd names and limits.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use crate::support::*;

/// A small experiment in `folder`.
fn experiment(folder: &Path) {
    let pages = folder.join("RESULTS/app_one_html");
    fs::create_dir_all(&pages).unwrap();
    let page = "fcts_and_loops.html";
    fs::copy(Path::new("tests/fixtures").join(page), pages.join(page)).unwrap();
}

#[test]
fn links_are_followed_once_and_those_that_are_skipped_are_named() {
    let folder = scratch("links");
    experiment(&folder.join("elsewhere"));
    experiment(&folder.join("all/monday"));
    let links = [
        ("all/linked", "../elsewhere"),
        ("all/latest", "monday"),
        ("all/up", ".."),
        ("all/broken", "nowhere"),
        ("elsewhere/back", "../all"),
    ];
    for (link, target) in links {
        symlink(target, folder.join(link)).unwrap();
    }
    let ran = shell(&folder, "loopscope json all");
    assert_eq!(titles(&ran), ["linked", "monday"]);
    for skipped in ["all/latest", "all/up", "all/broken", "all/linked/back"] {
        assert!(ran.err.contains(skipped), "{skipped} is not in {}", ran.err);
    }
}

#[test]
fn a_broken_link_stops_the_gate_only_if_it_could_hide_a_report() {
    let folder = scratch("links-in-gate");
    experiment(&folder.join("all/run"));
    let gate = || shell(&folder, "loopscope diff all all --fail-above 5").status;
    symlink("nowhere", folder.join("all/run/binary")).unwrap();
    assert_eq!(gate(), 0);
    symlink("nowhere", folder.join("all/latest")).unwrap();
    assert_eq!(gate(), 1);
}

#[test]
fn a_folder_of_packs_opens_and_a_pack_beside_experiments_is_named() {
    let folder = scratch("packs-in-folder");
    let script =
        r#"loopscope pack "$1" -o a.loopscope; cp a.loopscope b.loopscope; loopscope json ."#;
    assert_eq!(titles(&shell(&folder, script)).len(), 2);
    experiment(&folder.join("run"));
    let ran = shell(&folder, "loopscope json .");
    assert_eq!(titles(&ran), ["run"]);
    assert!(ran.err.contains("a.loopscope") && ran.err.contains("b.loopscope"));
}

#[test]
fn an_unreadable_folder_is_named_and_the_others_open() {
    let folder = scratch("unreadable");
    experiment(&folder.join("open"));
    let closed = folder.join("closed");
    fs::create_dir(&closed).unwrap();
    fs::set_permissions(&closed, fs::Permissions::from_mode(0o000)).unwrap();
    // Permissions do not stop root.
    let is_denied = fs::read_dir(&closed).is_err();
    let ran = shell(&folder, "loopscope json .");
    fs::set_permissions(&closed, fs::Permissions::from_mode(0o700)).unwrap();
    assert_eq!(titles(&ran), ["open"]);
    assert_eq!(ran.err.contains("unreadable/closed: "), is_denied);
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_stay_apart() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let folder = scratch("latin-1");
    for name in [b"run-\xe8", b"run-\xe9"] {
        experiment(&folder.join(OsStr::from_bytes(name)));
    }
    assert_eq!(
        titles(&shell(&folder, "loopscope json .")),
        ["run-%E8", "run-%E9"]
    );
}

#[test]
fn pipes_are_read() {
    let folder = scratch("pipes");
    let expected = run(&["tree", AOCC, "--format", "csv"]).out;
    for script in [
        r#"loopscope tree <(cat "$1")"#,
        r#"cat "$1" | loopscope tree /dev/stdin"#,
        r#"mkfifo pipe; gzip -c "$1" > pipe & loopscope tree pipe"#,
    ] {
        assert_eq!(
            shell(&folder, &format!("{script} --format csv")).out,
            expected,
            "{script}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn many_cores_and_little_address_space_mean_fewer_threads() {
    let script = r#"ulimit -v 400000; RAYON_NUM_THREADS=192 loopscope json "$1""#;
    assert_eq!(titles(&shell(&scratch("threads"), script)), ["kripke-aocc"]);
}

#[test]
fn the_limit_on_reports_is_for_all_paths_together() {
    let folder = scratch("many-reports");
    fs::create_dir(folder.join("half")).unwrap();
    for index in 0..501 {
        let table = format!("Name\tCoverage (%)\n○f{index}\t100");
        fs::write(folder.join(format!("half/{index}.tsv")), table).unwrap();
    }
    for command in [
        "json half half",
        "link half/* half/*",
        "pack half half/* -o p",
    ] {
        let ran = shell(&folder, &format!("loopscope {command}"));
        assert_eq!((ran.status, &*ran.out), (1, ""), "{command}");
        assert!(ran.err.contains("limit of 1,000 reports"), "{}", ran.err);
    }
    assert!(!folder.join("p").exists());
}
