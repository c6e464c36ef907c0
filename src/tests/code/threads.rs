//! The chart of a row's seconds on each thread.

use super::{INNER, Page};
use crate::report::details::*;
use crate::view::chart::{FigureShape, Item, ThreadChart};

/// The caption, the number of bars and the texts of a chart in which the last thread is slow.
fn chart(processes: u32, threads: u32) -> (String, usize, Vec<String>) {
    let process = |rank| Process {
        host: String::new(),
        id: Some(ProcessId::Rank(rank)),
        threads: Vec::from_iter((0..threads).map(|id| Thread {
            id,
            seconds: Some(if (rank + 1, id + 1) == (processes, threads) {
                3.0
            } else {
                1.0
            }),
            coverage: None,
        })),
    };
    let processes = (0..processes).map(process).collect();
    let threads = vec![RunThreads { run: 0, processes }];
    let page = Page::at(INNER);
    page.read(
        INNER,
        RowDetails {
            threads,
            ..RowDetails::default()
        },
    );
    let figure = page.state.derived.figures(340.0).unwrap().remove(0);
    let shapes = || figure.items.iter().flat_map(|item| &item.shapes);
    let is_bar = |item: &&Item| matches!(item.shapes[0], FigureShape::Area { .. });
    let texts = shapes().filter_map(|shape| match shape {
        FigureShape::Text { text, .. } => Some(text.clone()),
        _ => None,
    });
    let code = page.code();
    let caption = ThreadChart::new(&code.open, code.row).unwrap().caption();
    (
        caption,
        figure.items.iter().filter(is_bar).count(),
        texts.collect(),
    )
}

#[test]
fn the_thread_chart_is_readable_from_one_thread_to_a_thousand() {
    assert_eq!(chart(1, 1).0, "One thread takes 3.00 s.");
    let (caption, bars, texts) = chart(2, 2);
    let most = "The slowest is thread 1 of rank 1 with 3.00 s, 100% over the mean.";
    assert_eq!(caption, format!("{most} The fastest takes 1.00 s."));
    assert_eq!(bars, 4);
    assert!(texts.contains(&"2 ranks · dashed: mean 1.50 s".to_owned()));
    for (processes, threads) in [(1, 1000), (8, 125), (1000, 1)] {
        let (_, bars, texts) = chart(processes, threads);
        assert!((50..=100).contains(&bars), "{bars} bars");
        assert!(texts.iter().any(|text| text.contains("threads per bar")));
    }
}

#[test]
fn the_sentence_numbers_a_thread_as_the_axis_does() {
    let (caption, _, texts) = chart(1, 4);
    assert!(
        caption.starts_with("The slowest is thread 4 (id 3) "),
        "{caption}"
    );
    assert!(texts.contains(&"4".to_owned()));
}
