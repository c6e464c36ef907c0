//! Switching views, which withdraws the offer to compare once it is taken.

use leptos::prelude::*;

use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::ui::app::App;
use crate::ui::focus::rescue_focus;

pub fn switch_to(app: App, mode: Mode) {
    app.state.switch_to(mode);
    if mode == Mode::Compare {
        app.offers_comparison.set(false);
    }
}

/// As `State::edit`, for a change that brings other runs into the Compare view.
pub fn edit(app: App, change: impl FnOnce(&mut Workspace)) {
    app.state.edit(change);
    app.offers_comparison.set(false);
    rescue_focus();
}
