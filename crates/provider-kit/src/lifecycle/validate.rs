use crate::{AnyValue, Call, Error, Errors, Path, Schema};

/// Runs a schema's validators on a configuration, and collects every error.
pub(crate) struct Validation {
    pub client_honours_write_only: bool,
    pub errors: Errors,
}

impl Validation {
    pub fn run(&mut self, schema: &Schema, path: &Path, config: &AnyValue) {
        if config.is_null() || config.is_unknown() {
            return;
        }
        for (name, field) in &schema.fields {
            let (path, value) = (path.clone().attribute(name), config.get(name));
            let has_no_blocks = field.is_block() && field.objects(value).is_empty();
            let is_set = !value.is_null() && !has_no_blocks;
            if field.write_only && is_set && !self.client_honours_write_only {
                self.errors.push(write_only_refused(&path));
            }
            if let Some(message) = field.deprecation.as_ref().filter(|_| is_set) {
                Call::current().warn(
                    Error::new(format!("{path} is deprecated"))
                        .detail(message)
                        .at(path.clone()),
                );
            }
            for validate in &field.validators {
                self.errors
                    .check(validate(value).map_err(|error| error.at(path.clone())));
            }
            if let Some((_, inner)) = field.nested() {
                for (step, object) in field.objects(value) {
                    self.run(inner, &path.join(&step), object);
                }
            }
        }
    }
}

fn write_only_refused(path: &Path) -> Error {
    let detail = format!(
        "`{path}` is write-only, and this client would store its value. \
         Use Terraform or OpenTofu 1.11 or later, or leave the argument out."
    );
    Error::new("Write-only attribute not supported")
        .detail(detail)
        .at(path.clone())
}
