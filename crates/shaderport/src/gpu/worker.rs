//! The parent's side of one worker.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use shaderport_frame::{AdapterChoice, BackendError, BackendKind};

use super::server::{self, Reply, Request, WORKER_ARGUMENT};

/// How long an idle worker gets to close its drivers, which then finish writing their caches.
pub(super) const TIME_TO_LEAVE: Duration = Duration::from_secs(2);

/// Whether the drivers of a worker process may reuse shaders that they compiled before.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Caches {
    On,
    Off,
}

pub(super) struct Worker {
    /// Closing this tells the worker to leave.
    requests: Option<Sender<Request>>,
    replies: Receiver<Reply>,
    process: Option<Process>,
    opened: Vec<(BackendKind, AdapterChoice)>,
}

struct Process {
    child: Child,
    /// The last line that it wrote to stderr, once it has ended.
    last_words: Receiver<String>,
}

impl Worker {
    pub(super) fn start(program: Option<&Path>, caches: Caches) -> Result<Self, BackendError> {
        let (requests, incoming) = mpsc::channel();
        let (outgoing, replies) = mpsc::channel();
        let process = match program {
            Some(program) => {
                Some(Process::start(program, caches, incoming, outgoing).map_err(|error| {
                    BackendError::Unavailable(format!("cannot run {}: {error}", program.display()))
                })?)
            }
            None => {
                let serve = move || {
                    // The parent takes the channel's closing to mean that the drivers are closed.
                    let outgoing = outgoing;
                    server::serve(incoming, |reply| outgoing.send(reply).is_ok());
                };
                thread::spawn(move || crate::with_ample_stack(serve));
                None
            }
        };
        Ok(Self { requests: Some(requests), replies, process, opened: Vec::new() })
    }

    pub(super) fn has_opened(&self, kind: BackendKind, choice: &AdapterChoice) -> bool {
        self.opened.iter().any(|opened| (opened.0, &opened.1) == (kind, choice))
    }

    pub(super) fn ask(&mut self, request: Request, time_limit: Duration) -> Reply {
        if !self.has_opened(request.kind, &request.choice) {
            self.opened.push((request.kind, request.choice.clone()));
        }
        // A worker that is gone shows below.
        if let Some(requests) = &self.requests {
            _ = requests.send(request);
        }
        self.replies.recv_timeout(time_limit).unwrap_or_else(|error| {
            let ending = self.process.take().map(Process::end);
            Err(match error {
                RecvTimeoutError::Timeout => BackendError::TimedOut(time_limit),
                RecvTimeoutError::Disconnected => {
                    BackendError::Crashed(ending.unwrap_or_else(|| "its thread panicked".into()))
                }
            })
        })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.requests = None;
        _ = self.replies.recv_timeout(TIME_TO_LEAVE);
        self.process.take().map(Process::end);
    }
}

impl Process {
    /// Each pipe has a thread, so that a worker that stops reading cannot block its parent.
    fn start(
        program: &Path,
        caches: Caches,
        requests: Receiver<Request>,
        replies: Sender<Reply>,
    ) -> std::io::Result<Self> {
        let mut command = Command::new(program);
        command.arg(WORKER_ARGUMENT).stdin(Stdio::piped());
        if caches == Caches::Off {
            command.env("MESA_SHADER_CACHE_DISABLE", "true").env("__GL_SHADER_DISK_CACHE", "0");
        }
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut input), Some(mut output), Some(errors)) = pipes else {
            unreachable!("all three were asked for");
        };
        thread::spawn(move || requests.iter().try_for_each(|next| server::send(&mut input, &next)));
        thread::spawn(move || {
            while server::receive(&mut output).is_ok_and(|reply| replies.send(reply).is_ok()) {}
        });
        let (speak, last_words) = mpsc::channel();
        thread::spawn(move || {
            let lines = BufReader::new(errors).split(b'\n').map_while(Result::ok);
            let telling = lines.filter(|line| !line.is_empty() && !line.starts_with(b"note: "));
            telling.last().map(|line| speak.send(String::from_utf8_lossy(&line).into_owned()))
        });
        Ok(Self { child, last_words })
    }

    /// Stops the process if it still runs, and says how it ended.
    fn end(mut self) -> String {
        _ = self.child.kill();
        let status = self.child.wait().map_or_else(|error| error.to_string(), |it| it.to_string());
        match self.last_words.recv_timeout(TIME_TO_LEAVE) {
            Ok(words) => format!("{status}; {}", words.trim()),
            Err(_) => status,
        }
    }
}
