//! The worker's side: requests in, replies out.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use shaderport_frame::{
    Adapter, AdapterChoice, Api, Backend, BackendError, BackendKind, Frame, Output, Timing,
};

/// The one argument that a worker is started with.
pub(super) const WORKER_ARGUMENT: &str = "--draw-worker";

static CAN_SERVE: AtomicBool = AtomicBool::new(false);

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) kind: BackendKind,
    pub(super) choice: AdapterChoice,
    pub(super) task: Task,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Task {
    Open,
    List,
    Draw(Frame),
    Time(Frame, u32),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Answer {
    Opened,
    Listed(Vec<Adapter>),
    Drawn(Output),
    Timed(Timing),
}

pub(super) type Reply = Result<(Adapter, Answer), BackendError>;

/// Call this first in `main`. In a process that was started as a worker it does not return; in any
/// other it lets [`Devices`](super::Devices) start copies of the program as workers.
pub fn serve_if_worker() {
    CAN_SERVE.store(true, Ordering::Relaxed);
    if std::env::args_os().nth(1).is_none_or(|argument| argument != WORKER_ARGUMENT) {
        return;
    }
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || {
        while receive(&mut io::stdin()).is_ok_and(|request| sender.send(request).is_ok()) {}
        drop(sender);
        // If the parent died during a draw that never ends, nobody else will stop it.
        std::thread::sleep(super::worker::TIME_TO_LEAVE * 2);
        std::process::abort();
    });
    crate::with_ample_stack(|| serve(requests, |reply| send(&mut io::stdout(), &reply).is_ok()));
    std::process::exit(0);
}

pub(super) fn own_program() -> Option<PathBuf> {
    CAN_SERVE.load(Ordering::Relaxed).then(std::env::current_exe)?.ok()
}

/// Answers requests until they end or a reply cannot be delivered.
pub(super) fn serve(requests: mpsc::Receiver<Request>, mut deliver: impl FnMut(Reply) -> bool) {
    let mut backends = HashMap::new();
    for Request { kind, choice, task } in requests {
        let backend = match backends.entry((kind, choice.clone())) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(open(kind, &choice)),
        };
        let backend = backend.as_mut().map_err(|error| error.clone());
        if !deliver(backend.and_then(|backend| answer(&mut **backend, kind, task))) {
            return;
        }
    }
}

fn open(kind: BackendKind, choice: &AdapterChoice) -> Result<Box<dyn Backend>, BackendError> {
    match kind.api() {
        Api::Wgpu => shaderport_backend_wgpu::open(kind, choice),
        Api::OpenGl => shaderport_backend_gl::open(kind, choice),
    }
}

fn answer(backend: &mut dyn Backend, kind: BackendKind, task: Task) -> Reply {
    let answer = match task {
        Task::Open => Answer::Opened,
        Task::List => Answer::Listed(match kind.api() {
            Api::Wgpu => shaderport_backend_wgpu::adapters(),
            Api::OpenGl => shaderport_backend_gl::adapters(),
        }),
        Task::Draw(frame) => Answer::Drawn(backend.draw(&frame)?),
        Task::Time(frame, runs) => Answer::Timed(backend.time(&frame, runs)?),
    };
    Ok((backend.adapter().clone(), answer))
}

/// Writes a message after its length.
pub(super) fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    pipe.write_all(&(bytes.len() as u64).to_le_bytes())?;
    pipe.write_all(&bytes)?;
    pipe.flush()
}

pub(super) fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 8];
    pipe.read_exact(&mut length)?;
    let mut bytes = Vec::new();
    pipe.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}
