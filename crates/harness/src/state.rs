//! What Terraform has recorded. Reading the file saves a run of `terraform show`.

use crate::{Json, Lab, Seen};

/// One object in the state.
pub(crate) struct Instance {
    pub address: String,
    pub type_name: String,
    pub is_managed: bool,
    pub record: Json,
}

impl Lab {
    /// The attributes of the resource or data source at `address`, which must be in state.
    pub fn state(&self, address: &str) -> Seen<'_> {
        let attributes = self.state_record(address).json()["attributes"].clone();
        Seen::new(self, format!("the state of {address}"), attributes)
    }

    /// All that the state file has on `address`: `status` (`tainted`), `schema_version` and so on.
    pub fn state_record(&self, address: &str) -> Seen<'_> {
        match self.instance(address) {
            Some(instance) => Seen::new(self, format!("the record of {address}"), instance.record),
            None => self.fail(
                format!("{address} to be in the state"),
                "a state without it",
            ),
        }
    }

    /// The state has nothing at `address`.
    pub fn state_lacks(&self, address: &str) {
        if let Some(instance) = self.instance(address) {
            self.fail(
                format!("a state without {address}"),
                format!("a state that has {}", instance.record["attributes"]),
            );
        }
    }

    /// Whether the state has `address`. This asserts nothing.
    pub fn is_in_state(&self, address: &str) -> bool {
        self.instance(address).is_some()
    }

    /// The value of an `output` block.
    pub fn output(&self, name: &str) -> Seen<'_> {
        Seen::new(
            self,
            format!("the output {name}"),
            self.state_file()["outputs"][name]["value"].clone(),
        )
    }

    pub(crate) fn instances(&self) -> Vec<Instance> {
        let state = self.state_file();
        let mut instances = Vec::new();
        for resource in state["resources"].as_array().into_iter().flatten() {
            let text = |key: &str| resource[key].as_str().unwrap_or_default();
            let is_managed = text("mode") == "managed";
            let parts = [
                text("module"),
                if is_managed { "" } else { "data" },
                text("type"),
                text("name"),
            ];
            let name = parts
                .into_iter()
                .filter(|it| !it.is_empty())
                .collect::<Vec<_>>()
                .join(".");
            instances.extend(resource["instances"].as_array().into_iter().flatten().map(
                |record| {
                    Instance {
                        address: record
                            .get("index_key")
                            .map_or_else(|| name.clone(), |key| format!("{name}[{key}]")),
                        type_name: text("type").to_owned(),
                        is_managed,
                        record: record.clone(),
                    }
                },
            ));
        }
        instances
    }

    fn instance(&self, address: &str) -> Option<Instance> {
        self.instances()
            .into_iter()
            .find(|it| it.address == address && it.record["deposed"].is_null())
    }

    fn state_file(&self) -> Json {
        let text = self
            .read_file("terraform.tfstate")
            .filter(|text| !text.is_empty());
        text.map_or(Json::Null, |text| {
            self.must(serde_json::from_str(&text), "read the state")
        })
    }
}
