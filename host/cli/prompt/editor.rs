//! The line editor: history, completion, and a paste as one question.

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use reedline::{
    ColumnarMenu, Completer, CompletionResult, EditCommand, FileBackedHistory, Highlighter,
    History, HistoryItem, MenuBuilder, Prompt, PromptEditMode, PromptHistorySearch, Reedline,
    ReedlineMenu, SearchDirection, SearchQuery, Signal, Span, StyledText, Suggestion,
};

use super::keys::{self, InspectKey, Keys};
use crate::capability::secrets::Secrets;
use crate::cli::terminal;

const LINES_OF_HISTORY: usize = 1000;

pub(super) struct Editor {
    editor: Reedline,
    inspect_key: InspectKey,
    /// The editor's own history lasts for this run. This one is on disk, and gets no secrets.
    stored: Option<FileBackedHistory>,
}

pub(super) enum Entry {
    Line(String),
    Inspect,
    Suspend,
    End,
}

impl Editor {
    pub(super) fn new(history: Option<PathBuf>, completions: Vec<String>) -> Self {
        let inspect_key = InspectKey::default();
        let mut editor = Reedline::create()
            .use_bracketed_paste(true)
            .with_ansi_colors(
                anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
            )
            .with_highlighter(Box::new(Unstyled))
            .with_edit_mode(Box::new(Keys::new(inspect_key.clone())))
            .with_break_signal(inspect_key.signal())
            .with_poll_interval(Duration::from_millis(50))
            .with_completer(Box::new(Commands(completions)))
            .with_menu(ReedlineMenu::EngineCompleter(Box::new(
                ColumnarMenu::default().with_name(keys::MENU).with_marker("❯ "),
            )))
            .with_quick_completions(true)
            .with_partial_completions(true);
        let stored =
            history.and_then(|file| FileBackedHistory::with_file(LINES_OF_HISTORY, file).ok());
        let everything = || SearchQuery::everything(SearchDirection::Forward, None);
        for item in stored.iter().flat_map(|it| it.search(everything())).flatten() {
            let _ = editor.history_mut().save(item);
        }
        Self { editor, inspect_key, stored }
    }

    pub(super) fn listen_for_inspection(&self) {
        self.inspect_key.offer();
    }

    pub(super) fn read(&mut self) -> io::Result<Entry> {
        loop {
            if let Some(letter) = terminal::take_spare_key() {
                self.editor.run_edit_commands(&[EditCommand::InsertChar(letter)]);
            }
            return Ok(match self.editor.read_line(&Chevron)? {
                Signal::Success(line) if line.eq_ignore_ascii_case("i") => Entry::Inspect,
                Signal::Success(line) => {
                    if let Some(stored) = &mut self.stored {
                        let _ = stored
                            .save(HistoryItem::from_command_line(Secrets::Hidden.redact(&line)));
                        let _ = stored.sync();
                    }
                    Entry::Line(line)
                }
                Signal::ExternalBreak(line) if line.eq_ignore_ascii_case("i") => {
                    self.editor.run_edit_commands(&[EditCommand::Clear]);
                    terminal::Text::default().end_line().print();
                    Entry::Inspect
                }
                Signal::HostCommand(_) => Entry::Suspend,
                Signal::CtrlD => Entry::End,
                _ => continue,
            });
        }
    }
}

struct Commands(Vec<String>);

impl Completer for Commands {
    fn complete(&mut self, line: &str, cursor: usize) -> CompletionResult {
        let typed = &line[..cursor];
        let fitting = self.0.iter().filter(|command| {
            command.starts_with(typed) && command.contains(' ') == typed.contains(' ')
        });
        let suggest = |command: &String| Suggestion {
            value: command.clone(),
            span: Span::new(0, cursor),
            ..Suggestion::default()
        };
        CompletionResult::fresh(fitting.map(suggest).collect::<Vec<_>>())
    }
}

struct Unstyled;

impl Highlighter for Unstyled {
    fn highlight(&self, line: &str, _cursor: usize) -> StyledText {
        StyledText { buffer: vec![(Default::default(), line.to_owned())] }
    }
}

struct Chevron;

impl Prompt for Chevron {
    fn render_prompt_left(&self) -> Cow<'_, str> {
        "".into()
    }

    fn render_prompt_right(&self) -> Cow<'_, str> {
        "".into()
    }

    fn render_prompt_indicator(&self, _mode: PromptEditMode) -> Cow<'_, str> {
        "❯ ".into()
    }

    fn render_prompt_multiline_indicator(&self) -> Cow<'_, str> {
        "  ".into()
    }

    fn render_prompt_history_search_indicator(&self, search: PromptHistorySearch) -> Cow<'_, str> {
        format!("(search: {}) ", search.term).into()
    }
}
