//! The list that `zug games` prints.

use std::fmt::Write;

use serde_json::{Value, json};
use zug::Registry;

pub(crate) fn as_text(registry: &Registry) -> String {
    let mut text = String::new();
    for entry in registry.entries() {
        let _ = writeln!(text, "{}\n  {}", entry.name(), entry.about());
        for parameter in entry.parameters() {
            let _ = writeln!(text, "  {}= {}", parameter.name, parameter.about);
        }
        for example in entry.examples() {
            let _ = writeln!(text, "  $ zug solve '{example}'");
        }
    }
    text
}

pub(crate) fn as_json(registry: &Registry) -> Value {
    json!({ "games": registry.entries() })
}
