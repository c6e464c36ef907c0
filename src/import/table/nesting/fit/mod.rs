//! Fits the weights to real reports, and measures them: `./run fit-nesting CORPUS...`.
//!
//! A page gives the true nesting of each function. A nesting is taken to be likely in proportion
//! to `exp(-cost)`, and [`descent`] finds the weights that make the true ones most likely. This
//! is a conditional random field.

mod accuracy;
mod corpus;
mod counts;
mod descent;
mod example;

use std::collections::BTreeSet;

use super::features::{Feature, Weights};
use accuracy::Accuracy;
use example::TrainingNest;

#[test]
#[ignore = "needs a corpus"]
fn fit_nesting() {
    let folders =
        std::env::var_os("LOOPSCOPE_CORPORA").expect("run this through ./run fit-nesting");
    let examples: Vec<TrainingNest> = std::env::split_paths(&folders)
        .flat_map(|folder| corpus::read(&folder))
        .collect();
    assert!(!examples.is_empty(), "the corpus has no loops");

    let fitted = descent::fit(examples.iter());
    print_weights(&fitted);
    let mut on_all = Accuracy::default();
    on_all.measure(examples.iter(), &Weights::with(&fitted));
    println!("\nRight parent, fitted on all repositories:\n{on_all}");
    let on_unseen = cross_validate(&examples);
    println!("Right parent, each repository left out of the fit in turn:\n{on_unseen}");
}

fn print_weights(fitted: &[(Feature, f64)]) {
    println!("\nFor FITTED in features.rs:");
    for (feature, weight) in fitted {
        println!("    ({feature:?}, {weight:?}),");
    }
}

/// A repository's reports are of the same few programs, so they are left out together.
fn cross_validate(examples: &[TrainingNest]) -> Accuracy {
    let repositories: BTreeSet<&str> = examples.iter().map(|e| &*e.repository).collect();
    let mut accuracy = Accuracy::default();
    for left_out in repositories {
        let training = examples.iter().filter(|e| e.repository != left_out);
        let weights = Weights::with(&descent::fit(training));
        let unseen = examples.iter().filter(|e| e.repository == left_out);
        accuracy.measure(unseen, &weights);
    }
    accuracy
}

#[test]
fn the_fit_learns_what_its_examples_show() {
    let table = "Name,Coverage (%)\n►f,100\n►Loop 1 - a.c:10-30 - m,0\n○Loop 2 - a.c:12-14 - m,100\n\
        ○Loop 3 - a.c:40-42 - m,0";
    let examples = corpus::examples_of(&crate::tests::support::read(table), "invented");
    assert_eq!(examples[0].depths, [1, 2, 1]);

    let fitted = descent::fit(examples.iter());
    assert_eq!(fitted, descent::fit(examples.iter()));
    let weights = Weights::with(&fitted);
    assert!(weights.of(Feature::OutsideParent) > 0.0);
    assert_eq!(weights.of(Feature::InsideClosedLoop), 0.0);
    assert_eq!(examples[0].guess(&weights), [1, 2, 1]);
}
