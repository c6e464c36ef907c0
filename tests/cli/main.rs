//! The `loopscope` command, run as a user or a script would.

mod diff;
mod explain;
#[cfg(unix)]
mod input;
mod json;
mod library;
mod link;
mod output;
mod overview;
mod pack;
mod profilers;
mod runs;
mod snapshot;
mod studies;
mod support;
mod tree;
