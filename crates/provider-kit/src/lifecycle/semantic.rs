use crate::{AnyValue, Result, Schema};

/// Puts back what Terraform `held` wherever the author says that `returned` means the same.
pub(crate) fn keep_equivalent(
    schema: &Schema,
    held: &AnyValue,
    returned: &mut AnyValue,
) -> Result<()> {
    for (name, field) in &schema.fields {
        let (held, Some(returned)) = (held.get(name), returned.get_mut(name)) else {
            continue;
        };
        if held == returned {
            continue;
        }
        if let Some(same) = &field.semantic_equality
            && same(held, returned)?
        {
            returned.clone_from(held);
        } else if let Some((_, inner)) = field.nested() {
            let counterparts = field.counterparts(returned, held);
            for (returned, held) in field.objects_mut(returned).into_iter().zip(counterparts) {
                keep_equivalent(inner, held, returned)?;
            }
        }
    }
    Ok(())
}
