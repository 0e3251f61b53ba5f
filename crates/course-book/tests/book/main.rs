//! Runs the program on a small course in a temporary folder.

mod directives;
mod faults;
mod sample;
mod serve;
