// A whole provider, with one resource: a file on disk.

use std::io::{ErrorKind, Write};
use std::{fs, process::ExitCode};

use provider_kit::{Attribute, Read, Resource, Result, Schema, Server, Value};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
struct File {
    path: Value<String>,
    content: Value<String>,
}

struct Files;

impl Resource for Files {
    const NAME: &str = "disk_file";
    type Model = File;

    fn schema() -> Schema {
        Schema::new()
            .attribute("path", Attribute::string().required().requires_replace())
            .attribute("content", Attribute::string().required())
    }

    async fn create(&self, plan: File) -> Result<File> {
        let mut file = fs::File::create_new(plan.path.known()?)?;
        file.write_all(plan.content.known()?.as_bytes())?;
        Ok(plan)
    }

    async fn read(&self, mut file: File) -> Result<Read<File>> {
        match fs::read_to_string(file.path.known()?) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Read::Gone),
            content => file.content = content?.into(),
        }
        Ok(Read::Found(file))
    }

    async fn update(&self, _prior: File, plan: File) -> Result<File> {
        fs::write(plan.path.known()?, plan.content.known()?)?;
        Ok(plan)
    }

    async fn delete(&self, prior: File) -> Result<()> {
        match fs::remove_file(prior.path.known()?) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => Ok(removed?),
        }
    }
}

fn main() -> ExitCode {
    Server::<()>::new().resource(|()| Files).serve()
}
