//! The types that are stored, apart from the live types that the program works with.
//!
//! The names of their fields and variants are the format of links, packs, browser storage and JSON,
//! so they never change. Renaming a live field fails to compile here instead of breaking old links:
//! follow the rename, and keep the stored name with `#[serde(rename = "…")]`.

pub mod details;
pub mod remarks;
pub mod report;
pub mod samples;
pub mod settings;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::report::RowId;

/// The stored form of a live type.
pub trait Stored {
    type Live;

    fn store(live: &Self::Live) -> Self;
    fn restore(self) -> Self::Live;
}

/// Declares stored structs, each with the fields of a live struct, and implements [`Stored`].
/// Live fields after `skipping` are not stored, and come back with their default.
macro_rules! stored_structs {
    ($(
        $(#[$attribute:meta])*
        struct $name:ident for $live:path {
            $($(#[$field_attribute:meta])* $field:ident: $type:ty,)*
        } $(skipping { $($skipped:ident),* })?
    )*) => {$(
        #[derive(PartialEq, serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        pub struct $name {
            $($(#[$field_attribute])* pub $field: $type,)*
        }

        impl Stored for $name {
            type Live = $live;

            fn store(live: &Self::Live) -> Self {
                Self { $($field: Stored::store(&live.$field),)* }
            }

            fn restore(self) -> Self::Live {
                Self::Live {
                    $($field: self.$field.restore(),)*
                    $($($skipped: Default::default(),)*)?
                }
            }
        }
    )*};
}
use stored_structs;

/// Declares stored enums, each with the variants of a live enum, and implements [`Stored`].
macro_rules! stored_enums {
    ($(
        $(#[$attribute:meta])*
        enum $name:ident for $live:path {
            $($(#[$variant_attribute:meta])* $variant:ident $(($($part:ident: $type:ty),*))?,)*
        }
    )*) => {$(
        #[derive(Clone, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        $(#[$attribute])*
        pub enum $name {
            $($(#[$variant_attribute])* $variant $(($($type),*))?,)*
        }

        impl Stored for $name {
            type Live = $live;

            fn store(live: &Self::Live) -> Self {
                match live {
                    $(Self::Live::$variant $(($($part),*))? => {
                        Self::$variant $(($(Stored::store($part)),*))?
                    })*
                }
            }

            fn restore(self) -> Self::Live {
                match self {
                    $(Self::$variant $(($($part),*))? => {
                        Self::Live::$variant $(($($part.restore()),*))?
                    })*
                }
            }
        }
    )*};
}
use stored_enums;

/// Plain values have no names that could change, and are stored as they are.
macro_rules! stored_as_they_are {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            type Live = Self;

            fn store(live: &Self) -> Self {
                Clone::clone(live)
            }

            fn restore(self) -> Self {
                self
            }
        }
    )*};
}
stored_as_they_are!(bool, u32, u64, usize, f64, String, RowId);

impl<T: Stored> Stored for Option<T> {
    type Live = Option<T::Live>;

    fn store(live: &Self::Live) -> Self {
        live.as_ref().map(T::store)
    }

    fn restore(self) -> Self::Live {
        self.map(T::restore)
    }
}

/// A large value that the program shares is stored as a value of its own.
impl<T: Stored> Stored for Box<T> {
    type Live = Arc<T::Live>;

    fn store(live: &Self::Live) -> Self {
        Self::new(T::store(live))
    }

    fn restore(self) -> Self::Live {
        Arc::new(T::restore(*self))
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    type Live = (A::Live, B::Live);

    fn store((a, b): &Self::Live) -> Self {
        (A::store(a), B::store(b))
    }

    fn restore(self) -> Self::Live {
        (self.0.restore(), self.1.restore())
    }
}

impl<T: Stored> Stored for Vec<T> {
    type Live = Vec<T::Live>;

    fn store(live: &Self::Live) -> Self {
        live.iter().map(T::store).collect()
    }

    fn restore(self) -> Self::Live {
        self.into_iter().map(T::restore).collect()
    }
}

impl<T: Stored<Live: Ord> + Ord> Stored for BTreeSet<T> {
    type Live = BTreeSet<T::Live>;

    fn store(live: &Self::Live) -> Self {
        live.iter().map(T::store).collect()
    }

    fn restore(self) -> Self::Live {
        self.into_iter().map(T::restore).collect()
    }
}

impl<K: Stored<Live: Ord> + Ord, V: Stored> Stored for BTreeMap<K, V> {
    type Live = BTreeMap<K::Live, V::Live>;

    fn store(live: &Self::Live) -> Self {
        let entries = live.iter();
        entries
            .map(|(key, value)| (K::store(key), V::store(value)))
            .collect()
    }

    fn restore(self) -> Self::Live {
        let entries = self.into_iter();
        entries
            .map(|(key, value)| (key.restore(), value.restore()))
            .collect()
    }
}
