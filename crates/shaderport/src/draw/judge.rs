//! One effect on several backends, and the verdict.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::ImageReader;
use shaderport_compare::{
    Comparison, Draw, Further, Listing, Reference, RgbaImage, Standard, Tolerance,
};
use shaderport_frame::{AdapterChoice, BackendError, BackendKind};
use shaderport_scene::SceneError;

use super::{Drawable, Variant, draw_frame};
use crate::gpu::Devices;
use crate::output::Guard;
use crate::{Error, Status};

/// What to draw an effect on, and what to hold it against.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The first is the baseline. With none: `gl-original` if it applies, then [`default_backends`].
    pub backends: Vec<BackendKind>,
    /// With none, the best one.
    pub adapters: Vec<AdapterChoice>,
    /// With none, the scene's.
    pub times: Vec<f32>,
    /// Replaces the scene's.
    pub reference: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Compared {
    pub comparison: Comparison,
    /// `None` if the input did not compile.
    pub drawable: Option<Drawable>,
    /// What each of the comparison's variants was drawn with.
    pub legs: Vec<(BackendKind, AdapterChoice)>,
    pub status: Status,
    /// The pictures and meshes that were read.
    pub files_read: Vec<PathBuf>,
}

/// The backends of our output that this platform can have, and those that it cannot.
pub fn default_backends() -> (Vec<BackendKind>, Vec<BackendKind>) {
    // Apple has no Vulkan, and its OpenGL stops at 4.1.
    let possible = |backend: &BackendKind| {
        !cfg!(target_vendor = "apple")
            || matches!(backend, BackendKind::WgpuWgsl | BackendKind::GlGlsl)
    };
    BackendKind::TRANSLATED.into_iter().partition(possible)
}

/// Writes the report into a folder, and returns the path of its page.
pub fn write_report(all: &[Comparison], folder: &Path, guard: &Guard) -> Result<PathBuf, Error> {
    let files = shaderport_compare::report(all);
    let files: Vec<_> = files.iter().map(|(name, bytes)| (&**name, &**bytes)).collect();
    guard.write_folder(folder, "report".as_ref(), &files)?;
    Ok(folder.join("index.html"))
}

impl Compared {
    pub(crate) fn failed(name: String, error: String, status: Status) -> Self {
        let comparison = Comparison::failed(name, error);
        Self { comparison, drawable: None, legs: Vec::new(), status, files_read: Vec::new() }
    }
}

impl Drawable {
    /// One comparison for each of the plan's times. The only error is a backend that cannot start.
    pub fn compare(&self, devices: &Devices, plan: &Plan) -> Result<Vec<Compared>, Error> {
        let mut backends = plan.backends.clone();
        if backends.is_empty() {
            backends.extend(self.has_original().then_some(BackendKind::GlOriginal));
            backends.extend(default_backends().0);
        }
        let variants: Vec<_> =
            backends.into_iter().map(|backend| (backend, self.variant(backend))).collect();
        let times = if plan.times.is_empty() { &[self.scene.time] } else { &plan.times[..] };
        let at_time = |&time: &f32| {
            let mut drawable = self.clone();
            if time != self.scene.time {
                (drawable.scene.time, drawable.scene.reference) = (time, None);
            }
            if times.len() > 1 {
                drawable.name += &format!(" at {time} s");
            }
            drawable.compare_variants(devices, plan, &variants)
        };
        times.iter().map(at_time).collect()
    }

    /// Draws the given code at the scene's time. A target's refusal fails only its own backend.
    pub fn compare_variants(
        mut self,
        devices: &Devices,
        plan: &Plan,
        variants: &[(BackendKind, Result<Variant, Error>)],
    ) -> Result<Compared, Error> {
        let mut session = Session::new(&self, devices);
        let adapters =
            if plan.adapters.is_empty() { &[AdapterChoice::Auto] } else { &plan.adapters[..] };
        for adapter in adapters {
            for (backend, variant) in variants {
                session.draw(*backend, variant, adapter)?;
            }
        }
        let mut compared = session.judge(plan.reference.as_ref().or(self.scene.reference.as_ref()));
        compared.comparison.sources = self.sources();
        let files = variants.iter().flat_map(|(_, variant)| variant).flat_map(|v| &v.files);
        let listing = |file: &crate::OutputFile| {
            Some(Listing { name: file.name.clone(), text: file.text()?.to_owned() })
        };
        compared.comparison.translations = files.filter_map(listing).collect();
        // Decoded textures are large, and a run may hold thousands of results.
        self.assets = Arc::default();
        compared.drawable = Some(self);
        Ok(compared)
    }

    fn sources(&self) -> Vec<Listing> {
        let mut seen = std::collections::HashSet::new();
        let files = self.effects.iter().flat_map(|effect| effect.sources.files());
        let listing = |(path, text): (&Path, &str)| Listing {
            name: path.file_name().unwrap_or_default().display().to_string(),
            text: text.to_owned(),
        };
        files.filter(|(path, _)| seen.insert(*path)).map(listing).collect()
    }
}

/// The draws of one comparison, as they come in.
struct Session<'a> {
    drawable: &'a Drawable,
    devices: &'a Devices,
    draws: Vec<Draw>,
    legs: Vec<(BackendKind, AdapterChoice)>,
    further: Vec<Further>,
    bare: Option<(RgbaImage, Further)>,
    warnings: Vec<String>,
    files_read: Vec<PathBuf>,
    status: Status,
}

impl<'a> Session<'a> {
    fn new(drawable: &'a Drawable, devices: &'a Devices) -> Self {
        Self {
            drawable,
            devices,
            draws: Vec::new(),
            legs: Vec::new(),
            further: Vec::new(),
            bare: None,
            warnings: Vec::new(),
            files_read: Vec::new(),
            status: Status::Fine,
        }
    }

    fn draw(
        &mut self,
        backend: BackendKind,
        variant: &Result<Variant, Error>,
        adapter: &AdapterChoice,
    ) -> Result<(), Error> {
        let mut drawn = match variant.as_ref().map(|variant| self.try_draw(variant, adapter)) {
            Ok(Err(error @ Error::Backend(BackendError::Unavailable(_)))) => {
                return Err(Error::Call(format!("{backend}: {error}")));
            }
            Ok(Ok(drawn)) => Ok(drawn),
            Ok(Err(ref error)) | Err(&ref error) => {
                self.status = self.status.max(error.status());
                Err(error.to_string())
            }
        };
        self.legs.push((backend, adapter.clone()));
        self.further.push(
            drawn.as_mut().map(|drawn| std::mem::take(&mut drawn.further)).unwrap_or_default(),
        );
        self.draws.push(Draw {
            backend: backend.to_string(),
            adapter: drawn.as_ref().map(|drawn| drawn.adapter.to_string()).unwrap_or_default(),
            picture: drawn.map(|drawn| drawn.picture),
        });
        Ok(())
    }

    fn try_draw(
        &mut self,
        variant: &Variant,
        adapter: &AdapterChoice,
    ) -> Result<super::Drawn, Error> {
        let built = self.drawable.build(variant)?;
        let drawn = draw_frame(self.devices, variant.backend, adapter, &built.frame)?;
        if self.bare.is_none() {
            let bare = draw_frame(self.devices, variant.backend, adapter, &built.bare())?;
            self.bare = Some((bare.picture, bare.further));
            (self.warnings, self.files_read) = (built.warnings, built.files);
        }
        Ok(drawn)
    }

    fn judge(mut self, reference: Option<&PathBuf>) -> Compared {
        let (name, scene) = (self.drawable.name.clone(), &self.drawable.scene);
        self.files_read.extend(reference.cloned());
        let reference = match reference.map(|path| read_reference(path)).transpose() {
            Ok(reference) => reference,
            Err(error) => return Compared::failed(name, error.to_string(), Status::Trouble),
        };
        let mut tolerance = Tolerance::DEFAULT;
        if let Some(own) = &scene.tolerance {
            tolerance.outliers = own.outliers.unwrap_or(tolerance.outliers);
            tolerance.mean = own.mean.unwrap_or(tolerance.mean);
            self.warnings.push(format!("the scene sets its own tolerance: {}", own.reason));
        }
        let (bare, bare_further) = self.bare.unwrap_or_default();
        let standard = Standard { bare, reference, tolerance };
        let mut comparison = Comparison::judge(name, self.draws, standard);
        comparison.judge_further(&self.further, &bare_further);
        comparison.notes = self.warnings.iter().map(|text| format!("warning: {text}")).collect();
        let status =
            self.status.max(if comparison.passed() { Status::Fine } else { Status::Findings });
        Compared {
            comparison,
            drawable: None,
            legs: self.legs,
            status,
            files_read: self.files_read,
        }
    }
}

fn read_reference(path: &Path) -> Result<Reference, SceneError> {
    let decode = || {
        let mut reader = ImageReader::open(path)?.with_guessed_format()?;
        let mut limits = image::Limits::default();
        limits.max_image_width = Some(shaderport_scene::limits::MAX_SIDE);
        limits.max_image_height = limits.max_image_width;
        reader.limits(limits);
        reader.decode()
    };
    let fault = |error: image::ImageError| SceneError::File {
        path: path.into(),
        reason: error.to_string(),
    };
    decode().map(Reference::from).map_err(fault)
}
