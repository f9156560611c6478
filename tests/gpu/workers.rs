//! A frame that hangs or kills its worker fails alone. Only software adapters are put through this.

use std::time::Duration;

use shaderport::frame::{AdapterChoice, BackendError, BackendKind};
use shaderport::gpu::Devices;

use super::fragment;
use crate::support::{Folder, PROGRAM};

fn folder() -> Folder {
    let endless = "color = gl_FragCoord; while (stop < 1.0) color = sin(color * 3.0) + cos(color);";
    Folder::with(&[
        ("endless.frag", &fragment("uniform float stop;", endless)),
        ("fine.frag", &fragment("", "color = vec4(0, 1, 0, 1);")),
    ])
}

#[test]
fn a_shader_that_never_ends_fails_and_the_next_is_drawn() {
    let (folder, limit) = (folder(), Duration::from_secs(1));
    let (kind, software) = (BackendKind::GlGlsl, &AdapterChoice::Software);
    let frame = |name, scene| folder.drawable(name, scene).frame(kind).unwrap().frame;
    let devices = Devices::with_worker(PROGRAM).with_time_limit(limit);
    let endless = devices.draw(kind, software, &frame("endless.frag", "size = [2048, 2048]"));
    assert_eq!(endless.unwrap_err(), BackendError::TimedOut(limit));
    let devices = devices.with_time_limit(shaderport::gpu::DEFAULT_TIME_LIMIT);
    let (_, output) = devices.draw(kind, software, &frame("fine.frag", "")).unwrap();
    assert_eq!(output.pictures[0].texel(0, 0), [0.0, 1.0, 0.0, 1.0]);
}

#[cfg(unix)]
#[test]
fn a_crash_fails_one_frame_and_one_worker_draws_the_rest() {
    let folder = folder();
    let script = format!(
        "#!/bin/sh\necho >> \"$0.starts\"\n[ -e \"$0.crashed\" ] && exec '{PROGRAM}' \"$@\"\n\
         touch \"$0.crashed\"; echo 'driver fault' >&2; kill -KILL $$\n"
    );
    // A file that this process had open for writing could be busy when it is run.
    folder.write("script", script);
    folder.run_command(std::process::Command::new("install").args(["script", "worker"]));
    let devices = Devices::with_worker(folder.path("worker"));
    let kind = BackendKind::GlGlsl;
    let frame = folder.drawable("fine.frag", "").frame(kind).unwrap().frame;
    let draw = || devices.draw(kind, &AdapterChoice::Software, &frame);
    let crash = draw().unwrap_err().to_string();
    assert!(crash.contains("SIGKILL") && crash.contains("driver fault"), "{crash}");
    assert!(draw().is_ok() && draw().is_ok());
    assert_eq!(folder.read("worker.starts").lines().count(), 2);
}

#[test]
fn adapters_are_listed_and_a_missing_one_is_the_machine_s_fault() {
    let folder = folder();
    folder.run("adapters").expect(0, "Vulkan  software").expect(0, "OpenGL  software");
    folder
        .run("compare fine.frag --adapter no-such-card")
        .expect(2, "no adapter is `no-such-card`");
}

#[test]
fn timing_gives_each_backend_a_frame_time_and_a_compile_time() {
    let run = folder().run("compare fine.frag --timing --runs 2 --adapter software");
    let timed = run.stdout.lines().filter(|line| line.contains("ms of wall time a frame"));
    assert_eq!(timed.filter(|line| line.ends_with("ms to compile")).count(), 6, "{run:?}");
}
