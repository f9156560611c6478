//! The programs of one pass, compiled, linked, and given the pass's values and textures.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use shaderport_ir::{
    BinaryOp, Compare, Expr, Meaning, Program, Stage, Stmt, StmtKind, Storage, Type,
};
use shaderport_source::{Failed, Span};
use shaderport_syntax::{self as syntax, Language, ast};

use super::library::{file_name, folder_of};
use super::material::Translator;
use super::params::{Setter, Setting};
use super::pass::PassSettings;
use super::program::Declaration;
use super::script::Object;
use super::{Refusal, fixed};
use crate::cg::{Assembly, Parameter, StageSource, before_exits};
use crate::{cg, glsl, link};

/// A program as a pass uses it.
#[derive(Clone)]
pub(super) struct Reference<'a> {
    pub program: Declaration,
    /// The pass's `vertex_program_ref`; `None` for a program translated alone.
    pub block: Option<&'a Object>,
}

struct ParsedStage {
    stage: Stage,
    unit: Rc<ast::Unit>,
    entry: shaderport_source::Name,
    named_at: Span,
    settings: Vec<Setting>,
}

impl Translator<'_, '_> {
    /// A stage that a pass has no program for is fixed-function, unless the program `is_lone`.
    pub(super) fn compile(
        &mut self,
        references: &[Reference],
        pass: &PassSettings,
        is_lone: bool,
        span: Span,
    ) -> Result<Program, Refusal> {
        let mut stages = Vec::new();
        for reference in references {
            stages.push(self.parse_stage(reference)?);
        }
        let language = references.first().map_or(Language::Cg, |first| first.program.language);
        if language == Language::Glsl {
            if stages.len() < 2 && !is_lone {
                return Err(Refusal::Skipped(
                    span,
                    "it pairs a GLSL program with a fixed-function stage".into(),
                ));
            }
            return Ok(self.compile_glsl(&stages, pass)?);
        }
        if !is_lone {
            self.add_fixed_stages(&mut stages, pass, span)?;
        }
        Ok(self.compile_cg(stages, pass)?)
    }

    fn parse_stage(&mut self, reference: &Reference) -> Result<ParsedStage, Failed> {
        let program = &reference.program;
        let mut settings = Vec::new();
        for block in program.defaults.iter().chain(reference.block) {
            self.read_settings(block, program, &mut settings);
        }
        let (entry, named_at) = (program.entry.text.clone(), program.entry.span);
        Ok(ParsedStage {
            stage: program.stage,
            unit: self.unit(program)?,
            entry,
            named_at,
            settings,
        })
    }

    fn read_settings(
        &mut self,
        block: &Object,
        program: &Declaration,
        settings: &mut Vec<Setting>,
    ) {
        for line in &block.properties {
            if line.name.text == "shared_params_ref" {
                // A shared set may hold more than this program has, so nothing is said of those.
                let shared = self.library.find(
                    "shared_params",
                    line.word(0),
                    &program.script,
                    &mut self.job.sources,
                );
                let lines = shared.iter().flat_map(|found| &found.object().properties);
                settings.extend(
                    lines.filter_map(Setting::parse).map(|one| Setting { span: Span::NONE, ..one }),
                );
            } else if let Some(setting) = Setting::parse(line) {
                settings.push(setting);
            } else {
                self.job
                    .diagnostics
                    .warn(line.span(), "this parameter is not understood, and is ignored");
            }
        }
    }

    fn unit(&mut self, program: &Declaration) -> Result<Rc<ast::Unit>, Failed> {
        let paths: Vec<_> = program.attached.iter().chain([&program.source]).cloned().collect();
        let stage = format!("OGRE_{}_SHADER", program.stage.name().to_uppercase());
        let own =
            [(stage, "1".to_owned()), ("OGRE_NATIVE_GLSL_VERSION_DIRECTIVE".into(), String::new())];
        let key = (paths, [&own[..], &program.defines, &self.job.options.defines].concat());
        if let Some(unit) = self.units.get(&key) {
            return Ok(unit.clone());
        }
        let mut whole = self.parse_file(&program.source, program, &key.1)?;
        for path in &program.attached {
            let attached = self.parse_file(path, program, &key.1)?;
            whole.items.extend(attached.items);
        }
        Ok(self.units.entry(key).or_insert(Rc::new(whole)).clone())
    }

    fn parse_file(
        &mut self,
        path: &Path,
        program: &Declaration,
        defines: &[(String, String)],
    ) -> Result<ast::Unit, Failed> {
        let file = self.job.read(path, program.entry.span)?;
        // OGRE's header for portable shaders states their texture units only from GLSL 4.20 on.
        let is_portable =
            self.job.sources.text(file).is_some_and(|text| text.contains("OgreUnifiedShader.h"));
        let (language, version) = match program.language {
            Language::Cg => ("OGRE_CG", (1, ast::Profile::Core)),
            _ if program.is_es => ("OGRE_GLSLES", (100, ast::Profile::Es)),
            _ => ("OGRE_GLSL", (if is_portable { 420 } else { 120 }, ast::Profile::Compatibility)),
        };
        let tree = self.library.tree;
        let find_include = |name: &str| tree.find(name, folder_of(path));
        let include_dirs: Vec<PathBuf> = self
            .job
            .options
            .include_dirs
            .iter()
            .cloned()
            .chain([folder_of(self.job.path).into()])
            .collect();
        let options = syntax::Options {
            root: Some(&tree.root),
            include_dirs: &include_dirs,
            defines: &[&[(language.to_owned(), version.0.to_string())], defines].concat(),
            find_include: Some(&find_include),
            default_version: version,
            // The items of attached files are joined into one unit, which has one list of defines.
            names_numbers: program.attached.is_empty(),
            ..syntax::Options::new(program.language, self.job.files)
        };
        let mut unit =
            syntax::parse(file, &options, &mut self.job.sources, &mut self.job.diagnostics)?;
        if program.language == Language::Glsl {
            let (number, profile) = version;
            unit.version.get_or_insert(ast::Version {
                number,
                profile,
                span: Span::new(file, 0..0),
            });
        }
        Ok(unit)
    }

    fn add_fixed_stages(
        &mut self,
        stages: &mut Vec<ParsedStage>,
        pass: &PassSettings,
        span: Span,
    ) -> Result<(), Refusal> {
        let has = |stage| stages.iter().any(|parsed| parsed.stage == stage);
        let (has_vertex, has_fragment) = (has(Stage::Vertex), has(Stage::Fragment));
        if !has_fragment && pass.units.len() > fixed::MAX_UNITS {
            return Err(Refusal::Skipped(
                span,
                format!("a fixed-function pass has at most {} texture units", fixed::MAX_UNITS),
            ));
        }
        let vertex = (!has_vertex).then(|| (Stage::Vertex, fixed::vertex(pass)));
        let fragment =
            (!has_fragment).then(|| (Stage::Fragment, fixed::fragment(pass, has_vertex)));
        for (stage, fixed) in vertex.into_iter().chain(fragment) {
            let file = self
                .job
                .sources
                .add(format!("(fixed-function {} stage)", stage.name()), fixed.text);
            let options = syntax::Options::new(Language::Cg, self.job.files);
            let unit =
                syntax::parse(file, &options, &mut self.job.sources, &mut self.job.diagnostics)?;
            stages.push(ParsedStage {
                stage,
                unit: Rc::new(unit),
                entry: stage.name().into(),
                named_at: span,
                settings: fixed.settings,
            });
        }
        stages.sort_by_key(|parsed| parsed.stage);
        Ok(())
    }

    fn compile_cg(
        &mut self,
        stages: Vec<ParsedStage>,
        pass: &PassSettings,
    ) -> Result<Program, Failed> {
        let sources = stages.iter().map(|parsed| StageSource {
            unit: &parsed.unit,
            entry: &parsed.entry,
            stage: Some(parsed.stage),
            named_at: parsed.named_at,
        });
        let mut assembly = Assembly::new(&sources.collect::<Vec<_>>(), self.job)?;
        for (parsed, (_, parameters)) in stages.iter().zip(&mut assembly.parameters) {
            self.set_parameters(&mut assembly.program, parameters, parsed, Language::Cg, pass);
        }
        if self.job.options.drawable {
            cg::add_partner(&mut assembly);
        }
        self.apply_pass(&mut assembly.program, pass);
        assembly.finish(&mut self.job.diagnostics)
    }

    fn compile_glsl(
        &mut self,
        stages: &[ParsedStage],
        pass: &PassSettings,
    ) -> Result<Program, Failed> {
        let units: Vec<_> = stages.iter().map(|parsed| (parsed.stage, &*parsed.unit)).collect();
        let mut program = glsl::assemble(self.job, &units)?;
        if let ([(stage, unit)], true) = (&units[..], self.job.options.drawable) {
            let partner = glsl::partner_for(self.job, &program, *stage, unit)?;
            let pair = if *stage == Stage::Vertex { [*unit, &partner] } else { [&partner, *unit] };
            program =
                glsl::assemble(self.job, &[(Stage::Vertex, pair[0]), (Stage::Fragment, pair[1])])?;
        }
        let mut parameters = Vec::new();
        for (id, variable) in program.variables.iter_mut() {
            match &mut variable.storage {
                Storage::Attribute(attribute) => {
                    attribute.meaning = attribute_meaning(&variable.name).or(attribute.meaning)
                }
                Storage::Resource(resource) => _ = resource.feed.unit.get_or_insert(0),
                _ => {}
            }
            if matches!(variable.storage, Storage::Uniform(_) | Storage::Resource(_)) {
                parameters.push(Parameter {
                    path: variable.name.to_string(),
                    variable: id,
                    register: None,
                });
            }
        }
        for parsed in stages {
            self.set_parameters(&mut program, &mut parameters, parsed, Language::Glsl, pass);
        }
        self.apply_pass(&mut program, pass);
        link::finish(&mut program, &mut self.job.diagnostics)?;
        Ok(program)
    }

    fn set_parameters(
        &mut self,
        program: &mut Program,
        parameters: &mut Vec<Parameter>,
        parsed: &ParsedStage,
        language: Language,
        pass: &PassSettings,
    ) {
        let mut setter =
            Setter { program, parameters, language, pass, diagnostics: &mut self.job.diagnostics };
        parsed.settings.iter().for_each(|setting| setter.set(setting));
    }

    fn apply_pass(&mut self, program: &mut Program, pass: &PassSettings) {
        for (_, variable) in program.variables.iter_mut() {
            let Storage::Resource(resource) = &mut variable.storage else { continue };
            let feed = &mut resource.feed;
            let Some(unit) = feed.unit.and_then(|index| pass.units.get(index as usize)) else {
                continue;
            };
            (feed.sampler, feed.color_space) = (unit.sampler, unit.color_space);
            feed.sampler.mip = unit.sampler.mip.filter(|_| unit.has_mipmaps);
            feed.aliases.extend(
                unit.names
                    .iter()
                    .filter(|name| **name != variable.name)
                    .map(|name| name.to_string()),
            );
            feed.file = unit.file.as_ref().map(|file| self.texture_path(&file.text));
        }
        reject_by_alpha(program, pass.alpha_test);
    }

    /// From the script's folder. A texture that is not there keeps its name, for the host to find.
    fn texture_path(&self, written: &str) -> PathBuf {
        let (tree, folder) = (self.library.tree, folder_of(self.job.path));
        // `sky.jpg` may stand for the six faces of a cube, of which `sky_rt.jpg` is the first.
        let by_face = || {
            let (stem, ending) = file_name(written).rsplit_once('.')?;
            let face = tree.find(&format!("{stem}_rt.{ending}"), folder)?;
            Some(face.with_file_name(file_name(written)))
        };
        let found = tree.find(written, folder).or_else(by_face);
        let found = found.and_then(|path| tree.relative(&path, folder));
        found.unwrap_or_else(|| file_name(written).into())
    }
}

/// The names by which OGRE binds GLSL's attributes.
fn attribute_meaning(name: &str) -> Option<Meaning> {
    Some(match name {
        "vertex" | "position" => Meaning::Position,
        "normal" => Meaning::Normal,
        "colour" => Meaning::Color(0),
        "secondary_colour" => Meaning::Color(1),
        "tangent" => Meaning::Tangent,
        "binormal" => Meaning::Binormal,
        "blendIndices" => Meaning::BoneIndices,
        "blendWeights" => Meaning::BoneWeights,
        _ => Meaning::TexCoord(name.strip_prefix("uv")?.parse().ok().filter(|set| *set < 8)?),
    })
}

/// No API but old OpenGL has an alpha test, so the fragment stage ends with one.
fn reject_by_alpha(program: &mut Program, (test, reference): (Compare, f32)) {
    let is_color =
        |storage: &Storage| matches!(storage, Storage::Output { location: None | Some(0), .. });
    let color =
        program.globals().find(|(_, output)| is_color(&output.storage) && output.ty == Type::VEC4);
    let (Some((color, _)), Some(entry)) = (color, program.entry_point(Stage::Fragment).copied())
    else {
        return;
    };
    let alpha = program.read(color).component(3).apply(shaderport_ir::Builtin::Saturate, []);
    let fails = |op| alpha.binary(op, Expr::float(reference));
    let condition = match test {
        Compare::Always => return,
        Compare::Never => Expr::bool(true),
        Compare::Less => fails(BinaryOp::GreaterEqual),
        Compare::LessEqual => fails(BinaryOp::Greater),
        Compare::Equal => fails(BinaryOp::NotEqual),
        Compare::NotEqual => fails(BinaryOp::Equal),
        Compare::GreaterEqual => fails(BinaryOp::Less),
        Compare::Greater => fails(BinaryOp::LessEqual),
    };
    let accept = vec![Stmt::from(StmtKind::Discard)].into();
    let mut test = Stmt::from(StmtKind::If { condition, accept, reject: Default::default() });
    test.notes = shaderport_source::Notes::line("The pass's alpha_rejection.");
    before_exits(&mut program[entry.function].body, &[test]);
}
