//! The language server: the protocol around the engine's `assist`.

mod answers;
mod positions;
mod problems;
mod workspace;

use std::time::Duration;

use lsp_server::{Connection, ErrorCode, Message, Notification, ProtocolError, Request, Response};
use lsp_types::{
    notification::{self as news, Notification as _},
    request::{self as ask, Request as _},
    *,
};
use mortar_engine::{Pack, assist::RenameError};
use serde_json::json;

use self::{problems::Publisher, workspace::Workspace};
use crate::Home;

/// The packs are checked once the editor has been silent for this long, so that typing never waits for that.
const REST: Duration = Duration::from_millis(80);

/// Answers until the editor shuts it down or goes away. `extra` is as for any command.
pub fn serve(connection: Connection, home: Home, extra: Vec<Pack>) -> Result<(), ProtocolError> {
    let (id, client) = connection.initialize_start()?;
    let info = json!({"name": "mortar", "version": env!("CARGO_PKG_VERSION")});
    connection.initialize_finish(id, json!({"capabilities": capabilities(), "serverInfo": info}))?;
    // The loop below ends if the editor has gone.
    let send = |message: Message| _ = connection.sender.send(message);
    if client["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        let watching = json!({"id": "packs", "method": news::DidChangeWatchedFiles::METHOD, "registerOptions": {"watchers": [{"globPattern": "**/*"}]}});
        send(
            Request::new(0.into(), ask::RegisterCapability::METHOD.into(), json!({"registrations": [watching]})).into(),
        );
    }
    let (mut workspace, mut publisher, mut is_published) = (Workspace::new(home, extra), Publisher::default(), true);
    loop {
        let message = match connection.receiver.recv_timeout(if is_published { Duration::MAX } else { REST }) {
            Ok(message) => message,
            Err(silence) if silence.is_timeout() => {
                for problems in publisher.changes(&mut workspace) {
                    send(Notification::new(news::PublishDiagnostics::METHOD.into(), problems).into());
                }
                is_published = true;
                continue;
            }
            Err(_) => return Ok(()),
        };
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(()),
            Message::Request(request) => send(answer(&mut workspace, request).into()),
            Message::Notification(notice) if notice.method == news::Exit::METHOD => return Ok(()),
            Message::Notification(notice) => is_published &= hear(&mut workspace, notice).is_none(),
            Message::Response(_) => {}
        }
    }
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(true.into()),
        ..Default::default()
    };
    let triggers = ["\"", "'", "(", "[", "{", "."].map(String::from).to_vec();
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions { trigger_characters: Some(triggers), ..Default::default() }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        ..Default::default()
    }
}

fn answer(workspace: &mut Workspace, request: Request) -> Response {
    fn by<R: ask::Request>(
        workspace: &mut Workspace,
        Request { id, params, .. }: Request,
        handler: fn(&mut Workspace, R::Params) -> Result<R::Result, RenameError>,
    ) -> Response {
        match serde_json::from_value(params).map(|params| handler(workspace, params)) {
            Ok(Ok(result)) => Response::new_ok(id, result),
            Ok(Err(refusal)) => Response::new_err(id, ErrorCode::RequestFailed as i32, refusal.to_string()),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }
    match &*request.method {
        ask::Completion::METHOD => by::<ask::Completion>(workspace, request, answers::completion),
        ask::HoverRequest::METHOD => by::<ask::HoverRequest>(workspace, request, answers::hover),
        ask::GotoDefinition::METHOD => by::<ask::GotoDefinition>(workspace, request, answers::definition),
        ask::References::METHOD => by::<ask::References>(workspace, request, answers::references),
        ask::PrepareRenameRequest::METHOD => {
            by::<ask::PrepareRenameRequest>(workspace, request, answers::prepare_rename)
        }
        ask::Rename::METHOD => by::<ask::Rename>(workspace, request, answers::rename),
        method => {
            Response::new_err(request.id.clone(), ErrorCode::MethodNotFound as i32, format!("`{method}` is not served"))
        }
    }
}

/// `None` if nothing has changed.
fn hear(workspace: &mut Workspace, Notification { method, params }: Notification) -> Option<()> {
    match &*method {
        news::DidOpenTextDocument::METHOD => {
            let DidOpenTextDocumentParams { text_document } = serde_json::from_value(params).ok()?;
            workspace.open(text_document.uri.to_file_path().ok()?, text_document.text);
        }
        news::DidChangeTextDocument::METHOD => {
            let DidChangeTextDocumentParams { text_document, mut content_changes } =
                serde_json::from_value(params).ok()?;
            workspace.edit(&text_document.uri.to_file_path().ok()?, content_changes.pop()?.text)?;
        }
        news::DidCloseTextDocument::METHOD => {
            let DidCloseTextDocumentParams { text_document } = serde_json::from_value(params).ok()?;
            workspace.close(&text_document.uri.to_file_path().ok()?);
        }
        news::DidSaveTextDocument::METHOD | news::DidChangeWatchedFiles::METHOD | news::DidRenameFiles::METHOD => {
            workspace.doubt_the_disk()
        }
        _ => return None,
    }
    Some(())
}
