//! What an attribute can be set to.

/// A text, a number, or `true` or `false` as ARIA spells them. `None` leaves the attribute out.
pub trait Value {
    fn into_text(self) -> Option<String>;
}

impl Value for String {
    fn into_text(self) -> Option<String> {
        Some(self)
    }
}

impl<T: Value> Value for Option<T> {
    fn into_text(self) -> Option<String> {
        self?.into_text()
    }
}

macro_rules! as_displayed {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn into_text(self) -> Option<String> {
                Some(self.to_string())
            }
        }
    )*};
}

as_displayed!(&str, &String, bool, u16, u32, usize, f64);
