//! An engine's own shader text, parsed once.

use std::sync::{Arc, OnceLock};

use shaderport_source::{Diagnostics, Failed, FileId, MemoryFiles, SourceMap};
use shaderport_syntax::{self as syntax, ast};

pub(crate) struct Template {
    name: &'static str,
    language: syntax::Language,
    text: &'static str,
    parsed: OnceLock<Parsed>,
}

struct Parsed {
    text: Arc<str>,
    unit: Result<ast::Unit, Failed>,
    diagnostics: Diagnostics,
}

impl Template {
    pub(crate) const fn new(
        name: &'static str,
        language: syntax::Language,
        text: &'static str,
    ) -> Self {
        Self { name, language, text, parsed: OnceLock::new() }
    }

    pub(crate) fn load(
        &self,
        sources: &mut SourceMap,
        diagnostics: &mut Diagnostics,
    ) -> Result<&ast::Unit, Failed> {
        let parsed = self.parsed.get_or_init(|| self.parse());
        sources.set_engine(self.name, parsed.text.clone());
        diagnostics.extend(parsed.diagnostics.iter().cloned());
        parsed.unit.as_ref().map_err(|failed| *failed)
    }

    fn parse(&self) -> Parsed {
        let (mut sources, mut diagnostics) = (SourceMap::default(), Diagnostics::default());
        let (text, no_files) = (Arc::<str>::from(self.text), MemoryFiles::default());
        sources.set_engine(self.name, text.clone());
        let options = syntax::Options::new(self.language, &no_files);
        let unit = syntax::parse(FileId::ENGINE, &options, &mut sources, &mut diagnostics);
        Parsed { text, unit, diagnostics }
    }
}
