//! `#include`: where a name is looked for, and where it may not lead.

use std::path::{Path, PathBuf};

use shaderport_source::{Diagnostic, Failed, FileId, Span};

use super::Preprocessor;
use super::directive::Line;
use crate::Language;
use crate::limits::MAX_INCLUDE_DEPTH;
use crate::token::Kind;

/// What looking for a file counts as against the limit on tokens.
const SEARCH_COST: usize = 200;
/// Comments are copied each time that a file is included, so its length counts too.
const BYTES_PER_TOKEN: usize = 32;

struct Request {
    /// With `/` between folders.
    name: String,
    /// Written `"name"` rather than `<name>`.
    is_quoted: bool,
}

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, line: &Line) -> Result<(), Failed> {
        self.spend(SEARCH_COST, line.head)?;
        let Some(request) = self.request(line)? else {
            return self.report(line.error("expected `#include \"file\"`"));
        };
        let name = &request.name;
        let is_godot = self.options.language.is_godot();
        if is_godot && !name.ends_with(".gdshaderinc") {
            return self.report(line.error("Godot includes only `.gdshaderinc` files"));
        }
        let Some((path, canonical)) = self.find(&request) else {
            return self.report_missing(line, name);
        };
        if !self.is_within_bounds(&canonical) {
            let reason = format!("`{name}` lies outside the shader's folder and its project");
            let help = "to allow it, name a folder that holds it with `--root` or `-I`";
            return self.report(line.error(reason).with_help(help));
        }
        if self.open.len() > MAX_INCLUDE_DEPTH {
            let reason = format!("includes are nested over the limit of {MAX_INCLUDE_DEPTH} files");
            let error = line.error(reason).with_help("does a file include itself?");
            return Err(self.diagnostics.fail(error));
        }
        let text = match self.included.get(&canonical) {
            Some(None) => return Ok(()),
            Some(Some(text)) => text.clone(),
            None => {
                let source = match self.options.files.read(&path) {
                    Ok(source) => source,
                    Err(why) => {
                        return self.report(line.error(format!("cannot read `{name}`: {why}")));
                    }
                };
                let length = source.len();
                let file = self.sources.add(path, source);
                let text = self.lex(Span::new(file, 0..length))?;
                self.included.insert(canonical, (!is_godot).then(|| text.clone()));
                text
            }
        };
        self.spend(text.source.len() / BYTES_PER_TOKEN, line.head)?;
        self.open_text(text, line.head)
    }

    /// `#pragma once`.
    pub(super) fn include_only_once(&mut self) {
        let path = self.open.last().and_then(|open| self.sources.path(open.text.file));
        if let Some(canonical) = path.and_then(|path| self.options.files.canonical(path).ok()) {
            self.included.insert(canonical, None);
        }
    }

    fn request(&mut self, line: &Line) -> Result<Option<Request>, Failed> {
        let is_godot = self.options.language.is_godot();
        let written = match line.operands.first() {
            Some(first) if first.is_word() && !is_godot => {
                let expanded = self.expand_apart(&line.operands, line.head)?;
                self.spelled_out(&expanded).iter().map(|token| self.symbols.text(token)).collect()
            }
            Some(first) if first.kind == Kind::String => self.symbols.text(first).to_owned(),
            _ if is_godot => return Ok(None),
            _ => self.operand_text(line).to_owned(),
        };
        let is_quoted = written.starts_with('"');
        let (open, close) = if is_quoted { ('"', '"') } else { ('<', '>') };
        let name = written.strip_prefix(open).and_then(|rest| rest.split_once(close));
        Ok(name.map(|(name, _)| Request { name: name.replace('\\', "/"), is_quoted }))
    }

    /// The file's path as it is shown, and its canonical path.
    fn find(&self, request: &Request) -> Option<(PathBuf, PathBuf)> {
        let (options, name) = (self.options, request.name.as_str());
        let beside = self.open.last().and_then(|open| self.folder_of(open.text.file));
        let existing = |path: PathBuf| options.files.is_file(&path).then_some(path);
        let path = if options.language.is_godot() {
            match name.strip_prefix("res://") {
                Some(inner) => {
                    let root = options.root.or(self.folder_of(self.input))?;
                    existing(root.join(inner.trim_start_matches('/')))
                }
                None => existing(beside?.join(name)),
            }
        } else {
            let searched = options.include_dirs.iter().map(PathBuf::as_path).chain(options.root);
            let mut folders = beside.filter(|_| request.is_quoted).into_iter().chain(searched);
            folders
                .find_map(|folder| existing(folder.join(name)))
                .or_else(|| options.find_include?(name))
        }?;
        let canonical = options.files.canonical(&path).ok()?;
        Some((path, canonical))
    }

    fn folder_of(&self, file: FileId) -> Option<&Path> {
        self.sources.path(file)?.parent()
    }

    fn is_within_bounds(&self, canonical: &Path) -> bool {
        let options = self.options;
        let searched = options.include_dirs.iter().map(PathBuf::as_path);
        (options.root.into_iter().chain(self.folder_of(self.input)).chain(searched))
            .filter_map(|folder| options.files.canonical(folder).ok())
            .any(|folder| {
                // The canonical form of a relative folder in memory may be empty.
                canonical
                    .strip_prefix(folder)
                    .is_ok_and(|inner| inner.is_relative() && !inner.starts_with(".."))
            })
    }

    fn report_missing(&mut self, line: &Line, name: &str) -> Result<(), Failed> {
        let help = match self.options.language {
            Language::Godot4 if name.starts_with("res://") => "`--root` names the folder `res://`",
            Language::Godot4 => "the path starts from the folder of the file that includes it",
            _ => "name its folder with `-I`",
        };
        let error = line.error(format!("cannot find `{name}`")).with_help(help);
        if self.options.language != Language::Cg {
            return self.report(error);
        }
        let reason = format!("{}; it is skipped, as cgc does", error.message);
        self.diagnostics.push(Diagnostic::warning(error.span, reason).with_help(help));
        Ok(())
    }
}
