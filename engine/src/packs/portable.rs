//! Names that one system can hold and another cannot.

use std::{collections::BTreeMap, sync::Arc};

use super::PackFile;
use crate::{
    Diagnostic,
    text::{Span, fold},
};

/// A warning for the id, and for each file that is shipped, if it would not survive on Windows.
pub(super) fn warnings<'a>(
    pack: &str,
    id: Option<Span>,
    files: impl Iterator<Item = &'a Arc<PackFile>>,
) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    if let (Some(id), Some(fault)) = (id, fault_on_windows(pack)) {
        let warning =
            Diagnostic::warning(&id, format!("Windows cannot hold this pack's folder, zip or saves: {fault}"));
        warnings.push(warning.with_help("choose another id"));
    }
    let mut spellings = BTreeMap::new();
    for file in files.filter(|file| file.is_shipped()) {
        let twin = spellings.insert(fold(&file.path), &file.path);
        let twin = twin.map(|twin| format!("it would be the same file as {twin}"));
        if let Some(fault) = file.path.split('/').find_map(fault_on_windows).or(twin) {
            let warning = Diagnostic::warning(&file.span(pack), format!("Windows cannot hold this file: {fault}"));
            warnings.push(warning.with_help("rename it, or the pack cannot be unzipped or edited there"));
        }
    }
    warnings
}

/// Why Windows has no file or folder of this name.
pub(super) fn fault_on_windows(name: &str) -> Option<String> {
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ');
    if let Some(sign) = name.chars().find(|&c| c < ' ' || r#"<>:"\|?*"#.contains(c)) {
        Some(format!("a name there cannot have `{sign}` in it"))
    } else if name.ends_with(['.', ' ']) {
        Some("a name there cannot end in a dot or a space".to_owned())
    } else {
        is_device(stem).then(|| format!("`{stem}` is the name of a device there"))
    }
}

fn is_device(stem: &str) -> bool {
    let is_one_of = |word: &str, names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
    let port = stem.strip_suffix(|digit| matches!(digit, '1'..='9' | '¹' | '²' | '³'));
    is_one_of(stem, &["con", "prn", "aux", "nul", "conin$", "conout$"])
        || port.is_some_and(|port| is_one_of(port, &["com", "lpt"]))
}
