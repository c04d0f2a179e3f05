//! What `mortar check` would say, as the protocol has it.

use std::{collections::BTreeMap, path::Path};

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location, PublishDiagnosticsParams, Url};
use mortar_engine::{Diagnostic, PackFile, defs::DefType, lint_level, lint_pack, text::Span};

use super::{positions::range_of, workspace::Workspace};

#[derive(Default)]
pub struct Publisher {
    published: BTreeMap<Url, Vec<lsp_types::Diagnostic>>,
}

impl Publisher {
    /// For each file that is open, or whose problems have changed.
    pub fn changes(&mut self, workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
        workspace.load();
        let open: Vec<_> =
            workspace.open_files().filter_map(|(_, file)| Url::from_file_path(&file.name).ok()).collect();
        let mut now: BTreeMap<_, Vec<_>> =
            open.iter().chain(self.published.keys()).map(|uri| (uri.clone(), Vec::new())).collect();
        for problem in problems(workspace) {
            if let Some(Location { uri, range }) = location(&problem.span) {
                let (all, own) = (now.entry(uri).or_default(), translated(&problem, range));
                all.extend((!all.contains(&own)).then_some(own));
            }
        }
        let changed =
            now.iter().filter(|&(uri, problems)| open.contains(uri) || self.published.get(uri) != Some(problems));
        let changed =
            changed.map(|(uri, problems)| PublishDiagnosticsParams::new(uri.clone(), problems.clone(), None)).collect();
        now.retain(|_, problems| !problems.is_empty());
        self.published = now;
        changed
    }
}

/// Laying a level out takes a while, so only the open ones are.
fn problems(workspace: &Workspace) -> Vec<Diagnostic> {
    let (loaded, content) = (workspace.loaded(), &workspace.loaded().content);
    let is_open = |problem: &&Diagnostic| workspace.open_packs().any(|pack| pack.id() == problem.pack());
    let levels = workspace.open_files().filter_map(|(pack, file)| match PackFile::defined_at(&file.path)? {
        (DefType::Level, name) => content.find(&format!("{}:{name}", pack.id())),
        _ => None,
    });
    let of_levels = levels.flat_map(|level| lint_level(content, level)).map(|finding| finding.diagnostic);
    let of_packs = workspace.open_packs().flat_map(|pack| lint_pack(content, pack.id()));
    loaded.diagnostics.iter().filter(is_open).cloned().chain(of_levels).chain(of_packs).collect()
}

/// What is said of a whole pack goes to its manifest.
fn location(span: &Span) -> Option<Location> {
    let path = Path::new(&span.source().name);
    let uri = Url::from_file_path(if path.is_dir() { path.join("pack.ron") } else { path.to_owned() }).ok()?;
    Some(Location::new(uri, range_of(&span.source().text, span.range())))
}

fn translated(problem: &Diagnostic, range: lsp_types::Range) -> lsp_types::Diagnostic {
    let related = problem.related.as_ref().and_then(|(span, note)| {
        Some(vec![DiagnosticRelatedInformation { location: location(span)?, message: note.clone() }])
    });
    lsp_types::Diagnostic {
        range,
        severity: Some(if problem.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
        source: Some("mortar".to_owned()),
        message: problem.help.as_ref().map_or(problem.message.clone(), |help| format!("{}; {help}", problem.message)),
        related_information: related,
        ..Default::default()
    }
}
