//! The patterns on Arm, in written examples. `tests/kernels/` has real code for x86.

use super::{Body, CodeSpot, Operation, Step};
use crate::report::RowId;

fn body(instructions: &[&str]) -> Body {
    let steps = instructions.iter().map(|text| {
        let (mnemonic, operands) = text.split_once(' ').unwrap();
        let operation = Operation::new(mnemonic, operands);
        Step {
            work: operation.work(),
            callee: operands
                .split_once('<')
                .map(|(_, name)| name.trim_end_matches('>').to_owned()),
            operation,
            spot: CodeSpot {
                row: RowId::new(0),
                address: None,
                line: None,
            },
            samples: 0.0,
            cost: 0.0,
            has_run: false,
        }
    });
    Body {
        steps: steps.collect(),
        is_sampled: false,
    }
}

#[test]
fn a_call_beside_a_square_root_sets_errno() {
    let with_call = |callee| {
        body(&[
            "ldr s0, [x20], #4",
            "fmadd s1, s0, s0, s8",
            "fsqrt s0, s1",
            "fcmp s0, s0",
            "b.vc 30",
            callee,
            "b.ne 10",
        ])
    };
    assert!(with_call("bl 400 <sqrtf>").errno_call().is_some());
    assert!(with_call("bl 400 <cbrt>").errno_call().is_none());
}

#[test]
fn a_sum_is_told_from_a_recurrence() {
    let with = |addition| {
        body(&[
            "ldr d1, [x2], #8",
            "ldr d2, [x3], #8",
            addition,
            "subs x0, x0, #1",
            "b.ne 10",
        ])
    };
    assert_eq!(with("fmadd d0, d1, d2, d0").sums().len(), 1);
    assert_eq!(with("fmadd d0, d0, d1, d2").sums().len(), 0);
    assert!(
        with("fmadd d0, d0, d1, d2").has_recurrence()
            && !with("fmadd d0, d1, d1, d2").has_recurrence()
    );
}

#[test]
fn a_step_in_a_register_is_a_stride_only_if_the_outer_loop_takes_one_element() {
    let inner = body(&[
        "ldr d0, [x2, x11]",
        "ldr d1, [x1, x11]",
        "fadd d0, d0, d1",
        "str d0, [x1, x11]",
        "add x11, x11, x10",
        "b.ne 10",
    ]);
    let outer = |step| body(&["mov x11, x9", step, "b.ne 8"]);
    assert_eq!(
        inner.strided_accesses(Some(&outer("add x9, x9, #8"))).len(),
        3
    );
    assert_eq!(
        inner
            .strided_accesses(Some(&outer("add x9, x9, x12")))
            .len(),
        0
    );
    assert_eq!(
        body(&["ldr d0, [x1], #248", "b.ne 10"]).strided_accesses(None)[0].1,
        Some(248)
    );
    assert!(
        body(&["ldr d0, [x1], #8", "b.ne 10"])
            .strided_accesses(None)
            .is_empty()
    );
}

#[test]
fn tests_for_overlap_are_told_from_a_test_of_the_trip_count() {
    assert_eq!(
        body(&[
            "cmp x1, x9",
            "cset w9, lo",
            "cmp x2, x8",
            "cset w8, lo",
            "tst w9, w8"
        ])
        .overlap_tests()
        .len(),
        2
    );
    assert_eq!(
        body(&["sub x8, x1, x2", "cmp x8, #32", "b.lo 40"])
            .overlap_tests()
            .len(),
        1
    );
    assert!(body(&["cmp x0, #8", "b.lo 40"]).overlap_tests().is_empty());
}
