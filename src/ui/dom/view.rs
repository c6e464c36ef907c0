//! Whatever can stand in an element: text, elements, lists of them, and parts that are drawn again.

use std::ops::Range;

use any_spawner::Executor;
use leptos::either::EitherOf7;
use leptos::prelude::{Mountable, Owner, Render, provide_context, untrack};
use leptos::tachys::reactive_graph::OwnedView;
use leptos::tachys::view::keyed::{Keyed, keyed};
use web_sys::Node;

use super::element::Element;

/// Nothing, a text, an element, a list, a live part, a part with its own owner, or keyed parts.
type Kinds = EitherOf7<(), String, Element, Vec<View>, Draw, OwnedView<View>, ByIndex>;
type Draw = Box<dyn Fn() -> View + Send>;
type ByIndex = Keyed<usize, Range<usize>, usize, fn(&usize) -> usize, DrawAt, fn(usize), View>;
type DrawAt = Box<dyn Fn(usize, usize) -> (fn(usize), View)>;

/// Boxed, since views hold views and are passed around everywhere.
pub struct View(Box<Kinds>);

pub struct DrawnView(Box<<Kinds as Render>::State>);

impl View {
    fn of(kind: Kinds) -> Self {
        Self(Box::new(kind))
    }

    pub fn nothing() -> Self {
        Self::of(Kinds::A(()))
    }

    /// The signals, effects and context that `draw` makes last for as long as the view is drawn.
    fn owned_by(owner: Owner, draw: impl FnOnce() -> Self) -> Self {
        Self::of(Kinds::F(OwnedView::new_with_owner(owner.with(draw), owner)))
    }
}

impl Render for View {
    type State = DrawnView;

    fn build(self) -> DrawnView {
        DrawnView(Box::new((*self.0).build()))
    }

    fn rebuild(self, drawn: &mut DrawnView) {
        (*self.0).rebuild(&mut drawn.0);
    }
}

impl Mountable for DrawnView {
    fn unmount(&mut self) {
        self.0.unmount();
    }

    fn mount(&mut self, parent: &web_sys::Element, marker: Option<&Node>) {
        self.0.mount(parent, marker);
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.0.insert_before_this(child)
    }

    fn elements(&self) -> Vec<web_sys::Element> {
        self.0.elements()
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
        View::of(Kinds::B(self))
    }
}

impl IntoView for Element {
    fn into_view(self) -> View {
        View::of(Kinds::C(self))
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
        View::of(Kinds::D(self))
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
pub fn live<V: IntoView>(draw: impl Fn() -> V + Send + 'static) -> View {
    View::of(Kinds::E(Box::new(move || draw().into_view())))
}

/// One view for each index of a range that moves. Those that stay in it are not drawn again.
pub fn each_index(
    range: impl Fn() -> Range<usize> + Send + 'static,
    draw: impl Fn(usize) -> View + Copy + Send + 'static,
) -> View {
    // The live part's own owner would dispose of them all at each move.
    let parent = Owner::current().unwrap_or_default();
    live(move || {
        let parent = parent.clone();
        let draw_at: DrawAt =
            Box::new(move |_, index| (drop, View::owned_by(parent.child(), || draw(index))));
        View::of(Kinds::G(keyed(range(), |index| *index, draw_at)))
    })
}

/// Draws a part in which `context` takes the place of the value of its type.
pub fn with_context(context: impl Send + Sync + 'static, draw: fn() -> View) -> View {
    View::owned_by(Owner::new(), || {
        provide_context(context);
        draw()
    })
}

/// Draws at the end of `parent`. The view follows its signals until what this returns is dropped.
#[must_use]
pub fn mount(parent: &web_sys::Element, draw: impl FnOnce() -> View) -> DrawnView {
    // It fails only if it was done before.
    Executor::init_wasm_bindgen().ok();
    let mut drawn = View::owned_by(Owner::new(), draw).build();
    drawn.mount(parent, None);
    drawn
}

/// Draws a part with state of its own. What it reads meanwhile does not draw its parent again.
pub fn component(draw: fn() -> View) -> View {
    untrack(draw)
}
