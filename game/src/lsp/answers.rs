//! One function for each request.

use std::collections::BTreeMap;

use lsp_types::*;
use mortar_engine::assist::{Caret, RenameError, Suggestion, SuggestionKind};

use super::{positions::range_of, workspace::Workspace};

type Answer<T> = Result<Option<T>, RenameError>;

pub fn completion(workspace: &mut Workspace, params: CompletionParams) -> Answer<CompletionResponse> {
    workspace.load_if_in_doubt();
    let Some(caret) = workspace.caret(&params.text_document_position) else { return Ok(None) };
    let suggestions = caret.suggestions();
    // They all take the place of the same bytes.
    let range =
        suggestions.first().map(|first| range_of(&caret.source().text, first.range.clone())).unwrap_or_default();
    let item = |Suggestion { label, kind, doc, text, .. }| CompletionItem {
        label,
        kind: Some(match kind {
            SuggestionKind::Field => CompletionItemKind::FIELD,
            SuggestionKind::Word => CompletionItemKind::ENUM_MEMBER,
            SuggestionKind::Function => CompletionItemKind::FUNCTION,
            _ => CompletionItemKind::REFERENCE,
        }),
        documentation: (!doc.is_empty()).then(|| Documentation::MarkupContent(markdown(doc))),
        text_edit: Some(TextEdit::new(range, text).into()),
        ..Default::default()
    };
    // Within an expression they have been narrowed down already, so the editor has to ask again after a backspace.
    Ok(Some(CompletionList { is_incomplete: true, items: suggestions.into_iter().map(item).collect() }.into()))
}

pub fn hover(workspace: &mut Workspace, params: HoverParams) -> Answer<Hover> {
    workspace.load();
    let hover = |caret: Caret| {
        let (range, doc) = caret.hover()?;
        Some(Hover {
            contents: HoverContents::Markup(markdown(doc)),
            range: Some(range_of(&caret.source().text, range)),
        })
    };
    Ok(workspace.caret(&params.text_document_position_params).and_then(hover))
}

pub fn definition(workspace: &mut Workspace, params: GotoDefinitionParams) -> Answer<GotoDefinitionResponse> {
    workspace.load();
    let found = workspace.caret(&params.text_document_position_params).map(|caret| caret.definitions());
    Ok(found.map(|found| GotoDefinitionResponse::Array(found.iter().filter_map(|it| workspace.locate(it)).collect())))
}

pub fn references(workspace: &mut Workspace, params: ReferenceParams) -> Answer<Vec<Location>> {
    workspace.load();
    let found =
        workspace.caret(&params.text_document_position).map(|caret| caret.uses(params.context.include_declaration));
    Ok(found.map(|found| found.iter().filter_map(|it| workspace.locate(it)).collect()))
}

pub fn prepare_rename(workspace: &mut Workspace, params: TextDocumentPositionParams) -> Answer<PrepareRenameResponse> {
    workspace.load();
    let caret = workspace.caret(&params).ok_or(RenameError::NoName)?;
    let (range, placeholder) = caret.renamable()?;
    Ok(Some(PrepareRenameResponse::RangeWithPlaceholder { range: range_of(&caret.source().text, range), placeholder }))
}

pub fn rename(
    workspace: &mut Workspace,
    RenameParams { text_document_position, new_name, .. }: RenameParams,
) -> Answer<WorkspaceEdit> {
    // An edit at a stale place would do harm.
    workspace.doubt_the_disk();
    workspace.load();
    let renaming = workspace.caret(&text_document_position).ok_or(RenameError::NoName)?.rename(&new_name)?;
    let mut edits = BTreeMap::<Url, Vec<TextEdit>>::new();
    for Location { uri, range } in renaming.names.iter().filter_map(|it| workspace.locate(it)) {
        edits.entry(uri).or_default().push(TextEdit::new(range, new_name.clone()));
    }
    let edits = edits.into_iter().map(|(uri, edits)| {
        let text_document = OptionalVersionedTextDocumentIdentifier { uri, version: None };
        DocumentChangeOperation::Edit(TextDocumentEdit {
            text_document,
            edits: edits.into_iter().map(OneOf::Left).collect(),
        })
    });
    let moves = renaming.files.iter().filter_map(|it| {
        let old_uri = workspace.locate(it)?.uri;
        let old = old_uri.to_file_path().ok()?;
        let new_uri = Url::from_file_path(old.with_file_name(&new_name).with_extension(old.extension()?)).ok()?;
        Some(DocumentChangeOperation::Op(ResourceOp::Rename(RenameFile {
            old_uri,
            new_uri,
            options: None,
            annotation_id: None,
        })))
    });
    let document_changes = Some(DocumentChanges::Operations(edits.chain(moves).collect()));
    Ok(Some(WorkspaceEdit { document_changes, ..Default::default() }))
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
