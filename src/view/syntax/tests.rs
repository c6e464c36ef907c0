use super::*;

/// Coloured tokens as `K[for]`, by the first letter of their kind.
fn marked(syntax: Syntax, line: &str) -> String {
    let mark = |(kind, text): Token| match kind {
        TokenKind::Plain => text.to_owned(),
        _ => format!("{}[{text}]", &format!("{kind:?}")[..1]),
    };
    syntax.tokens(line).into_iter().map(mark).collect()
}

fn in_file(path: &str, line: &str) -> String {
    marked(Syntax::new(Language::of_path(path)), line)
}

#[test]
fn c_and_cpp() {
    for (line, right) in [
        (
            "for (size_t i2 = 0; format; ) // if",
            "K[for] (T[size_t] i2 = N[0]; format; ) C[// if]",
        ),
        (
            "x = 1.5e-3f-0xE-1'000 /* a */ + .5;",
            "x = N[1.5e-3f]-N[0xE]-N[1'000] C[/* a */] + N[.5];",
        ),
        (
            r#"puts("a \" // b", '"');"#,
            r#"puts(S["a \" // b"], S['"']);"#,
        ),
        ("#pragma omp for // why", "D[#pragma omp for ]C[// why]"),
    ] {
        assert_eq!(in_file("src/a.cpp", line), right);
    }
    assert_eq!(in_file("/usr/include/c++/12/vector", "int n"), "T[int] n");
    assert_eq!(in_file("a.py", "for x in 1"), "for x in 1");
}

#[test]
fn a_comment_goes_on_over_lines_even_if_the_excerpt_begins_inside_it() {
    let of_lines = |lines: &[&str]| {
        let all = Syntax::of_lines(Language::C, lines).into_iter().zip(lines);
        Vec::from_iter(all.map(|(syntax, line)| marked(syntax, line)))
    };
    assert_eq!(
        of_lines(&["do /* a", "if", "*/ do", "if"]),
        ["K[do] C[/* a]", "C[if]", "C[*/] K[do]", "K[if]"]
    );
    assert_eq!(of_lines(&["if", " */", "if"]), ["C[if]", "C[ */]", "K[if]"]);
    assert_eq!(of_lines(&["if", r#"f("*/")"#]), ["K[if]", r#"f(S["*/"])"#]);
}

#[test]
fn fortran() {
    for (line, right) in [
        ("DO j = 1, ny ! rows", "K[DO] j = N[1], ny C[! rows]"),
        (
            "if (n.gt.1.and.x < 1.d-3) then",
            "K[if] (nK[.gt.]N[1]K[.and.]x < N[1.d-3]) K[then]",
        ),
        ("data = grid%type + 2.0_dp", "data = grid%type + N[2.0_dp]"),
        (
            r"real(8) :: a = f('\', '!')",
            r"T[real](N[8]) :: a = f(S['\'], S['!'])",
        ),
        ("  !$OMP parallel do", "  D[!$OMP parallel do]"),
        ("call f", "K[call] f"),
    ] {
        assert_eq!(in_file("a.F90", line), right);
    }
    assert_eq!(in_file("a.f", "call f"), "C[call f]");
    assert_eq!(in_file("a.f", "c$omp do"), "D[c$omp do]");
}

#[test]
fn assembly() {
    for (operands, right) in [
        (
            "%XMM4,-0x10(%RBX,%R9,1)",
            "R[%XMM4],N[-0x10](R[%RBX],R[%R9],N[1])",
        ),
        ("$0x1,%RBX", "N[$0x1],R[%RBX]"),
        ("1310 <slope+0x40>", "N[1310] C[<slope+0x40>]"),
        ("V1.2D, [X3, #16], LSL", "R[V1.2D], [R[X3], N[#16]], LSL"),
        ("sqrt@plt", "sqrt@plt"),
    ] {
        assert_eq!(marked(Syntax::new(Language::Assembly), operands), right);
    }
}

#[test]
fn the_tokens_of_any_text_are_that_text() {
    let pieces = [
        "", "é", "\\", "\"", "'", "/*", "*/", "1", "e-", ".", "%", "#", "!", "c", "x1", "İ",
    ];
    for language in [Language::C, Language::of_path("a.f"), Language::Assembly] {
        for number in 0..pieces.len().pow(4) {
            let piece = |place| pieces[number / pieces.len().pow(place) % pieces.len()];
            let line: String = (0..4).map(piece).collect();
            let tokens = Syntax::new(language).tokens(&line);
            assert_eq!(String::from_iter(tokens.iter().map(|token| token.1)), line);
        }
    }
}
