//! The answers that come first, as text: a run's overview, and a verdict.

use super::terminal::{self, FAINT, PLAIN, STRONG, Terminal, WARNING, fitted, width_of};
use crate::view::findings::{Finding, observations};
use crate::view::overview::{Hotspot, Overview, gain_of};
use crate::view::verdict::Verdict;
use crate::view::{OpenRun, format};

const LONGEST_BAR: usize = 24;
const MOST_FINDINGS: usize = 8;

pub fn print(out: &mut Terminal, title: &str, open: &OpenRun) {
    let overview = Overview::of(open);
    out.paragraph(STRONG, "", &format!("{title}: {}", overview.headline));
    out.paragraph(PLAIN, "", &overview.summary);
    let categories = overview
        .categories
        .iter()
        .map(|slice| Some(slice.label.clone()));
    let basis = overview
        .are_categories_estimated
        .then(|| "estimated from module names".to_owned());
    out.paragraph(PLAIN, "", &format::dotted(categories.chain([basis])));

    heading(out, "Hottest code, by self time");
    print_hottest(out, &overview.hottest);

    let findings = &open.findings().found;
    heading(
        out,
        if findings.is_empty() {
            "No findings"
        } else {
            "Findings, largest first. Gains overlap and do not add up"
        },
    );
    for (number, finding) in (1..).zip(findings.iter().take(MOST_FINDINGS)) {
        print_finding(out, number, finding);
    }
    if findings.len() > MOST_FINDINGS {
        let others = format::count(findings.len() - MOST_FINDINGS, "more finding");
        out.paragraph(FAINT, "", &format!("`loopscope json` has {others}."));
    }
    for observation in observations(open.run()) {
        out.paragraph(PLAIN, " - ", &observation.text);
    }
}

fn heading(out: &mut Terminal, text: &str) {
    out.end_line();
    out.paragraph(STRONG, "", text);
}

fn print_hottest(out: &mut Terminal, hottest: &[Hotspot]) {
    let widest = |text_of: fn(&Hotspot) -> &str| {
        hottest
            .iter()
            .map(|hotspot| width_of(text_of(hotspot)))
            .max()
            .unwrap_or(0)
    };
    let (share_width, time_width) = (
        widest(|hotspot| &hotspot.share),
        widest(|hotspot| &hotspot.time),
    );
    let room = out
        .width
        .unwrap_or(usize::MAX)
        .saturating_sub(share_width + time_width + 4);
    let bar_width = LONGEST_BAR.min(room / 3);
    let label_width = widest(|hotspot| &hotspot.label).min(room - bar_width);
    for Hotspot {
        label,
        length,
        colour,
        share,
        time,
        ..
    } in hottest
    {
        out.write(PLAIN, &format!(" {} ", fitted(label, label_width)));
        out.write(
            terminal::colour(colour),
            &terminal::bar(*length, *length, bar_width),
        );
        out.write(PLAIN, &format!(" {share:>share_width$} "));
        out.write(FAINT, &format!("{time:>time_width$}"));
        out.end_line();
    }
}

fn print_finding(out: &mut Terminal, number: usize, finding: &Finding) {
    let mut message = finding.message();
    let stake = format::dotted([finding.seconds.map(format::seconds), Some(gain_of(finding))]);
    if !stake.is_empty() {
        message += &format!(" ({stake})");
    }
    out.paragraph(
        if finding.serious { STRONG } else { PLAIN },
        &format!("{number:>2}. "),
        &message,
    );
    out.paragraph(FAINT, "    ", &finding.next_step);
}

pub fn print_verdict(out: &mut Terminal, verdict: &Verdict) {
    out.paragraph(
        STRONG,
        "",
        &format!("{}: {}", verdict.title, verdict.headline),
    );
    out.paragraph(PLAIN, "", &verdict.summary);
    print_points(out, &verdict.points, &verdict.warnings);
}

pub fn print_points(out: &mut Terminal, points: &[String], warnings: &[String]) {
    for point in points {
        out.paragraph(PLAIN, " - ", point);
    }
    for warning in warnings {
        out.paragraph(WARNING, " ! ", warning);
    }
    out.end_line();
}
