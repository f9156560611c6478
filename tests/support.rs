//! What the test modules share.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use shaderport::compare::{Comparison, RgbaImage, Tolerance};
use shaderport::draw::{Drawable, Plan, SceneEdits, write_report};
use shaderport::frame::{AdapterChoice, BackendKind};
use shaderport::gpu::Devices;
use shaderport::output::{Guard, Overwrite, safe_name};
use shaderport::scene::{self, Scene};
use shaderport::{Disk, Files, Input, Options, SourceOptions, batch};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_shaderport");

/// A path from the repository's root.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().join(path)
}

/// The workers that all tests draw with.
pub fn devices() -> &'static Devices {
    static DEVICES: LazyLock<Devices> = LazyLock::new(|| Devices::with_worker(PROGRAM));
    &DEVICES
}

/// Software where there is a choice, since that is what drew the engines' pictures.
fn adapter() -> AdapterChoice {
    static HAS_CHOICE: LazyLock<bool> = LazyLock::new(|| devices().has_card_and_software());
    if *HAS_CHOICE { AdapterChoice::Software } else { AdapterChoice::Auto }
}

/// Every effect in `sources/`.
pub fn sources() -> Vec<Input> {
    let inputs = Input::find(&[repository("sources")], &SourceOptions::default(), None).unwrap();
    let opened = batch::open(inputs, &Options::default(), &SceneEdits::default());
    opened.into_iter().map(|one| one.input).collect()
}

/// Draws each probe of a folder on every backend, and holds it against its engine's picture.
///
/// A probe is a shader `NAME.*` beside a picture `NAME.png`. Its scene is `NAME.toml`, or else the
/// folder's `scene.toml`, which may also hold `from`, `stage`, `vertex` and so on. A shader that
/// lacks a picture fails, unless a scene names it as its `vertex`.
pub fn check_probes(folder: &str, source: SourceOptions, tolerance: Tolerance) {
    let folder = repository(folder);
    let options = Options { source, ..Options::default() };
    let mut probes = Disk.list(&folder);
    probes.retain(|path| {
        path.parent() == Some(&folder) && shaderport_engines::family_by_name(path).is_some()
    });
    let scene_of = |path: &Path| {
        let files = [path.with_extension("toml"), folder.join("scene.toml")];
        let file = files.iter().find(|file| file.exists());
        file.map_or_else(Scene::default, |file| Scene::load(file).unwrap())
    };
    let mut vertices = Vec::from_iter(options.source.vertex.clone());
    vertices.extend(probes.iter().filter_map(|path| scene_of(path).object.vertex));
    probes.retain(|path| !vertices.contains(path));
    assert!(!probes.is_empty(), "{} holds no probe", folder.display());

    let compare_probe = |path: PathBuf| {
        let (mut scene, reference) = (scene_of(&path), path.with_extension("png"));
        let size = image::image_dimensions(&reference);
        scene.size = size.unwrap_or_else(|error| panic!("{}: {error}", reference.display())).into();
        scene.reference = Some(reference);
        scene.tolerance.get_or_insert(scene_tolerance(tolerance));
        match Drawable::of_file(&path, &options, &scene.into()) {
            Ok(drawable) => compare(&drawable),
            Err(error) => Comparison::failed(path.display().to_string(), error.to_string()),
        }
    };
    assert_passed(batch::map(probes, compare_probe));
}

pub fn scene_tolerance(tolerance: Tolerance) -> scene::Tolerance {
    let (outliers, mean) = (Some(tolerance.outliers), Some(tolerance.mean));
    scene::Tolerance { outliers, mean, reason: "the test asks for it".into() }
}

/// Draws on every backend that applies.
pub fn compare(drawable: &Drawable) -> Comparison {
    let plan = Plan { adapters: vec![adapter()], ..Plan::default() };
    drawable.compare(devices(), &plan).unwrap().remove(0).comparison
}

/// If any failed, writes a report of them under `target/tmp` and panics.
pub fn assert_passed(comparisons: impl IntoIterator<Item = Comparison>) {
    let failed: Vec<_> = comparisons.into_iter().filter(|one| !one.passed()).collect();
    if failed.is_empty() {
        return;
    }
    let name = safe_name(std::thread::current().name().unwrap_or("report"));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let page = write_report(&failed, &folder, &Guard::new(Overwrite::Anything, [])).unwrap();
    panic!("{}see {}", shaderport::compare::table(&failed), page.display());
}

pub fn draw(drawable: &Drawable, backend: BackendKind) -> RgbaImage {
    drawable.draw(devices(), backend, &adapter()).unwrap().picture
}

/// A temporary folder, in which the program can be run.
pub struct Folder(tempfile::TempDir);

/// How a run of the program went.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    /// Each file is a path in the folder and a text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The paths of the visible files in and below one of its folders.
    pub fn list(&self, name: &str) -> Vec<String> {
        let root = self.path(name);
        let relative = |path: PathBuf| path.strip_prefix(&root).unwrap().display().to_string();
        Disk.list(&root).into_iter().map(relative).map(|path| path.replace('\\', "/")).collect()
    }

    /// Compiles one of its files, in the scene that the TOML describes.
    pub fn drawable(&self, name: &str, scene: &str) -> Drawable {
        let scene = Scene::parse(scene, self.0.path()).unwrap();
        Drawable::of_file(self.path(name), &Options::default(), &scene.into()).unwrap()
    }

    /// Runs the program in the folder, with arguments that are split at spaces.
    pub fn run(&self, arguments: &str) -> Run {
        self.run_command(Command::new(PROGRAM).args(arguments.split_whitespace()))
    }

    pub fn run_command(&self, command: &mut Command) -> Run {
        let output = command.current_dir(self.0.path()).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        let status = output.status.code().unwrap_or_else(|| panic!("{}: {stderr}", output.status));
        Run { status, stdout, stderr }
    }
}

impl Run {
    /// Asserts the exit status, and that the output holds a text.
    #[track_caller]
    pub fn expect(self, status: i32, text: &str) -> Self {
        let said = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(
            self.status == status && said,
            "expected status {status} and {text:?}, got {}:\n{}{}",
            self.status,
            self.stdout,
            self.stderr
        );
        self
    }
}
