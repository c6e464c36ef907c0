//! `loopscope tree`

use crate::support::*;

#[test]
fn the_tree_sorts_filters_and_folds() {
    let names = |flags: &[&str]| -> Vec<String> {
        let ran = run(&[&["tree", AOCC, "--format", "csv"], flags].concat());
        ran.out
            .lines()
            .map(|line| line.split([',', ' ']).next().unwrap().to_owned())
            .collect()
    };
    assert_eq!(names(&[]).len(), 1 + 32);
    assert_eq!(
        names(&["--sort", "threads", "--reverse"])[..2],
        ["Name", "__GI___strcasecmp_l_sse2"]
    );
    assert_eq!(
        names(&["--sort", "Self %"])[1],
        "__kmp_hyper_barrier_release"
    );
    assert_eq!(
        names(&["--filter", "-exec -libomp -kernel"])[1..],
        ["__GI___sched_yield", "__GI___strcasecmp_l_sse2"]
    );
    assert!(words(&["tree", AOCC, "--threshold", "5"]).contains("3 more"));
}
