use crate::lifecycle::validate::Validation;
use crate::protocol::tfplugin6::DynamicValue;
use crate::transport::Protocol;
use crate::value::{from_any, json, msgpack, read_model};
use crate::{AnyValue, Call, Error, Errors, Model, Path, Result, Schema, Type, trace};

type Validate = Box<dyn Fn(&AnyValue) -> Result<()> + Send + Sync>;

/// A schema that is known to be sound and to agree with its model. Values pass through it on
/// their way from and to the wire.
pub(super) struct Signature {
    pub schema: Schema,
    ty: Type,
    validate: Validate,
}

impl Signature {
    pub fn new<M: Model>(
        name: &str,
        schema: Schema,
        protocol: Protocol,
        validate: fn(&M) -> Result<()>,
    ) -> Result<Self> {
        if let Some(mistake) = schema.mistake(protocol, &Path::default()) {
            return Err(Error::new(format!("Invalid schema for {name}")).detail(mistake));
        }
        if let Some(detail) = schema.disagreement(|sample| read_model::<M>(sample).map(drop)) {
            return Err(
                Error::new(format!("The schema and the model of {name} disagree")).detail(detail),
            );
        }
        Ok(Self {
            ty: schema.ty(),
            schema,
            validate: Box::new(move |config| validate(&from_any(config)?)),
        })
    }

    /// `role` is the value's name in the trace.
    pub fn decode(&self, role: &str, wire: Option<DynamicValue>) -> Result<AnyValue> {
        let value = match wire {
            Some(wire) if !wire.msgpack.is_empty() => msgpack::decode(&wire.msgpack, &self.ty)?,
            Some(wire) if !wire.json.is_empty() => json::decode(&wire.json, &self.ty)?,
            _ => AnyValue::Null,
        };
        trace::note(role, &self.schema, &value);
        Ok(value)
    }

    pub fn decode_config(&self, wire: Option<DynamicValue>) -> Result<AnyValue> {
        let config = self.decode("config", wire)?;
        Call::current().data().config = Some(config.clone());
        Ok(config)
    }

    pub fn encode_result(&self, value: &AnyValue) -> Result<DynamicValue> {
        trace::note("result", &self.schema, value);
        Ok(DynamicValue {
            msgpack: msgpack::encode(value, &self.ty)?,
            json: Vec::new(),
        })
    }

    pub fn validate(
        &self,
        wire: Option<DynamicValue>,
        client_honours_write_only: bool,
    ) -> Result<()> {
        let config = self.decode_config(wire)?;
        let mut validation = Validation {
            client_honours_write_only,
            errors: Errors::default(),
        };
        validation.run(&self.schema, &Path::default(), &config);
        validation.errors.into_result()?;
        (self.validate)(&config)
    }
}
