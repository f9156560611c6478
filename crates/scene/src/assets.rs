//! Pictures and meshes from files, read once.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use crate::limits::MAX_ASSET_BYTES;
use crate::{Image, Mesh, SceneError};

/// Keeps decoded files for the next frame. A file that has changed since is read again.
#[derive(Debug, Default)]
pub struct Assets {
    images: Shelf<Image>,
    meshes: Shelf<Mesh>,
}

impl Assets {
    pub(crate) fn image(&self, path: &Path) -> Result<Arc<Image>, SceneError> {
        self.images.get(path, Image::load)
    }

    pub(crate) fn mesh(&self, path: &Path) -> Result<Arc<Mesh>, SceneError> {
        self.meshes.get(path, Mesh::load)
    }
}

type Dated<T> = (Option<SystemTime>, Arc<T>);

#[derive(Debug)]
struct Shelf<T>(Mutex<HashMap<PathBuf, Dated<T>>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Shelf<T> {
    fn get(
        &self,
        path: &Path,
        load: fn(&Path) -> Result<T, SceneError>,
    ) -> Result<Arc<T>, SceneError> {
        let shelf = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let modified = path.metadata().and_then(|file| file.modified()).ok();
        if let Some((_, kept)) = shelf().get(path).filter(|(then, _)| *then == modified) {
            return Ok(Arc::clone(kept));
        }
        let loaded = Arc::new(load(path)?);
        shelf().insert(path.to_owned(), (modified, Arc::clone(&loaded)));
        Ok(loaded)
    }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, SceneError> {
    let about = path.metadata().map_err(|error| SceneError::file(path, error))?;
    if !about.is_file() {
        return Err(SceneError::file(path, "it is not a file"));
    }
    if about.len() > MAX_ASSET_BYTES {
        let reason = format!("the file is over the limit of {} MiB", MAX_ASSET_BYTES >> 20);
        return Err(SceneError::file(path, reason));
    }
    let mut bytes = Vec::with_capacity(about.len() as usize);
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_ASSET_BYTES).read_to_end(&mut bytes))
        .map_err(|error| SceneError::file(path, error))?;
    Ok(bytes)
}
