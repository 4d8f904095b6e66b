//! The values of Terraform's expressions, as far as the files tell.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::syntax::tree::Span;

/// A span in one of a module's files.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: usize,
    pub span: Span,
}

#[derive(Clone)]
pub struct Value {
    pub data: Data,
    /// The expression that made it. A reference passes it on.
    pub origin: Place,
    /// How many collections are nested in it.
    pub depth: usize,
}

#[derive(Clone)]
pub enum Data {
    Unknown,
    /// Terraform would fail here, as on a missing key. `try` and `can` tell it from what is unknown.
    Invalid,
    Null,
    Bool(bool),
    Number(f64),
    Text(Rc<str>),
    List(Rc<List>),
    Object(Rc<Object>),
}

#[derive(Clone, Default)]
pub struct List {
    pub items: Vec<Value>,
    pub is_set: bool,
    /// It may have further items, anywhere.
    pub is_partial: bool,
}

#[derive(Clone, Default)]
pub struct Object {
    pub fields: BTreeMap<Rc<str>, Field>,
    /// It may have further keys.
    pub is_partial: bool,
}

#[derive(Clone)]
pub struct Field {
    pub value: Value,
    /// The expression after its key, which may only refer to the value.
    pub written: Place,
}

/// What a loop over a collection goes through.
pub struct Elements {
    pub pairs: Vec<(Value, Value)>,
    pub is_partial: bool,
}

impl Place {
    pub fn contains(self, other: Self) -> bool {
        self.file == other.file && self.span.contains(other.span)
    }
}

impl Value {
    pub fn new(data: Data, origin: Place) -> Self {
        let deepest = match &data {
            Data::List(list) => list.items.iter().map(|item| item.depth).max(),
            Data::Object(object) => object.fields.values().map(|field| field.value.depth).max(),
            _ => None,
        };
        Self { data, origin, depth: deepest.map_or(0, |depth| depth + 1) }
    }

    pub fn is_known(&self) -> bool {
        !matches!(self.data, Data::Unknown | Data::Invalid)
    }

    pub fn is_invalid(&self) -> bool {
        matches!(self.data, Data::Invalid)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    /// What it costs to go through it once, without what is nested in it.
    pub fn size(&self) -> usize {
        match &self.data {
            Data::Text(text) => text.len(),
            Data::List(list) => list.items.len(),
            Data::Object(object) => object.fields.len(),
            _ => 1,
        }
    }

    /// This and the next two convert between strings and other scalars, as Terraform does.
    pub fn text(&self) -> Option<Rc<str>> {
        match &self.data {
            Data::Text(text) => Some(text.clone()),
            Data::Number(number) => Some(number.to_string().into()),
            Data::Bool(truth) => Some(truth.to_string().into()),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<f64> {
        match &self.data {
            Data::Number(number) => Some(*number),
            Data::Text(text) => text.parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }

    pub fn truth(&self) -> Option<bool> {
        match &self.data {
            Data::Bool(truth) => Some(*truth),
            Data::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    pub fn list(&self) -> Option<&List> {
        if let Data::List(list) = &self.data { Some(list) } else { None }
    }

    /// Only if all its items are there.
    pub fn items(&self) -> Option<&[Self]> {
        self.list().filter(|list| !list.is_partial).map(|list| &list.items[..])
    }

    pub fn object(&self) -> Option<&Object> {
        if let Data::Object(object) = &self.data { Some(object) } else { None }
    }

    /// An attribute, or an item.
    pub fn get(&self, key: &Self) -> Self {
        let instead = |data| Self::new(data, key.origin);
        let found = match &self.data {
            Data::Object(object) if let Some(key) = key.text() => {
                object.fields.get(&key).map(|field| &field.value).ok_or(object.is_partial)
            }
            Data::List(list) if let Some(index @ 0.0..) = key.number().filter(|_| !list.is_partial) => {
                list.items.get(index as usize).ok_or(false)
            }
            Data::Unknown | Data::Object(_) | Data::List(_) => Err(!key.is_invalid()),
            _ => Err(false),
        };
        found.cloned().unwrap_or_else(|may_exist| instead(if may_exist { Data::Unknown } else { Data::Invalid }))
    }

    pub fn elements(&self) -> Option<Elements> {
        let key = |data| Self::new(data, self.origin);
        match &self.data {
            Data::List(list) => {
                let pair = |(index, item): (usize, &Self)| match (list.is_set, list.is_partial) {
                    (true, _) => (item.clone(), item.clone()),
                    (_, true) => (key(Data::Unknown), item.clone()),
                    _ => (key(Data::Number(index as f64)), item.clone()),
                };
                Some(Elements { pairs: list.items.iter().enumerate().map(pair).collect(), is_partial: list.is_partial })
            }
            Data::Object(object) => {
                let pairs = object.fields.iter().map(|(name, it)| (key(Data::Text(name.clone())), it.value.clone()));
                Some(Elements { pairs: pairs.collect(), is_partial: object.is_partial })
            }
            _ => None,
        }
    }

    /// `None` unless that is plain without looking into a collection.
    pub fn equals(&self, other: &Self) -> Option<bool> {
        let is_empty = |value: &Self| match &value.data {
            Data::List(list) if list.is_partial && list.items.is_empty() => None,
            Data::Object(object) if object.is_partial && object.fields.is_empty() => None,
            _ => Some(value.size() == 0),
        };
        match (&self.data, &other.data) {
            _ if !self.is_known() || !other.is_known() => None,
            (Data::Null, _) | (_, Data::Null) => Some(self.is_null() == other.is_null()),
            (Data::List(_), Data::List(_)) | (Data::Object(_), Data::Object(_)) => {
                let (own, others) = (is_empty(self)?, is_empty(other)?);
                (own || others).then_some(own == others)
            }
            // A variable's type may have converted either side.
            _ => Some(self.text()? == other.text()?),
        }
    }
}

impl Object {
    pub fn insert(&mut self, key: Rc<str>, value: Value) {
        self.fields.insert(key, Field { written: value.origin, value });
    }
}

impl From<List> for Data {
    fn from(list: List) -> Self {
        Self::List(Rc::new(list))
    }
}

impl From<Object> for Data {
    fn from(object: Object) -> Self {
        Self::Object(Rc::new(object))
    }
}

impl FromIterator<Value> for Data {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        List { items: items.into_iter().collect(), ..List::default() }.into()
    }
}
