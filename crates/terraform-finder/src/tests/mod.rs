//! The finder as a whole. Scripts stand in for programs, and a loopback server for the archive.

mod choice;
mod install;
mod machine;
mod search;
mod server;
