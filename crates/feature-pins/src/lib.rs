//! Gives every chapter and xtask the same features of each dependency.
//!
//! Cargo chooses a dependency's features from the packages that one command builds, and compiles
//! it again for each different choice. This crate's manifest asks for the union, and they all
//! depend on it. xtask's `features` test names any dependency that is missing there.
