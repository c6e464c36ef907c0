//! Syntax colouring of C, C++, Fortran and assembly, one line at a time.
//!
//! Listings are excerpts, so nothing is parsed: a line is only split into words, numbers, strings
//! and comments.

mod assembly;
mod c;
mod fortran;
mod scanner;
#[cfg(test)]
mod tests;

use crate::symbol::file_name;
use scanner::Scanner;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// And C++, CUDA, HIP and OpenCL.
    C,
    Fortran {
        is_fixed_form: bool,
    },
    /// The operands of an instruction, for x86 or Arm.
    Assembly,
    #[default]
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Plain,
    Keyword,
    Type,
    Number,
    String,
    Comment,
    /// For the preprocessor, OpenMP or the compiler.
    Directive,
    Register,
}

pub type Token<'a> = (TokenKind, &'a str);

/// All that is needed to colour a line without the lines before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Syntax {
    pub language: Language,
    /// The line starts inside a `/* */` comment.
    is_in_comment: bool,
}

impl Language {
    pub fn of_path(path: &str) -> Self {
        let extension = file_name(path).rsplit_once('.').map_or("", |(_, it)| it);
        match &*extension.to_ascii_lowercase() {
            "f" | "for" | "ftn" | "f77" => Self::Fortran {
                is_fixed_form: true,
            },
            "f90" | "f95" | "f03" | "f08" | "f18" | "fpp" | "fypp" => Self::Fortran {
                is_fixed_form: false,
            },
            "c" | "h" | "cc" | "cp" | "cpp" | "cxx" | "c++" | "hh" | "hpp" | "hxx" | "h++"
            | "inl" | "ipp" | "tcc" | "tpp" | "txx" | "cu" | "cuh" | "hip" | "cl" | "ispc" => {
                Self::C
            }
            // The headers of the C++ library have no extension.
            "" if path.contains("/c++/") => Self::C,
            _ => Self::Unknown,
        }
    }
}

impl Syntax {
    pub fn new(language: Language) -> Self {
        Self {
            language,
            is_in_comment: false,
        }
    }

    /// The syntax of each of some consecutive lines, which may begin in the middle of a comment.
    pub fn of_lines(language: Language, lines: &[&str]) -> Vec<Self> {
        let mut next = Self::new(language);
        next.is_in_comment = language == Language::C && c::starts_in_comment(lines);
        let of_line = |line: &&str| {
            let own = next;
            if line.contains("/*") || line.contains("*/") {
                next.scan(line);
            }
            own
        };
        lines.iter().map(of_line).collect()
    }

    /// Together the tokens are the whole line.
    pub fn tokens(mut self, line: &str) -> Vec<Token<'_>> {
        self.scan(line)
    }

    /// Moves on to the next line.
    fn scan<'a>(&mut self, line: &'a str) -> Vec<Token<'a>> {
        let mut scanner = Scanner::new(line);
        match self.language {
            Language::C => c::scan(&mut scanner, &mut self.is_in_comment),
            Language::Fortran { is_fixed_form } => fortran::scan(&mut scanner, is_fixed_form),
            Language::Assembly => assembly::scan(&mut scanner),
            Language::Unknown => scanner.take_rest(TokenKind::Plain),
        }
        scanner.finish()
    }
}
