//! Leptos' signals and memos, compiled once for all types of value.
//!
//! Used directly, they are compiled anew for each of the page's dozens of types. These hold a
//! boxed value instead, and have the same names and methods.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use reactive_graph::prelude::*;
use reactive_graph::{computed, signal};

type Boxed = Box<dyn Any + Send + Sync>;
type Computation = Box<dyn Fn(Option<&Boxed>) -> Boxed + Send + Sync>;

const IS_OF_ITS_TYPE: &str = "only a value of its own type is ever put in";

/// A value that can be set.
pub struct RwSignal<T>(signal::RwSignal<Boxed>, PhantomData<fn() -> T>);

impl<T: Send + Sync + 'static> RwSignal<T> {
    pub fn new(value: T) -> Self {
        Self(signal::RwSignal::new(Box::new(value)), PhantomData)
    }

    pub fn set(&self, value: T) {
        self.0.set(Box::new(value));
    }

    pub fn write(&self) -> impl DerefMut<Target = T> {
        Guard(self.0.write(), PhantomData)
    }

    /// Its readers do not run again.
    pub fn write_untracked(&self) -> impl DerefMut<Target = T> {
        Guard(self.0.write_untracked(), PhantomData)
    }

    /// Whether the component that made it is gone.
    #[cfg(target_arch = "wasm32")]
    pub fn is_disposed(&self) -> bool {
        self.0.is_disposed()
    }
}

impl<T: Default + Send + Sync + 'static> Default for RwSignal<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

/// A value that follows from others. It is computed when it is read, if they have changed.
pub struct Memo<T>(computed::Memo<Boxed>, PhantomData<fn() -> T>);

impl<T: Send + Sync + 'static> Memo<T> {
    /// `compute` gets the value before. Readers run again only if the new one differs.
    pub fn new(compute: impl Fn(Option<&T>) -> T + Send + Sync + 'static) -> Self
    where
        T: PartialEq,
    {
        Self::with_test(compute, |before, now| {
            before.map(unboxed::<T>) != now.map(unboxed::<T>)
        })
    }

    /// For a value that is too large to compare: when computed again, it has changed.
    pub fn uncompared(compute: impl Fn(Option<&T>) -> T + Send + Sync + 'static) -> Self {
        Self::with_test(compute, |_, _| true)
    }

    fn with_test(
        compute: impl Fn(Option<&T>) -> T + Send + Sync + 'static,
        has_changed: fn(Option<&Boxed>, Option<&Boxed>) -> bool,
    ) -> Self {
        let compute: Computation = Box::new(move |before| Box::new(compute(before.map(unboxed))));
        let memo = computed::Memo::new_with_compare(compute, has_changed);
        Self(memo, PhantomData)
    }
}

/// What signals and memos have in common.
macro_rules! readable {
    ($name:ident) => {
        impl<T: 'static> $name<T> {
            pub fn read(&self) -> impl Deref<Target = T> + use<T> {
                Guard(self.0.read(), PhantomData)
            }

            /// Whoever reads it so does not run again when it changes.
            pub fn read_untracked(&self) -> impl Deref<Target = T> + use<T> {
                Guard(self.0.read_untracked(), PhantomData)
            }
        }

        impl<T: Clone + 'static> $name<T> {
            pub fn get(&self) -> T {
                self.read().clone()
            }

            pub fn get_untracked(&self) -> T {
                self.read_untracked().clone()
            }
        }

        impl<T> Copy for $name<T> {}

        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                *self
            }
        }
    };
}

readable!(RwSignal);
readable!(Memo);

/// Leptos' guard of a boxed value, as one of the value.
struct Guard<G, T>(G, PhantomData<T>);

impl<G: Deref<Target = Boxed>, T: 'static> Deref for Guard<G, T> {
    type Target = T;

    fn deref(&self) -> &T {
        unboxed(&self.0)
    }
}

impl<G: DerefMut<Target = Boxed>, T: 'static> DerefMut for Guard<G, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.downcast_mut().expect(IS_OF_ITS_TYPE)
    }
}

fn unboxed<T: 'static>(value: &Boxed) -> &T {
    value.downcast_ref().expect(IS_OF_ITS_TYPE)
}
