//! `loopscope link`

use crate::support::*;

#[test]
fn a_link_stands_alone_and_is_private() {
    let table = "Name\tCoverage (%)\tCompilation Options\n○f\t100\tGNU C17 13.2.0 -O2 -I/home/jdoe/include\n";
    let link = |flags: &[&str], variables| {
        run_with(
            &[&["link", "-"], flags].concat(),
            variables,
            table.as_bytes(),
        )
        .out
    };
    let opened = |link: String| run_with(&["json", "-"], &[], link.as_bytes()).out;
    assert!(link(&[], &[]).starts_with("#v2=") && link(&[], &[]).lines().count() == 1);
    assert!(
        link(&[], &[("LOOPSCOPE_SITE", "https://a.example/")])
            .starts_with("https://a.example/#v2=")
    );
    assert!(opened(link(&[], &[])).contains("-O2") && !opened(link(&[], &[])).contains("jdoe"));
    assert!(opened(link(&["--with-paths"], &[])).contains("jdoe"));
}
