//! Those of Terraform's functions that build or pick from collections and strings. Any other gives an unknown value.

use std::collections::BTreeSet;

use super::value::{Data, List, Object, Place, Value};
use crate::budget::Budget;

pub fn call(name: &str, arguments: &[Value], place: Place, budget: &Budget) -> Option<Value> {
    let made = |data| Some(Value::new(data, place));
    let is_empty_text = |value: &Value| matches!(&value.data, Data::Text(text) if text.is_empty());
    match (name, arguments) {
        ("try", _) => arguments.iter().find(|value| !value.is_invalid()).cloned(),
        ("can", [value]) if matches!(value.data, Data::Unknown) => None,
        ("can", [value]) => made(Data::Bool(!value.is_invalid())),
        _ if arguments.iter().any(Value::is_invalid) => made(Data::Invalid),
        // Rules read a policy as the object that it encodes.
        ("jsonencode" | "yamlencode" | "sensitive" | "nonsensitive" | "tomap", [value]) => Some(value.clone()),
        ("jsondecode" | "yamldecode", [value]) if value.text().is_none() => Some(value.clone()),
        ("coalesce", _) => arguments.iter().find(|value| !value.is_null() && !is_empty_text(value)).cloned(),
        ("coalescelist", _) => arguments.iter().find(|value| value.items().is_none_or(|it| !it.is_empty())).cloned(),
        ("lookup", [map, key, default @ ..]) if budget.spend(key.size()) => {
            let found = map.get(key);
            Some(default.first().filter(|_| found.is_invalid()).cloned().unwrap_or(found))
        }
        ("element", [list, index]) => {
            let items = list.items()?;
            Some(items[(index.number().filter(|index| *index >= 0.0)? as usize).checked_rem(items.len())?].clone())
        }
        ("one", [list]) => match list.items()? {
            [] => made(Data::Null),
            [only] => Some(only.clone()),
            _ => None,
        },
        ("length", [value]) => made(Data::Number(match &value.data {
            Data::Text(text) if budget.spend(text.len()) => text.chars().count(),
            Data::Object(object) if !object.is_partial => object.fields.len(),
            _ => value.items()?.len(),
        } as f64)),
        _ if !budget.spend(arguments.iter().map(Value::size).sum()) => None,
        _ => made(collection(name, arguments, place, budget).or_else(|| scalar(name, arguments, budget))?),
    }
}

fn collection(name: &str, arguments: &[Value], place: Place, budget: &Budget) -> Option<Data> {
    let mut list = List::default();
    match (name, arguments) {
        ("tolist", [value]) => list = List { is_set: false, ..value.list()?.clone() },
        ("concat", _) => arguments.iter().for_each(|value| append(&mut list, value)),
        ("toset" | "setunion" | "distinct", _) => {
            arguments.iter().for_each(|value| append(&mut list, value));
            let mut seen = BTreeSet::new();
            list.items.retain(|item| item.text().is_none_or(|text| budget.spend(text.len()) && seen.insert(text)));
            list.is_set = name != "distinct";
            if list.is_set {
                list.items.sort_by_cached_key(Value::text);
            }
        }
        ("compact", [value]) => {
            append(&mut list, value);
            list.is_partial |= !list.items.iter().all(Value::is_known);
            list.items.retain(|item| item.text().is_some_and(|text| !text.is_empty()));
        }
        ("flatten", [value]) => flatten(&mut list, value, budget),
        ("keys" | "values", [value]) => {
            let elements = value.object().and(value.elements())?;
            let pick = |(key, value)| if name == "keys" { key } else { value };
            list.items = elements.pairs.into_iter().map(pick).collect();
            list.is_partial = elements.is_partial;
        }
        ("split", [separator, text]) => {
            let (separator, text) = (separator.text().filter(|it| !it.is_empty())?, text.text()?);
            list.items = text.split(&*separator).map(|part| Value::new(Data::Text(part.into()), place)).collect();
        }
        ("merge", _) => return Some(merge(arguments).into()),
        _ => return None,
    }
    Some(list.into())
}

fn scalar(name: &str, arguments: &[Value], budget: &Budget) -> Option<Data> {
    Some(match (name, arguments) {
        ("tostring", [value]) => Data::Text(value.text()?),
        ("tonumber", [value]) => Data::Number(value.number()?),
        ("tobool", [value]) => Data::Bool(value.truth()?),
        ("lower", [value]) => Data::Text(value.text()?.to_lowercase().into()),
        ("upper", [value]) => Data::Text(value.text()?.to_uppercase().into()),
        ("trimspace", [value]) => Data::Text(value.text()?.trim().into()),
        ("contains", [list, wanted]) => {
            let items = list.items().filter(|items| budget.spend(items.len().saturating_mul(wanted.size())))?;
            let answers: Vec<_> = items.iter().map(|item| item.equals(wanted)).collect();
            Data::Bool(answers.contains(&Some(true)) || answers.into_iter().try_fold(false, |_, answer| answer)?)
        }
        ("join", [separator, list]) => {
            let (separator, parts) = (separator.text()?, list.items()?.iter().map(Value::text));
            let parts = parts.map(|part| part.filter(|part| budget.spend(part.len() + separator.len())));
            Data::Text(parts.collect::<Option<Vec<_>>>()?.join(&*separator).into())
        }
        _ => return None,
    })
}

fn append(list: &mut List, value: &Value) {
    list.items.extend(value.list().into_iter().flat_map(|own| own.items.iter().cloned()));
    list.is_partial |= value.items().is_none();
}

fn flatten(list: &mut List, value: &Value, budget: &Budget) {
    match value.list() {
        _ if !budget.spend(1) => {}
        Some(own) => {
            list.is_partial |= own.is_partial;
            own.items.iter().take_while(|_| !budget.is_spent()).for_each(|item| flatten(list, item, budget));
        }
        None if value.is_known() => list.items.push(value.clone()),
        None => list.is_partial = true,
    }
}

fn merge(arguments: &[Value]) -> Object {
    let mut merged = Object::default();
    for value in arguments.iter().filter(|value| !value.is_null()) {
        // It may replace any key that came before.
        if value.object().is_none_or(|object| object.is_partial) {
            merged = Object { is_partial: true, ..Object::default() };
        }
        merged.fields.extend(value.object().into_iter().flat_map(|object| object.fields.clone()));
    }
    merged
}
