//! What the keys do, and the `i` that opens the inspection panel.
//!
//! That `i` is typed into the line like any other letter, so nothing waits and nothing is lost. It
//! counts as the inspection key only if it is the first key after an answer and none follows it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyModifiers};
use reedline::{
    EditMode, Emacs, PromptEditMode, ReedlineEvent, ReedlineRawEvent, default_emacs_keybindings,
};

pub(super) const MENU: &str = "commands";
const OFFERED_FOR: Duration = Duration::from_secs(4);
/// Longer than the gap between two letters of a word, even for a slow typist.
const PAUSE: Duration = Duration::from_millis(600);

#[derive(Clone, Default)]
pub(super) struct InspectKey {
    state: Arc<Mutex<State>>,
    /// Set to make the editor hand back its line.
    pressed: Arc<AtomicBool>,
}

#[derive(Default)]
struct State {
    offered_at: Option<Instant>,
    keys_seen: u64,
}

impl InspectKey {
    pub(super) fn signal(&self) -> Arc<AtomicBool> {
        self.pressed.clone()
    }

    pub(super) fn offer(&self) {
        if let Ok(mut state) = self.state.lock() {
            state.offered_at = Some(Instant::now());
        }
    }

    fn see(&self, event: &Event) {
        let (Event::Key(_) | Event::Paste(_), Ok(mut state)) = (event, self.state.lock()) else {
            return;
        };
        state.keys_seen += 1;
        let is_on_offer =
            state.offered_at.take().is_some_and(|start| start.elapsed() < OFFERED_FOR);
        if is_on_offer
            && matches!(event, Event::Key(key) if matches!(key.code, KeyCode::Char('i' | 'I')))
        {
            let (key, keys_seen) = (self.clone(), state.keys_seen);
            thread::spawn(move || {
                thread::sleep(PAUSE);
                if key.state.lock().is_ok_and(|state| state.keys_seen == keys_seen) {
                    key.pressed.store(true, Ordering::Relaxed);
                }
            });
        }
    }
}

pub(super) struct Keys {
    emacs: Emacs,
    inspect_key: InspectKey,
}

impl Keys {
    pub(super) fn new(inspect_key: InspectKey) -> Self {
        let mut bindings = default_emacs_keybindings();
        let complete = ReedlineEvent::UntilFound(vec![
            ReedlineEvent::Menu(MENU.to_owned()),
            ReedlineEvent::MenuNext,
        ]);
        bindings.add_binding(KeyModifiers::NONE, KeyCode::Tab, complete);
        bindings.add_binding(
            KeyModifiers::CONTROL,
            KeyCode::Char('z'),
            ReedlineEvent::ExecuteHostCommand("suspend".to_owned()),
        );
        Self { emacs: Emacs::new(bindings), inspect_key }
    }
}

impl EditMode for Keys {
    fn parse_event(&mut self, event: ReedlineRawEvent) -> ReedlineEvent {
        let event = Event::from(event);
        self.inspect_key.see(&event);
        ReedlineRawEvent::try_from(event)
            .map_or(ReedlineEvent::None, |event| self.emacs.parse_event(event))
    }

    fn edit_mode(&self) -> PromptEditMode {
        self.emacs.edit_mode()
    }
}
