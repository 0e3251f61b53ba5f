use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use wait_timeout::ChildExt;

use crate::janitor::{Chore, Janitor};

/// What a process prints beyond this, on either stream, is read and thrown away.
const MAX_OUTPUT_BYTES: u64 = 128 << 20;

/// A process group. Everything in it is killed when it is dropped.
#[derive(Debug)]
pub struct Group(Option<Janitor>);

impl Group {
    /// Starts `command` in a new group, which the terminal's Ctrl-C does not reach.
    pub fn spawn(mut command: Command) -> io::Result<(Self, Child)> {
        let group = Self(Janitor::start(Chore::KillGroup, "".as_ref())?);
        #[cfg(unix)]
        if let Some(leader) = &group.0 {
            std::os::unix::process::CommandExt::process_group(
                &mut command,
                leader.pid.cast_signed(),
            );
        }
        // A newly written program is busy while another thread's fork holds a copy of its handle.
        for _ in 0..40 {
            match command.spawn() {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                    thread::sleep(Duration::from_millis(50));
                }
                spawned => return Ok((group, spawned?)),
            }
        }
        Ok((group, command.spawn()?))
    }

    fn interrupt(&self) -> io::Result<()> {
        #[cfg(unix)]
        if let Some(leader) = &self.0 {
            use nix::sys::signal::{Signal, killpg};
            return Ok(killpg(
                nix::unistd::Pid::from_raw(leader.pid.cast_signed()),
                Signal::SIGINT,
            )?);
        }
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// A running program whose output is being collected. Dropping it ends it and its children.
#[derive(Debug)]
pub struct Process {
    group: Option<Group>,
    child: Child,
    streams: [Receiver<Vec<u8>>; 2],
}

impl Process {
    /// Starts `command` without input, and collects up to 128 MiB of each output stream.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        command.stderr(Stdio::piped());
        Self::spawn_with_own_stderr(command)
    }

    /// Like [`spawn`](Self::spawn), but standard error goes where `command` says.
    pub fn spawn_with_own_stderr(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::null()).stdout(Stdio::piped());
        let (group, mut child) = Group::spawn(command)?;
        Ok(Self {
            group: Some(group),
            streams: [collect(child.stdout.take()), collect(child.stderr.take())],
            child,
        })
    }

    /// The exit status, if the program ends within `limit`.
    pub fn wait_for(&mut self, limit: Duration) -> io::Result<Option<ExitStatus>> {
        self.child.wait_timeout(limit)
    }

    /// Does what Ctrl-C does in a terminal: signals the program and all its children. Unix only.
    pub fn interrupt(&self) -> io::Result<()> {
        self.group.as_ref().map_or(Ok(()), Group::interrupt)
    }

    /// Waits for the program for as long as it takes, and returns what it printed.
    pub fn output(mut self) -> io::Result<Output> {
        self.child.wait()?;
        self.stop()
    }

    /// Kills whatever still runs, and returns what was printed.
    pub fn stop(mut self) -> io::Result<Output> {
        let status = self.kill()?;
        // A child that has left the group can hold a pipe open for ever.
        let [stdout, stderr] = self
            .streams
            .each_ref()
            .map(|it| it.recv_timeout(Duration::from_secs(5)).unwrap_or_default());
        Ok(Output {
            status,
            stdout,
            stderr,
        })
    }

    fn kill(&mut self) -> io::Result<ExitStatus> {
        self.group = None;
        // Fails only if the program has ended already.
        let _ = self.child.kill();
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

fn collect(stream: Option<impl Read + Send + 'static>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    if let Some(mut stream) = stream {
        thread::spawn(move || {
            let mut kept = Vec::new();
            let _ = stream
                .by_ref()
                .take(MAX_OUTPUT_BYTES)
                .read_to_end(&mut kept);
            let _ = sender.send(kept);
            let _ = io::copy(&mut stream, &mut io::sink());
        });
    }
    receiver
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_child_that_was_left_behind_ends_with_its_parent() {
        let mut command = Command::new("sh");
        command.args(["-c", "sleep 600 & echo started"]);
        // The output ends only when `sleep`, which shares the pipe, is gone.
        let output = Process::spawn(command).unwrap().output().unwrap();
        assert_eq!(output.stdout, b"started\n");
    }
}
