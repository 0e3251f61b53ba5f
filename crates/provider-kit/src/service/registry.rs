use std::any::Any;
use std::collections::{BTreeMap, HashMap};
use std::pin::Pin;
use std::sync::{Arc, OnceLock};

use super::erased::{AnyDataSource, AnyEphemeralResource, AnyResource};
use super::signature::Signature;
use crate::lifecycle::upgrade::AnyUpgrader;
use crate::protocol::tfplugin6;
use crate::transport::Protocol;
use crate::value::from_any;
use crate::{AnyValue, DataSource, EphemeralResource, Error, Provider, Resource, Result};

type AnyProvider = dyn Any + Send + Sync;
type Configuring = Pin<Box<dyn Future<Output = Result<Box<AnyProvider>>> + Send>>;
type Make<T> = Box<dyn Fn(&AnyProvider) -> Box<T> + Send + Sync>;

/// Everything that one provider process offers.
pub(crate) struct Registry {
    pub(super) provider: Signature,
    pub(super) resources: Table<dyn AnyResource>,
    pub(super) data_sources: Table<dyn AnyDataSource>,
    pub(super) ephemeral_resources: Table<dyn AnyEphemeralResource>,
    protocol: Protocol,
    configure: fn(AnyValue) -> Configuring,
    configured: Arc<OnceLock<Box<AnyProvider>>>,
}

pub(super) struct Table<T: ?Sized>(BTreeMap<&'static str, Entry<T>>);

pub(super) struct Entry<T: ?Sized> {
    pub signature: Signature,
    pub upgraders: Vec<AnyUpgrader>,
    make: Make<T>,
    provider: Arc<OnceLock<Box<AnyProvider>>>,
    instance: OnceLock<Box<T>>,
}

impl Registry {
    pub fn new<P: Provider>(protocol: Protocol) -> Result<Self> {
        Ok(Self {
            provider: Signature::new("the provider", P::schema(), protocol, P::validate)?,
            resources: Table(BTreeMap::new()),
            data_sources: Table(BTreeMap::new()),
            ephemeral_resources: Table(BTreeMap::new()),
            protocol,
            configure: |config| {
                Box::pin(
                    async move { Ok(Box::new(P::configure(from_any(&config)?).await?) as Box<_>) },
                )
            },
            configured: Arc::default(),
        })
    }

    pub fn add_resource<P: Provider, R: Resource>(&mut self, make: fn(&P) -> R) -> Result<()> {
        let signature = Signature::new(R::NAME, R::schema(), self.protocol, R::validate)?;
        let mut entry = self.entry(signature, move |it| {
            Box::new(make(it)) as Box<dyn AnyResource>
        });
        entry.upgraders = R::upgraders().into_iter().map(|it| it.untyped).collect();
        self.resources.insert(R::NAME, entry)
    }

    pub fn add_data_source<P: Provider, D: DataSource>(&mut self, make: fn(&P) -> D) -> Result<()> {
        let signature = Signature::new(D::NAME, D::schema(), self.protocol, D::validate)?;
        let entry = self.entry(signature, move |it| {
            Box::new(make(it)) as Box<dyn AnyDataSource>
        });
        self.data_sources.insert(D::NAME, entry)
    }

    pub fn add_ephemeral_resource<P: Provider, E: EphemeralResource>(
        &mut self,
        make: fn(&P) -> E,
    ) -> Result<()> {
        let signature = Signature::new(E::NAME, E::schema(), self.protocol, E::validate)?;
        let entry = self.entry(signature, move |it| {
            Box::new(make(it)) as Box<dyn AnyEphemeralResource>
        });
        self.ephemeral_resources.insert(E::NAME, entry)
    }

    pub(super) async fn configure(&self, config: AnyValue) -> Result<()> {
        let provider = (self.configure)(config).await?;
        let stored = self.configured.set(provider);
        stored.map_err(|_| Error::new("This provider process is already configured"))
    }

    fn entry<P: Provider, T: ?Sized>(
        &self,
        signature: Signature,
        make: impl Fn(&P) -> Box<T> + Send + Sync + 'static,
    ) -> Entry<T> {
        Entry {
            signature,
            upgraders: Vec::new(),
            make: Box::new(move |provider| {
                make(
                    provider
                        .downcast_ref()
                        .expect("a server has one type of provider"),
                )
            }),
            provider: Arc::clone(&self.configured),
            instance: OnceLock::new(),
        }
    }
}

impl<T: ?Sized> Table<T> {
    fn insert(&mut self, name: &'static str, entry: Entry<T>) -> Result<()> {
        match self.0.insert(name, entry) {
            None => Ok(()),
            Some(_) => Err(Error::new(format!("The provider offers {name} twice"))),
        }
    }

    pub fn get(&self, name: &str) -> Result<&Entry<T>> {
        let entry = self.0.get(name);
        entry.ok_or_else(|| Error::new(format!("The provider does not offer {name}")))
    }

    pub fn schemas(&self) -> HashMap<String, tfplugin6::Schema> {
        let entries = self.0.iter();
        entries
            .map(|(name, entry)| (name.to_string(), entry.signature.schema.to_wire()))
            .collect()
    }
}

impl<T: ?Sized> Entry<T> {
    /// The author's value, which is made on first use and then serves every call of this process.
    pub fn instance(&self) -> Result<&T> {
        let provider = self
            .provider
            .get()
            .ok_or_else(|| Error::new("The provider is not configured"))?;
        Ok(self.instance.get_or_init(|| (self.make)(provider.as_ref())))
    }
}
