//! The page's state, which every component takes from the context.

use std::sync::Arc;

use leptos::prelude::*;

use crate::browser::fetch::Address;
use crate::import::Progress;
use crate::store::record::Recent;
use crate::view::screen::{Same, Screen};
use crate::view::state::ViewState;
use crate::view::workspace::Workspace;

#[derive(Clone, Copy)]
pub struct App {
    pub workspace: RwSignal<Workspace>,
    pub screen: Memo<Option<Same<Screen>>>,
    pub chrome: RwSignal<Chrome>,
    /// Changes to cancel the import that is running.
    pub import_number: StoredValue<u32>,
}

/// What is shown around the reports.
#[derive(Clone, Default)]
pub struct Chrome {
    pub dialog: Option<Dialog>,
    /// Why the last input failed.
    pub errors: Vec<String>,
    /// A standing remark, such as that storage is blocked.
    pub notice: String,
    /// A passing one, such as "Copied".
    pub toast: String,
    pub progress: Option<Progress>,
    pub offers_comparison: bool,
    pub is_dragging: bool,
    pub recent: Vec<Recent>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Add,
    Columns,
    Export,
    Help,
    Notes,
    Rename(usize),
    Share,
    Fetch(Address),
}

impl App {
    pub fn provide() -> Self {
        let workspace = RwSignal::new(Workspace::default());
        let screen = Memo::new(move |previous: Option<&Option<Same<Screen>>>| {
            let previous = previous.and_then(Option::as_deref);
            Screen::new(&workspace.read(), previous)
                .map(Arc::new)
                .map(Same)
        });
        let app = Self {
            workspace,
            screen,
            chrome: RwSignal::default(),
            import_number: StoredValue::new(0),
        };
        provide_context(app);
        app
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// The screen as it is now, for a handler.
    pub fn now(self) -> Option<Same<Screen>> {
        self.screen.get_untracked()
    }

    /// Reads the screen inside a reactive closure.
    pub fn read<T: Default>(self, pick: impl FnOnce(&Screen) -> T) -> T {
        self.screen
            .get()
            .map(|screen| pick(&screen))
            .unwrap_or_default()
    }

    pub fn edit(self, change: impl FnOnce(&mut Workspace)) {
        change(&mut self.workspace.write());
    }

    pub fn edit_view(self, change: impl FnOnce(&mut ViewState)) {
        self.edit(|workspace| workspace.view_mut().map(change).unwrap_or_default());
    }

    /// For a change that depends on what the screen shows.
    pub fn act(self, change: impl FnOnce(&Screen, &mut ViewState)) {
        if let Some(screen) = self.now() {
            self.edit_view(|view| change(&screen, view));
        }
    }

    pub fn show(self, dialog: Dialog) {
        self.chrome.write().dialog = Some(dialog);
    }

    /// Draws part of the screen, and again whenever `is_same` says that it has changed.
    pub fn region(
        self,
        is_same: fn(&Screen, &Screen) -> bool,
        draw: impl Fn(&Screen) -> AnyView + Send + Sync + 'static,
    ) -> AnyView {
        self.boxed_region(is_same, Box::new(draw))
    }

    // Not generic, so that the wasm holds one copy of the memo and its effect.
    fn boxed_region(
        self,
        is_same: fn(&Screen, &Screen) -> bool,
        draw: Box<dyn Fn(&Screen) -> AnyView + Send + Sync>,
    ) -> AnyView {
        let drawn = Memo::new(move |previous: Option<&Option<Same<Screen>>>| {
            match (previous, self.screen.get()) {
                (Some(Some(old)), Some(new)) if is_same(old, &new) => Some(old.clone()),
                (_, new) => new,
            }
        });
        super::widgets::live(move || {
            drawn
                .get()
                .map_or_else(|| ().into_any(), |screen| untrack(|| draw(&screen)))
        })
    }
}
