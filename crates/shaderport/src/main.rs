//! The `shaderport` program.

mod cli;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    shaderport::gpu::serve_if_worker();
    cli::run().into()
}
