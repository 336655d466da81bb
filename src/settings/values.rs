//! The parameters that have been given values, and those that cannot be honoured together.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde_json::Value as Json;

use super::kinds::Switch;
use super::param::Value;
use super::{Key, Kind, Param};

#[derive(Clone, Default)]
pub struct Values(pub BTreeMap<&'static str, Value>);

impl Values {
    pub fn has(&self, param: &Param) -> bool {
        self.0.contains_key(param.name)
    }

    pub fn get<K: Kind, const N: usize>(&self, key: &Key<K, N>) -> Option<K::Value> {
        self.0.get(key.name)?.downcast_ref().cloned()
    }

    pub fn is_on(&self, key: &Key<Switch, 0>) -> bool {
        self.get(key) == Some(true)
    }

    pub fn or_default<K: Kind>(&self, key: &Key<K, 1>) -> K::Value {
        self.get(key).unwrap_or_else(key.kind.0[0])
    }

    pub fn put<K: Kind, const N: usize>(&mut self, key: &Key<K, N>, value: K::Value) {
        self.0.insert(key.name, Arc::new(value));
    }

    /// The parameter's value or its default. The default is stored too, so that a saved artwork does not change if the default does.
    pub fn record_default<K: Kind>(&mut self, key: &Key<K, 1>) -> K::Value {
        self.record_or_else(key, key.kind.0[0])
    }

    /// Like [`Self::record_default`], for a default that is computed at run time.
    pub fn record_or_else<K: Kind, const N: usize>(
        &mut self,
        key: &Key<K, N>,
        default: impl FnOnce() -> K::Value,
    ) -> K::Value {
        let value = self.get(key).unwrap_or_else(default);
        self.put(key, value.clone());
        value
    }

    pub fn clear(&mut self, param: &Param) {
        self.0.remove(param.name);
    }

    pub fn identity(&self, param: &Param) -> Option<Json> {
        param.kind.identity(self.0.get(param.name)?)
    }

    pub fn saved(&self, param: &Param) -> Option<Json> {
        param.kind.save(self.0.get(param.name)?)
    }
}

/// Sets of parameters that must not all have values, given the other current values, each with the reason.
/// A conflict is never ignored: one of its parameters is refused, or left out with a warning, or not offered.
#[derive(Default)]
pub struct Conflicts(pub Vec<(Vec<&'static Param>, String)>);

impl Conflicts {
    /// Adds a conflict if `when` is true. To resolve the conflict, the parameters of `between` are cleared in order.
    pub fn forbid(&mut self, when: bool, between: &[&'static Param], reason: fmt::Arguments) {
        self.0
            .extend(when.then(|| (between.to_vec(), reason.to_string())));
    }

    pub fn first_in(self, values: &Values) -> Option<(Vec<&'static Param>, String)> {
        self.0
            .into_iter()
            .find(|(between, _)| between.iter().all(|param| values.has(param)))
    }
}
