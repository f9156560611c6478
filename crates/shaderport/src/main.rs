//! The `shaderport` program.

mod cli;

fn main() -> std::process::ExitCode {
    shaderport::gpu::serve_if_worker();
    cli::run().into()
}
