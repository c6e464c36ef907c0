use super::*;

#[test]
fn names_become_labels_and_badges() {
    let cases = [
        (
            "_Z16advec_mom_kerneliiii.extracted.7",
            "advec_mom_kernel",
            "extracted.7",
        ),
        ("_ZN17_INTERNAL021345c13barEv..0", "bar", "0"),
        ("_ZN2at5checkEPKc@plt", "at::check", "plt"),
        (
            "kmp_flag<unsigned long, (flag_type)1, true>::done_check()",
            "kmp_flag<…>::done_check",
            "",
        ),
        (
            "unsigned int __kmp_wait<unsigned int>(unsigned int volatile*)",
            "__kmp_wait<…>",
            "",
        ),
        ("V<int>::operator<<(S<T>)", "V<…>::operator<<", ""),
        ("bool operator< <T>(A, B)", "operator<<…>", ""),
        (
            "S::operator unsigned long() const",
            "S::operator unsigned long",
            "",
        ),
        ("W<&X::operator> >::run(int)", "W<…>::run", ""),
        (
            "f(int)::{lambda(int)#2}::operator()(int) const",
            "f::{lambda#2}::operator()",
            "",
        ),
        (
            "a::(anonymous namespace)::b[abi:cxx11](int, ...)",
            "a::b",
            "",
        ),
        ("decltype (g(1)) h<int>(int)", "h<…>", ""),
        (
            "f(std::optional<T> const&) [clone .isra.0] [clone .part.1]",
            "f",
            "isra.0.part.1",
        ),
        ("main.omp_outlined.33", "main", "omp 33"),
        ("main._omp_fn.0", "main", "omp 0"),
        ("step.isra.2.part.3", "step", "isra.2.part.3"),
        ("PyContextVar_Get.cold", "PyContextVar_Get", "cold"),
        ("slab.constprop.0.isra.0", "slab", "constprop.0.isra.0"),
        ("call.lto_priv.0", "call", "lto_priv.0"),
        ("_intel_fast_memcpy.V", "_intel_fast_memcpy", "V"),
        ("main.extracted", "main", "extracted"),
        ("memcpy@@GLIBC_2.14", "memcpy", "GLIBC_2.14"),
        ("step.DIR.OMP.PARALLEL.2", "step", "DIR.OMP.PARALLEL.2"),
        ("_Z4stepv.unheard_of", "step", "unheard_of"),
        ("deck.Load.cold.1", "deck.Load", "cold.1"),
        ("java.util.HashMap.get(Object)", "java.util.HashMap.get", ""),
        ("__solver_MOD_step", "solver::step", ""),
        ("solver_mp_step_", "solver::step", ""),
        ("_QMsolverPstep", "solver::step", ""),
        ("__solver_MOD_step._omp_fn.1", "solver::step", "omp 1"),
    ];
    for (name, short, badge) in cases {
        let symbol = Symbol::parse(name);
        assert_eq!((&*symbol.short, &*symbol.badge), (short, badge), "{name}");
    }
}

#[test]
fn rust_names_lose_their_hashes() {
    let cases = [
        (
            "_ZN5comet5orbit9integrate17h3f9a1c27d04be815E",
            "comet::orbit::integrate",
            "",
        ),
        (
            "_ZN5comet4main17h3f9a1c27d04be815E.llvm.8123456789",
            "comet::main",
            "llvm",
        ),
        (
            "comet::tail::scatter::h91c07be2a4d35f68",
            "comet::tail::scatter",
            "",
        ),
        (
            "_RNvNtCs4fqI2P2rA04_5comet4dust6settle",
            "comet::dust::settle",
            "",
        ),
        (
            "_RNvNtCs4fqI2P2rA04_5comet4dust6settle.cold",
            "comet::dust::settle",
            "cold",
        ),
        (
            "_ZN56_$LT$comet..body..Body$u20$as$u20$core..clone..Clone$GT$5clone17h0b7e44c1a9d2f356E",
            "<Body as Clone>::clone",
            "",
        ),
        (
            "_$LT$comet..Body$u20$as$u20$core..clone..Clone$GT$::clone::h0b7e44c1a9d2f356",
            "<Body as Clone>::clone",
            "",
        ),
        (
            "<comet::grid::Grid as comet::field::Field>::sample",
            "<Grid as Field>::sample",
            "",
        ),
        (
            "<&a::Map<I, fn(u8) -> b::C> as core::Iterator>::fold::{{closure}}",
            "<&Map<…> as Iterator>::fold::{{closure}}",
            "",
        ),
        (
            "core::ptr::drop_in_place<alloc::vec::Vec<u8>>::h91c07be2a4d35f68",
            "core::ptr::drop_in_place<…>",
            "",
        ),
    ];
    for (name, short, badge) in cases {
        let symbol = Symbol::parse(name);
        assert_eq!((&*symbol.short, &*symbol.badge), (short, badge), "{name}");
    }
}

#[test]
fn plain_names_stay_as_they_are() {
    let names = [
        "a",
        "__kmp_yield",
        "@plt_start@",
        ".omp_outlined..1",
        "unknown kernel region",
        "(3 cold functions)",
        "<T as U>::f",
        "_Z",
        "_Rename",
        ".plt.sec@start",
        "_GLOBAL__sub_I_solver.cpp",
        "main.loadCargo",
        "main.(*Deck).Balance",
        "main.plan.func1",
        "runtime.clone",
        "main.F",
        "example.org/ferry/route.Shortest",
    ];
    for name in names {
        let symbol = Symbol::parse(name);
        assert_eq!((&*symbol.short, symbol.demangled), (name, None));
    }
}

#[test]
fn a_name_cut_before_its_parameters_is_flagged() {
    let cut = Symbol::parse("std::enable_if<all_of<camp::x<Krip...");
    assert_eq!((&*cut.short, cut.cut_early), ("std::enable_if<…>", true));
    let mangled = Symbol::parse("_ZN4RAJA8internal6forallINS_4Spa...");
    assert_eq!(
        (&*mangled.short, mangled.cut_early),
        ("RAJA::internal::forall<…>", true)
    );
    assert!(!Symbol::parse("void solve<int>(std::vector<int, std::allo...").cut_early);
}

#[test]
fn a_name_that_expands_exponentially_is_shown_raw() {
    let doublings: String = "0123456789ABCDEFGHIJKLMNOPQRSTUV"
        .chars()
        .map(|previous| format!("S_IS{previous}_S{previous}_E"))
        .collect();
    let name = format!("_Z1f1AIiiE{doublings}");
    assert!(Symbol::parse(&name[..name.len() - 300]).demangled.is_some());
    assert_eq!(Symbol::parse(&name).short, name);
    let deep = format!("_Z1f{}i", "P".repeat(3000));
    assert_eq!(Symbol::parse(&deep).short, deep);
}

#[test]
fn loop_names_are_taken_apart() {
    let parts = |name| LoopName::parse(name).map(|l| (l.id, l.file, l.lines, l.module));
    assert_eq!(
        parts("Loop 7 - a-b.c++:8-9 - lu-mz.A.x [...]"),
        Some((7, "a-b.c++", Some((8, 9)), "lu-mz.A.x"))
    );
    assert_eq!(parts("Loop 153 - - exec"), Some((153, "", None, "exec")));
    assert_eq!(
        parts("Loop 1 - :3-4 - exec"),
        Some((1, "", Some((3, 4)), "exec"))
    );
    assert_eq!(parts("loop 0"), Some((0, "", None, "")));
    assert_eq!(parts("Loop fusion"), None);
}
