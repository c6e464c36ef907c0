//! What a function is recognised by in another report.

use super::matcher::{key, mix};
use crate::report::{Report, RowId, Text};
use crate::symbol::{self, CUT_MARK, Symbol, without_clone_suffix};

/// MAQAO cuts a name at 256 characters of HTML. Up to here a cut and a whole name agree.
const UNCUT_HTML_LENGTH: usize = 240;

/// Something that two functions can have in common.
#[derive(Clone, Copy)]
pub enum Trait {
    /// The name letter for letter.
    Written,
    /// That name is not cut, and was not made up by the compiler.
    IsWhole,
    /// That name has no clone suffix.
    IsPlain,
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
///
/// Demangling is slow, so a fingerprint has the traits that need it only once its name is read.
#[derive(Clone, Copy, Default)]
pub struct Fingerprint {
    written: Option<u64>,
    is_whole: bool,
    is_plain: bool,
    module: u64,
    file: Option<u64>,
    lines: Option<u64>,
    loop_ids: Option<u64>,
    reading: Option<Reading>,
}

/// What a name says once it is demangled and taken apart.
#[derive(Clone, Copy)]
struct Reading {
    name: Option<u64>,
    name_as_shown: u64,
    short_name: Option<u64>,
    suffix: Option<u64>,
    is_placeholder: bool,
}

impl Fingerprint {
    /// `written` is the name among the strings of the earlier report, if they have it.
    pub fn of(report: &Report, row: RowId, written: Option<Text>) -> Self {
        let name = report.name(row);
        let extent = source_extent(report, row);
        let file = extent.map(|(file, _)| key(file));
        let sites = report.loops_of(row).filter_map(|row| report.row(row).site);
        Self {
            written: written.map(|text| text.index() as u64),
            is_whole: !name.ends_with(CUT_MARK) && !name.starts_with(".omp"),
            is_plain: without_clone_suffix(name).len() == name.len(),
            module: key(report.module(row)),
            file,
            lines: file
                .zip(extent)
                .map(|(file, (_, (first, last)))| mix(mix(file, first.into()), last.into())),
            loop_ids: sites
                .map(|site| mix(0, site.id.into()))
                .reduce(u64::wrapping_add),
            reading: None,
        }
    }

    pub fn read_name(&mut self, report: &Report, row: RowId) {
        let written = report.name(row);
        let symbol = Symbol::parse(written);
        let signature =
            (symbol.demangled.as_deref()).unwrap_or_else(|| without_clone_suffix(written));
        let is_nameless = symbol.cut_early || symbol.short.starts_with(".omp");
        let before_cut = part_before_cut(written);
        let shows_suffix = !symbol.badge.is_empty() && before_cut.is_none();
        // Fortran compilers differ in case and in trailing underscores.
        let short_name = symbol.short.trim_end_matches('_').to_ascii_lowercase();
        self.reading = Some(Reading {
            name: (self.is_whole && !is_nameless).then(|| spelling_free(signature)),
            name_as_shown: spelling_free(before_cut.unwrap_or(signature)),
            short_name: (!is_nameless).then(|| key(&short_name)),
            suffix: shows_suffix.then(|| key(&symbol.badge)),
            is_placeholder: short_name.starts_with("unknown")
                || short_name.starts_with('@')
                || report.row(row).remainder,
        });
    }

    /// One hash of all these traits, or `None` if the function lacks one.
    pub fn key(&self, traits: &[Trait]) -> Option<u64> {
        let mut combined = 0;
        for &wanted in traits {
            combined = mix(combined, self.get(wanted)?);
        }
        Some(combined)
    }

    fn get(&self, wanted: Trait) -> Option<u64> {
        match wanted {
            Trait::Written => self.written,
            Trait::IsWhole => self.is_whole.then_some(0),
            Trait::IsPlain => self.is_plain.then_some(0),
            Trait::Name => self.reading?.name,
            Trait::NameAsShown => Some(self.reading?.name_as_shown),
            Trait::ShortName => self.reading?.short_name,
            Trait::Suffix => Some(self.reading?.suffix.unwrap_or(0)),
            Trait::Module => Some(self.module),
            Trait::File => self.file,
            Trait::Lines => self.lines,
            Trait::LoopIds => self.loop_ids,
            Trait::IsNoClone => self.reading?.suffix.is_none().then_some(0),
            Trait::IsNoPlaceholder => (!self.reading?.is_placeholder).then_some(0),
        }
    }

    /// Whether the names allow the two to be one function.
    pub fn may_be(&self, other: &Self) -> bool {
        match (self.get(Trait::ShortName), other.get(Trait::ShortName)) {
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
