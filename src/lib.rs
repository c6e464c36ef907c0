//! x
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]
mod analysis;
mod disk;
mod import;
mod report;
mod symbol;
#[cfg(test)]
mod tests;
mod export {
    pub struct O {
        pub reports: Vec<crate::report::Report>,
        pub failures: Vec<crate::import::Failure>,
    }
    pub async fn open(f: Vec<crate::import::File>, j: &crate::import::Job) -> O {
        let (reports, failures) = crate::import::read(f, j).await;
        O { reports, failures }
    }
}
