//! Fits the weights to real reports, and measures them: `./run fit-nesting CORPUS...`.
//!
//! A page gives the true nesting of each function. [`rivals`] makes wrong nestings that are close
//! to it, and [`regression`] finds the weights that best tell the truth from them.

mod accuracy;
mod corpus;
mod example;
mod regression;
mod rivals;

use std::collections::BTreeSet;

use super::features::{Feature, Weights};
use accuracy::Accuracy;
use example::Example;
use regression::Choice;

#[test]
#[ignore = "needs a corpus"]
fn fit_nesting() {
    let folders =
        std::env::var_os("LOOPSCOPE_CORPORA").expect("run this through ./run fit-nesting");
    let examples: Vec<Example> = std::env::split_paths(&folders)
        .flat_map(|folder| corpus::read(&folder))
        .collect();
    assert!(!examples.is_empty(), "the corpus has no loops");
    let choices = rivals::choices(&examples);

    let fitted = regression::fit(&choices.iter().collect::<Vec<_>>());
    print_weights(&fitted);
    let mut on_all = Accuracy::default();
    on_all.measure(examples.iter(), &Weights::with(&fitted));
    println!("\nRight parent, fitted on all repositories:\n{on_all}");
    let on_unseen = cross_validate(&examples, &choices);
    println!("Right parent, each repository left out of the fit in turn:\n{on_unseen}");
}

fn print_weights(fitted: &[(Feature, f64)]) {
    println!("\nFor FITTED in features.rs:");
    for (feature, weight) in fitted {
        println!("    ({feature:?}, {weight:?}),");
    }
}

/// A repository's reports are of the same few programs, so they are left out together.
fn cross_validate(examples: &[Example], choices: &[Choice]) -> Accuracy {
    let repositories: BTreeSet<&str> = examples.iter().map(|e| &*e.repository).collect();
    let mut accuracy = Accuracy::default();
    for left_out in repositories {
        let training: Vec<&Choice> = choices
            .iter()
            .filter(|choice| choice.repository != left_out)
            .collect();
        let weights = Weights::with(&regression::fit(&training));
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

    let choices = rivals::choices(&examples);
    let weights = Weights::with(&regression::fit(&choices.iter().collect::<Vec<_>>()));
    assert!(weights.of(Feature::OutsideParent) > 0.0);
    assert_eq!(weights.of(Feature::InsideClosedLoop), 0.0);
    assert_eq!(examples[0].guess(&weights), [1, 2, 1]);
}
