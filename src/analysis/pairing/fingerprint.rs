//! What a function is recognised by in another report.

use super::matcher::key;
use crate::report::{Report, RowId};
use crate::symbol::{self, CUT_MARK, without_clone_suffix};

/// MAQAO cuts a name at 256 characters of HTML. Up to here a cut and a whole name agree.
const UNCUT_HTML_LENGTH: usize = 240;

/// Something that two functions can have in common.
#[derive(Clone, Copy)]
pub enum Trait {
    /// The whole name without its clone suffix, if it says which function this is.
    Name,
    /// As much of the name as survives a cut.
    NameAsShown,
    /// The name without its parameters.
    ShortName,
    /// The clone suffix, or the lack of one.
    Suffix,
    Module,
    /// The source file of the hottest loop.
    File,
    /// That file, and the lines that the loops span in it.
    Lines,
    LoopIds,
    IsNoClone,
    /// A name such as `unknown_function` means something only within its module.
    IsNoPlaceholder,
}

/// The traits of one function, each as a hash.
#[derive(Clone, Copy, Default)]
pub struct Fingerprint {
    name: Option<u64>,
    name_as_shown: u64,
    short_name: Option<u64>,
    suffix: Option<u64>,
    module: u64,
    file: Option<u64>,
    lines: Option<u64>,
    loop_ids: Option<u64>,
    is_placeholder: bool,
}

impl Fingerprint {
    pub fn of(report: &Report, row: RowId) -> Self {
        let (label, written) = (report.function_label(row), report.name(row));
        let signature = match label.demangled {
            "" => without_clone_suffix(written),
            demangled => demangled,
        };
        let is_whole = !written.ends_with(CUT_MARK) && !label.nameless;
        let before_cut = part_before_cut(written);
        let shows_suffix = !label.badge.is_empty() && before_cut.is_none();
        // Fortran compilers differ in case and in trailing underscores.
        let short_name = label.base.trim_end_matches('_').to_ascii_lowercase();
        let extent = source_extent(report, row);
        let sites = report.loops_of(row).filter_map(|row| report.row(row).site);
        Self {
            name: is_whole.then(|| spelling_free(signature)),
            name_as_shown: spelling_free(before_cut.unwrap_or(signature)),
            short_name: (!label.nameless).then(|| key(&short_name)),
            suffix: shows_suffix.then(|| key(label.badge)),
            module: key(report.module(row)),
            file: extent.map(|(file, _)| key(file)),
            lines: extent.map(key),
            loop_ids: sites.map(|site| key(site.id)).reduce(u64::wrapping_add),
            is_placeholder: short_name.starts_with("unknown")
                || short_name.starts_with('@')
                || report.row(row).remainder,
        }
    }

    /// One hash of all these traits, or `None` if the function lacks one.
    pub fn key(&self, traits: &[Trait]) -> Option<u64> {
        let mut combined = 0;
        for &wanted in traits {
            combined = key((combined, self.get(wanted)?));
        }
        Some(combined)
    }

    fn get(&self, wanted: Trait) -> Option<u64> {
        match wanted {
            Trait::Name => self.name,
            Trait::NameAsShown => Some(self.name_as_shown),
            Trait::ShortName => self.short_name,
            Trait::Suffix => Some(self.suffix.unwrap_or(0)),
            Trait::Module => Some(self.module),
            Trait::File => self.file,
            Trait::Lines => self.lines,
            Trait::LoopIds => self.loop_ids,
            Trait::IsNoClone => self.suffix.is_none().then_some(0),
            Trait::IsNoPlaceholder => (!self.is_placeholder).then_some(0),
        }
    }

    /// Whether the names allow the two to be one function.
    pub fn may_be(&self, other: &Self) -> bool {
        match (self.short_name, other.short_name) {
            (Some(name), Some(other_name)) => name == other_name,
            _ => true,
        }
    }
}

/// The start of a name that is long enough for MAQAO to cut it somewhere.
fn part_before_cut(name: &str) -> Option<&str> {
    let mut html_length = 0;
    for (at, character) in name.char_indices() {
        html_length += match character {
            '<' | '>' => "&lt;".len(),
            '&' => "&amp;".len(),
            _ => 1,
        };
        if html_length > UNCUT_HTML_LENGTH {
            return Some(&name[..at]);
        }
    }
    None
}

/// The file of a function's hottest loop, and the lines that all its loops span there.
fn source_extent(report: &Report, function: RowId) -> Option<(&str, symbol::Lines)> {
    let hottest = report.site(function)?;
    let (mut first, mut last) = hottest.lines?;
    for row in report.loops_of(function) {
        if let Some(site) = report.row(row).site
            && site.file == hottest.file
            && let Some(lines) = site.lines
        {
            (first, last) = (first.min(lines.0), last.max(lines.1));
        }
    }
    Some((report.text(hottest.file), (first, last)))
}

/// Demanglers space names differently, copies lose `*`, and `_INTERNAL` has a hash of the build.
fn spelling_free(signature: &str) -> u64 {
    let mut letters = signature.replace([' ', '*'], "");
    if let Some(start) = letters.find("_INTERNAL")
        && let Some(length) = letters[start..].find("::")
    {
        letters.replace_range(start..start + length + "::".len(), "");
    }
    match letters.as_str() {
        "unknownkernelregion" => key("unknown_kernel_region"),
        letters => key(letters),
    }
}
