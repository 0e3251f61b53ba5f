//! Finding which configured element of a set each proposed element came from.
//!
//! Terraform copies prior computed values into its proposal, which changes the order of a set.
//! Pairing by position would then put a default on top of another element's configured value.

use std::collections::BTreeMap;

use crate::schema::Nesting;
use crate::{AnyValue, Schema};

/// Reorders the sets in `config` so that every element sits where it does in `proposed`.
pub(super) fn align(schema: &Schema, proposed: &mut AnyValue, config: &mut AnyValue) {
    for (name, field) in &schema.fields {
        let (Some((nesting, inner)), Some(proposed), Some(config)) =
            (field.nested(), proposed.get_mut(name), config.get_mut(name))
        else {
            continue;
        };
        if let (Nesting::Set, AnyValue::List(configured)) = (nesting, &mut *config) {
            match positions(inner, proposed.elements(), configured) {
                Some(positions) => {
                    let mut placed: Vec<_> =
                        positions.into_iter().zip(configured.drain(..)).collect();
                    placed.sort_by_key(|(position, _)| *position);
                    configured.extend(placed.into_iter().map(|(_, element)| element));
                }
                // The copied values made two elements equal, and the set merged them.
                None => proposed.clone_from(config),
            }
        }
        for (proposed, config) in field
            .objects_mut(proposed)
            .into_iter()
            .zip(field.objects_mut(config))
        {
            align(inner, proposed, config);
        }
    }
}

/// The position in `proposed` of each configured element.
fn positions(
    schema: &Schema,
    proposed: &[AnyValue],
    configured: &[AnyValue],
) -> Option<Vec<usize>> {
    let ty = schema.ty();
    let fingerprint = |element: &AnyValue| {
        let mut element = element.clone();
        clear_computed(schema, &mut element);
        element.canonical(&ty)
    };
    let mut candidates = BTreeMap::<_, Vec<usize>>::new();
    for (position, element) in proposed.iter().enumerate() {
        candidates
            .entry(fingerprint(element))
            .or_default()
            .push(position);
    }
    // An element that leaves much unset fits many proposals, so it chooses last.
    let mut turns: Vec<usize> = (0..configured.len()).collect();
    turns.sort_by_cached_key(|index| count_nulls(&configured[*index]));
    let mut positions = vec![0; configured.len()];
    for index in turns {
        let element = &configured[index];
        let group = candidates.get_mut(&fingerprint(element))?;
        let choice = group
            .iter()
            .position(|it| could_become(element, &proposed[*it]))?;
        positions[index] = group.remove(choice);
    }
    Some(positions)
}

fn clear_computed(schema: &Schema, object: &mut AnyValue) {
    for (name, field) in &schema.fields {
        match (object.get_mut(name), field.nested()) {
            (Some(value), _) if field.computed => *value = AnyValue::Null,
            (Some(value), Some((_, inner))) => {
                field
                    .objects_mut(value)
                    .into_iter()
                    .for_each(|it| clear_computed(inner, it));
            }
            _ => {}
        }
    }
}

fn count_nulls(value: &AnyValue) -> usize {
    match value {
        AnyValue::List(all) => all.iter().map(count_nulls).sum(),
        AnyValue::Map(all) => all.values().map(count_nulls).sum(),
        other => other.is_null().into(),
    }
}

/// Whether filling in the nulls of `configured` could give `proposed`.
fn could_become(configured: &AnyValue, proposed: &AnyValue) -> bool {
    match (configured, proposed) {
        _ if configured.is_null() || configured == proposed => true,
        (AnyValue::Map(ours), AnyValue::Map(theirs)) => {
            ours.len() == theirs.len()
                && ours
                    .iter()
                    .all(|(key, it)| could_become(it, proposed.get(key)))
        }
        (AnyValue::List(ours), AnyValue::List(theirs)) => {
            ours.len() == theirs.len()
                && ours
                    .iter()
                    .all(|it| theirs.iter().any(|other| could_become(it, other)))
        }
        _ => false,
    }
}
