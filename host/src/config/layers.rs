//! How one layer of settings overrides another, and the macro that derives this from their definitions.

use std::collections::BTreeMap;

use super::Settings;

/// How a setting of this type is merged, unless its definition names another function.
pub trait Layer {
    fn merge(self, weaker: Self) -> Self;
}

impl<T> Layer for Option<T> {
    fn merge(self, weaker: Self) -> Self {
        self.or(weaker)
    }
}

impl Layer for bool {
    fn merge(self, weaker: Self) -> Self {
        self || weaker
    }
}

impl<T> Layer for Vec<T> {
    fn merge(self, weaker: Self) -> Self {
        self.into_iter().chain(weaker).collect()
    }
}

impl<K: Ord, V> Layer for BTreeMap<K, V> {
    fn merge(self, weaker: Self) -> Self {
        weaker.into_iter().chain(self).collect()
    }
}

/// For a list that makes a choice, which adding to would widen.
pub fn replace<T>(stronger: Vec<T>, weaker: Vec<T>) -> Vec<T> {
    if stronger.is_empty() { weaker } else { stronger }
}

/// For a list in which the last item wins.
pub fn weakest_first<T>(stronger: Vec<T>, weaker: Vec<T>) -> Vec<T> {
    weaker.merge(stronger)
}

/// Some settings that a command takes or leaves together.
pub trait Group {
    fn clear(settings: &mut Settings);
}

impl Settings {
    pub(super) fn without<G: Group>(mut self) -> Self {
        G::clear(&mut self);
        self
    }
}

/// Defines a struct of flags for each group, and `Settings`, which has the fields of all and is what a file holds.
///
/// ```text
/// Choice {
///     /// The help, for `--help` and the schema
///     #[arg(long)]
///     scanners: Vec<String> => replace,
/// }
/// ```
macro_rules! settings {
    (@merge) => { $crate::config::layers::Layer::merge };
    (@merge $function:ident) => { $function };
    ($(
        $(#[doc = $about:literal])*
        $group:ident {$(
            $(#[doc = $help:literal])*
            #[arg $arg:tt]
            $(#[serde $serde:tt])?
            $key:ident: $type:ty $(=> $merge:ident)?,
        )*}
    )*) => {
        /// What one layer of configuration says.
        #[derive(Debug, Clone, Default, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct Settings {
            $($($(#[doc = $help])* $(#[serde $serde])? pub $key: $type,)*)*
        }

        impl Settings {
            /// Merges each setting on its own.
            pub(super) fn merge(self, weaker: Self) -> Self {
                Self { $($($key: settings!(@merge $($merge)?)(self.$key, weaker.$key),)*)* }
            }
        }

        $(
            $(#[doc = $about])*
            #[derive(Debug, Clone, clap::Args)]
            #[group(skip)]
            pub struct $group {
                $($(#[doc = $help])* #[arg $arg] $key: $type,)*
            }

            impl From<$group> for Settings {
                fn from(flags: $group) -> Self {
                    Self { $($key: flags.$key,)* ..Self::default() }
                }
            }

            impl $crate::config::layers::Group for $group {
                fn clear(settings: &mut Settings) {
                    $(settings.$key = Default::default();)*
                }
            }
        )*
    };
}
pub(super) use settings;
