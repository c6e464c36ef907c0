//! Whatever can stand in an element: text, elements, lists of them, and parts that are drawn again.

use leptos::prelude::{AnyView, IntoAny, untrack};

/// Boxed, since Leptos' own is large and views are passed around everywhere.
pub struct View(Box<AnyView>);

impl View {
    pub fn of(view: impl IntoAny) -> Self {
        Self(Box::new(view.into_any()))
    }

    pub fn nothing() -> Self {
        Self::of(())
    }

    pub fn into_leptos(self) -> AnyView {
        *self.0
    }
}

pub trait IntoView {
    fn into_view(self) -> View;
}

impl IntoView for View {
    fn into_view(self) -> View {
        self
    }
}

impl IntoView for String {
    fn into_view(self) -> View {
        View::of(self)
    }
}

impl IntoView for &str {
    fn into_view(self) -> View {
        self.to_owned().into_view()
    }
}

impl<T: IntoView> IntoView for Option<T> {
    fn into_view(self) -> View {
        self.map_or_else(View::nothing, T::into_view)
    }
}

impl IntoView for Vec<View> {
    fn into_view(self) -> View {
        View::of(Vec::from_iter(self.into_iter().map(View::into_leptos)))
    }
}

/// Several views as one.
macro_rules! views {
    ($($view:expr),* $(,)?) => {
        vec![$($view.into_view()),*].into_view()
    };
}
pub(crate) use views;

/// One view for each item.
pub fn each<T, V: IntoView>(
    items: impl IntoIterator<Item = T>,
    mut draw: impl FnMut(T) -> V,
) -> Vec<View> {
    let mut views = Vec::new();
    for item in items {
        views.push(draw(item).into_view());
    }
    views
}

/// Draws again whenever a signal that `draw` reads has changed.
pub fn live<V: IntoView>(draw: impl Fn() -> V + Send + Sync + 'static) -> View {
    fn boxed(draw: Box<dyn Fn() -> View + Send + Sync>) -> View {
        View::of(move || draw().into_leptos())
    }
    boxed(Box::new(move || draw().into_view()))
}

/// Draws a part with state of its own. What it reads meanwhile does not draw its parent again.
pub fn component(draw: fn() -> View) -> View {
    untrack(draw)
}
