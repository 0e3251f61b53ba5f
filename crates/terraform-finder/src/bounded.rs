//! Runs a program that may hang, flood its output or leave children behind.

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use supervisor::Group;
use wait_timeout::ChildExt;

const MAX_OUTPUT_KIB: usize = 256;
const POLL: Duration = Duration::from_millis(50);

/// Each message continues a sentence whose subject is the program.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("could not be run: {0}")]
    Io(#[from] io::Error),
    #[error("did not finish within {0:?}")]
    Hung(Duration),
    #[error("printed more than {MAX_OUTPUT_KIB} KiB")]
    Flooded,
    #[error("ended with {status} and printed {}", excerpt(.output))]
    Failed { status: ExitStatus, output: String },
}

/// Returns stdout and stderr, interleaved, if the program succeeds.
pub(crate) fn run(mut command: Command, limit: Duration) -> Result<String, Failure> {
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null());
    command.stdout(writer.try_clone()?).stderr(writer);
    let (group, mut child) = Group::spawn(command)?;

    let chunks = read_in_background(reader);
    let mut output = Vec::new();
    let status = watch(&mut child, &chunks, &mut output, limit);

    drop(group);
    // Fails only if the program has ended already.
    let _ = child.kill();
    child.wait()?;

    let status = status?;
    while let Ok(chunk) = chunks.recv_timeout(Duration::from_secs(1)) {
        append(&mut output, &chunk)?;
    }
    let output = String::from_utf8_lossy(&output).into_owned();
    if status.success() {
        Ok(output)
    } else {
        Err(Failure::Failed { status, output })
    }
}

/// The end of a program's output, where errors are, made safe to print on one line.
pub(crate) fn excerpt(output: &str) -> String {
    const MAX_CHARS: usize = 300;
    let words: Vec<_> = output
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect();
    let line = words.join(" ");
    match line.char_indices().nth_back(MAX_CHARS) {
        Some((start, _)) => format!("\"…{}\"", &line[start..]),
        None if line.is_empty() => "nothing".to_owned(),
        None => format!("\"{line}\""),
    }
}

fn read_in_background(mut reader: io::PipeReader) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut buffer = [0; 8192];
        loop {
            match reader.read(&mut buffer) {
                Ok(count @ 1..) if sender.send(buffer[..count].to_vec()).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    });
    receiver
}

fn watch(
    child: &mut Child,
    chunks: &Receiver<Vec<u8>>,
    output: &mut Vec<u8>,
    limit: Duration,
) -> Result<ExitStatus, Failure> {
    let deadline = Instant::now() + limit;
    while Instant::now() < deadline {
        let status = match chunks.recv_timeout(POLL) {
            Ok(chunk) => {
                append(output, &chunk)?;
                continue;
            }
            // The pipe may be held open by a child that the program left behind.
            Err(RecvTimeoutError::Timeout) => child.try_wait()?,
            Err(RecvTimeoutError::Disconnected) => child.wait_timeout(POLL)?,
        };
        if let Some(status) = status {
            return Ok(status);
        }
    }
    Err(Failure::Hung(limit))
}

fn append(output: &mut Vec<u8>, chunk: &[u8]) -> Result<(), Failure> {
    output.extend_from_slice(chunk);
    if output.len() > MAX_OUTPUT_KIB * 1024 {
        return Err(Failure::Flooded);
    }
    Ok(())
}
