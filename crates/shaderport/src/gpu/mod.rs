//! Draws frames on the machine's adapters, out of harm's way.
//!
//! A driver can crash, and a shader can run for ever. So frames are drawn by worker processes, each
//! of which makes its devices and contexts once. One that dies or overruns fails a single frame.

mod findings;
mod server;
pub mod trace;
mod worker;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;

use shaderport_frame::{Adapter, AdapterChoice, BackendError, BackendKind, Frame, Output, Timing};

pub use self::server::serve_if_worker;
use self::server::{Answer, Request, Task};
use self::worker::{Caches, Worker};

/// How long a frame may take, compiling included, unless [`Devices::with_time_limit`] says.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

/// A pool of workers, as many as there are threads that draw at once.
pub struct Devices {
    /// `None` makes each worker a thread of this process.
    program: Option<PathBuf>,
    time_limit: Duration,
    idle: Mutex<Vec<Worker>>,
    /// A timing holds this alone, so that no other frame shares the adapter with it.
    /// It keeps the worker that times, whose drivers cache no shaders.
    timer: RwLock<Mutex<Option<Worker>>>,
}

impl Default for Devices {
    /// Workers are copies of this program if it called [`serve_if_worker`]. Otherwise they are
    /// threads, and a driver's crash is the program's.
    fn default() -> Self {
        Self {
            program: server::own_program(),
            time_limit: DEFAULT_TIME_LIMIT,
            idle: Mutex::default(),
            timer: RwLock::default(),
        }
    }
}

impl Devices {
    /// Workers are copies of `program`, which must call [`serve_if_worker`].
    pub fn with_worker(program: impl Into<PathBuf>) -> Self {
        Self { program: Some(program.into()), ..Self::default() }
    }

    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Starts a backend, and says which adapter it got.
    pub fn open(&self, kind: BackendKind, choice: &AdapterChoice) -> Result<Adapter, BackendError> {
        Ok(self.ask(kind, choice, Task::Open)?.0)
    }

    /// Whether a card is the best adapter, and every backend can draw in software too.
    pub fn has_card_and_software(&self) -> bool {
        let backends = crate::draw::default_backends().0;
        let is_card = |&kind| self.open(kind, &AdapterChoice::Auto).is_ok_and(|it| !it.software);
        backends.iter().any(is_card)
            && backends.iter().all(|&kind| self.open(kind, &AdapterChoice::Software).is_ok())
    }

    pub fn draw(
        &self,
        kind: BackendKind,
        choice: &AdapterChoice,
        frame: &Frame,
    ) -> Result<(Adapter, Output), BackendError> {
        let _shared = self.timer.read().unwrap_or_else(PoisonError::into_inner);
        match self.ask(kind, choice, Task::Draw(frame.clone()))? {
            (adapter, Answer::Drawn(output)) => Ok((adapter, output)),
            _ => Err(out_of_step()),
        }
    }

    /// Times `runs` runs of the frame, while nothing else is drawn.
    pub fn time(
        &self,
        kind: BackendKind,
        choice: &AdapterChoice,
        frame: &Frame,
        runs: u32,
    ) -> Result<(Adapter, Timing), BackendError> {
        let mut alone = self.timer.write().unwrap_or_else(PoisonError::into_inner);
        let timer = alone.get_mut().unwrap_or_else(PoisonError::into_inner);
        let request =
            Request { kind, choice: choice.clone(), task: Task::Time(frame.clone(), runs) };
        match self.ask_of(timer, Caches::Off, request)? {
            (adapter, Answer::Timed(timing)) => Ok((adapter, timing)),
            _ => Err(out_of_step()),
        }
    }

    /// Every adapter that the API of a backend offers, the best first.
    pub fn adapters(&self, kind: BackendKind) -> Result<Vec<Adapter>, BackendError> {
        match self.ask(kind, &AdapterChoice::Auto, Task::List)? {
            (_, Answer::Listed(adapters)) => Ok(adapters),
            _ => Err(out_of_step()),
        }
    }

    fn ask(&self, kind: BackendKind, choice: &AdapterChoice, task: Task) -> server::Reply {
        let mut worker = self.take_idle(kind, choice);
        let request = Request { kind, choice: choice.clone(), task };
        let reply = self.ask_of(&mut worker, Caches::On, request);
        self.idle().extend(worker);
        reply
    }

    /// Starts a worker if the place is empty, and leaves it there if it can be used again.
    fn ask_of(
        &self,
        place: &mut Option<Worker>,
        caches: Caches,
        request: Request,
    ) -> server::Reply {
        let mut worker = match place.take() {
            Some(worker) => worker,
            None => Worker::start(self.program.as_deref(), caches)?,
        };
        let reply = worker.ask(request, self.time_limit);
        // After a driver's error, the device may be lost.
        let spoilt = matches!(
            reply,
            Err(BackendError::Crashed(_) | BackendError::TimedOut(_) | BackendError::Driver(_))
        );
        *place = Some(worker).filter(|_| !spoilt);
        reply
    }

    /// One that has already started this backend, if any has.
    fn take_idle(&self, kind: BackendKind, choice: &AdapterChoice) -> Option<Worker> {
        let mut idle = self.idle();
        match idle.iter().rposition(|worker| worker.has_opened(kind, choice)) {
            Some(index) => Some(idle.remove(index)),
            None => idle.pop(),
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn out_of_step() -> BackendError {
    BackendError::Crashed("the worker answered another question".to_owned())
}
