//! A study of two factors: four of the steps, each built by three compilers and run five times.

use crate::profile::Profile;
use crate::steps::{STEPS, THREADS};

/// The steps that stand for v0 to v3.
const VERSIONS: [usize; 4] = [1, 2, 3, 5];
/// Each compiler's folder, how it describes itself, and its time over GCC's in each version.
const COMPILERS: [(&str, &str, [f64; 4]); 3] = [
    ("gcc", "GNU C17 13.2.0", [1.0; 4]),
    ("clang", "clang version 18.1.3", [0.95, 0.93, 0.86, 1.04]),
    (
        "icx",
        "Intel(R) oneAPI DPC++/C++ Compiler 2025.0.4",
        [0.71, 0.84, 0.77, 0.8],
    ),
];
/// Each repeat's time over the median.
const REPEATS: [f64; 5] = [1.0, 0.975, 1.04, 0.99, 1.015];

/// Each run with its folder. Two more are trials on a small grid, which cannot be ranked.
pub fn experiments() -> Vec<(String, Profile)> {
    let mut experiments = Vec::new();
    for (version, step) in VERSIONS.into_iter().enumerate() {
        for (folder, compiler, paces) in COMPILERS {
            for (repeat, luck) in (1..).zip(REPEATS) {
                let mut profile = Profile::new(&STEPS[step], &[THREADS]);
                profile.compiler = compiler;
                profile.scale(paces[version] * luck);
                let name = format!("v{version}/{folder}/rep{repeat} (invented)");
                experiments.push((name, profile));
            }
        }
    }
    for (version, step) in [(0, VERSIONS[0]), (3, VERSIONS[3])] {
        let mut profile = Profile::new(&STEPS[step], &[THREADS]);
        profile.arguments = "1000 3000";
        profile.scale(0.25);
        experiments.push((format!("v{version}/small (invented)"), profile));
    }
    experiments
}
