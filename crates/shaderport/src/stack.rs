//! A stack of known size for the compiler, whatever thread its caller is on.

/// Many times what the deepest tree that the parser accepts needs, in a debug build too. Only the
/// pages that are touched take memory.
const STACK_BYTES: usize = 64 << 20;

/// Runs `work` on a stack that no shader can overflow.
///
/// Translating does this by itself. Wrap a loop of many translations to make only one stack.
pub fn with_ample_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_BYTES / 2, STACK_BYTES, work)
}

/// A thread a core, each with such a stack. It is made on first use.
#[cfg(feature = "pipeline")]
pub(crate) fn pool() -> &'static rayon::ThreadPool {
    static POOL: std::sync::LazyLock<rayon::ThreadPool> = std::sync::LazyLock::new(|| {
        let builder = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
        builder.build().expect("the system starts threads")
    });
    &POOL
}
