//! Numbers as the page writes them.

/// Never `-0.00`, and never a row of twenty digits.
pub fn fixed(value: f64, decimals: usize) -> String {
    if value.abs() >= 1e9 {
        return format!("{value:.2e}");
    }
    let text = format!("{value:.decimals$}");
    match text.strip_prefix('-') {
        Some(zero) if is_zero(zero) => zero.to_owned(),
        _ => text,
    }
}

/// Whether a written number shows nothing but zeros.
pub fn is_zero(text: &str) -> bool {
    text.bytes().all(|byte| byte == b'0' || byte == b'.')
}

/// `+1.20`, `-0.35` or `0.00`.
pub fn signed(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals);
    if value > 0.0 && !is_zero(&text) {
        format!("+{text}")
    } else {
        text
    }
}

/// As short as it can be without losing what MAQAO wrote.
pub fn exact(value: f64) -> String {
    ((value * 1e9).round() / 1e9).to_string()
}

/// Without trailing zeros: `38.98`, `50`.
pub fn up_to(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals);
    if text.contains('.') && !text.contains('e') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

pub fn seconds(value: f64) -> String {
    format!("{} s", fixed(value, 2))
}

/// `950`, `12.5 million`, `3.04 billion`.
pub fn large(value: f64) -> String {
    match [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")]
        .iter()
        .find(|(size, _)| value >= *size)
    {
        Some((size, name)) => format!("{} {name}", up_to(value / size, 2)),
        None => up_to(value, 2),
    }
}

pub fn percent(value: f64) -> String {
    format!("{}%", fixed(value, 2))
}

/// A speed-up. Past 100, its digits would only show rounding.
pub fn factor(value: f64) -> String {
    if value >= 100.0 {
        "over 100×".to_owned()
    } else {
        format!("{}×", fixed(value, 2))
    }
}

/// A measured speed-up, however large.
pub fn times(factor: f64) -> String {
    format!("{}×", fixed(factor, 2))
}

/// `1 loop`, `12,000 loops`.
pub fn count(number: usize, noun: &str) -> String {
    let mut digits = number.to_string();
    let mut at = digits.len();
    while at > 3 {
        at -= 3;
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let items: Vec<String> = items.into_iter().map(Into::into).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Joins the non-empty parts with ` · `.
pub fn dotted(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts
        .into_iter()
        .flatten()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" · ")
}

/// `a, b, c and 2 more`.
pub fn some_of(names: &[&str]) -> String {
    const MOST_NAMED: usize = 3;
    match names.split_at_checked(MOST_NAMED) {
        Some((named, rest @ [_, ..])) => format!("{} and {} more", named.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// Shortens the middle, since names and paths often differ only at the end.
pub fn clipped(text: &str, most: usize) -> String {
    let length = text.chars().count();
    if length <= most {
        return text.to_owned();
    }
    let head = most / 2;
    let tail = text.chars().skip(length + head + 1 - most.max(1));
    text.chars().take(head).chain(['…']).chain(tail).collect()
}
