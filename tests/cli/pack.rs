//! `loopscope pack`

use std::fs;

use crate::support::*;

#[test]
fn a_pack_holds_the_details_and_the_source_unless_told_not_to() {
    let heat = heat("pack");
    let (folder, pack) = (
        step(&heat, "02-O2"),
        heat.join("run.loopscope").display().to_string(),
    );
    let rows = |arguments: &[&str]| json(&run(arguments))["reports"][0]["rows"].clone();
    let whole = rows(&["json", "--details", &folder]);
    assert!(whole.to_string().contains("#pragma omp"));

    assert_eq!(run(&["pack", &folder, "-o", &pack]).status, 0);
    assert_eq!(rows(&["json", "--details", &pack]), whole);
    assert_eq!(rows(&["json", &pack]), rows(&["json", &folder]));
    assert_eq!(words(&[&pack]), words(&[&folder]));

    run(&["pack", &folder, "-o", &pack, "--no-source"]);
    let without = rows(&["json", "--details", &pack]).to_string();
    assert!(without.contains("Vectorization") && !without.contains("#pragma omp"));
}

#[test]
fn a_file_that_is_not_a_pack_is_never_replaced() {
    let folder = scratch("pack-other-file");
    let archive = fs::read("tests/fixtures/experiment.tar.gz").unwrap();
    for (name, content) in [("run.tar.gz", &archive[..]), ("solver.c", b"int main;")] {
        let file = folder.join(name);
        fs::write(&file, content).unwrap();
        let input = folder.join("run.tar.gz");
        let ran = run(&[
            "pack",
            input.to_str().unwrap(),
            "-o",
            file.to_str().unwrap(),
        ]);
        assert!(ran.status == 1 && ran.err.contains("is not a Loopscope pack"));
        assert_eq!(fs::read(&file).unwrap(), content);
    }
}

#[test]
fn an_earlier_pack_survives_a_bad_path() {
    let pack = scratch("pack-bad-path").join("run.loopscope");
    let pack = pack.to_str().unwrap();
    assert_eq!(run(&["pack", AOCC, "-o", pack]).status, 0);
    assert_eq!(run(&["pack", ARMCLANG, "missing.md", "-o", pack]).status, 1);
    assert_eq!(titles(&run(&["json", pack])), ["kripke-aocc"]);
    assert_eq!(run(&["pack", ARMCLANG, "-o", pack]).status, 0);
    assert_eq!(titles(&run(&["json", pack])), ["kripke-armclang"]);
}

#[test]
fn lost_pages_are_counted_and_do_not_replace_a_whole_pack() {
    let heat = heat("pack-lost-pages");
    let folder = step(&heat, "02-O2");
    let [whole, partial] = ["whole", "partial"].map(|name| heat.join(name).display().to_string());
    let pack = |output| run(&["pack", &folder, "-o", output]);
    assert!(!pack(&whole).err.contains("of details"));
    let earlier = fs::read(&whole).unwrap();

    let loops = format!("{folder}/RESULTS/heat_one_html/loops");
    let pages: Vec<_> = fs::read_dir(loops)
        .unwrap()
        .map(|page| page.unwrap().path())
        .collect();
    fs::remove_file(&pages[0]).unwrap();
    fs::remove_file(&pages[1]).unwrap();
    fs::write(&pages[2], "<html><body><div>").unwrap();
    // The second time, the pack that is there is the same.
    for ran in [pack(&partial), pack(&partial)] {
        assert_eq!(ran.status, 0);
        assert!(
            ran.err.contains("2 missing and 1 damaged or unreadable of"),
            "{}",
            ran.err
        );
    }
    assert_eq!(pack(&whole).status, 1);
    assert_eq!(fs::read(&whole).unwrap(), earlier);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_earlier_pack_and_no_other_file() {
    let folder = scratch("pack-failed-write");
    let script =
        r#"loopscope pack "$1" -o p && (trap '' XFSZ; ulimit -f 1; loopscope pack "$1" "$1" -o p)"#;
    let ran = shell(&folder, script);
    assert!(
        ran.status == 1 && ran.err.contains("p could not be written"),
        "{}",
        ran.err
    );
    assert_eq!(titles(&shell(&folder, "loopscope json p")), ["kripke-aocc"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_pack_goes_to_a_pipe_and_through_a_link_and_keeps_its_permissions() {
    let folder = scratch("pack-destinations");
    for output in ["-", "/dev/stdout"] {
        let piped = shell(
            &folder,
            &format!(r#"loopscope pack "$1" -o {output} | loopscope json -"#),
        );
        assert_eq!(titles(&piped), ["kripke-aocc"]);
    }
    let script = r#"touch p; chmod 600 p; ln -s p link; loopscope pack "$1" -o link
        test -L link -a -s p && ls -l p && ls"#;
    let listed = shell(&folder, script).out;
    assert!(
        listed.starts_with("-rw-------") && listed.ends_with("\nlink\np\n"),
        "{listed}"
    );
}

#[cfg(unix)]
#[test]
fn a_pack_in_the_packed_folder_is_not_packed_again() {
    let script = r#"cp "$1" a.md; loopscope pack . -o a.loopscope; loopscope pack . -o a.loopscope; loopscope json a.loopscope"#;
    assert_eq!(titles(&shell(&scratch("pack-itself"), script)).len(), 1);
}
