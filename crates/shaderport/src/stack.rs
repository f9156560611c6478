//! A stack of known size for the compiler, whatever thread its caller is on.

use std::cell::Cell;
use std::thread;

/// Many times what the deepest tree that the parser accepts needs, in a debug build too. Only the
/// pages that are touched take memory.
const STACK_BYTES: usize = 64 << 20;

thread_local! {
    static AMPLE: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` on a thread whose stack no shader can overflow.
///
/// Translating does this by itself. Wrap a loop of many translations to start only one thread.
pub fn with_ample_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if AMPLE.get() {
        return work();
    }
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            AMPLE.set(true);
            work()
        });
        let outcome = thread.expect("the system starts a thread").join();
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// A thread a core, each with such a stack. It is made on first use.
#[cfg(feature = "pipeline")]
pub(crate) fn pool() -> &'static rayon::ThreadPool {
    static POOL: std::sync::LazyLock<rayon::ThreadPool> = std::sync::LazyLock::new(|| {
        let builder = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
        builder.start_handler(|_| AMPLE.set(true)).build().expect("the system starts threads")
    });
    &POOL
}
