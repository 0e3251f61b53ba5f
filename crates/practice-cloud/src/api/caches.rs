use std::collections::BTreeSet;
use std::ops::Range;

use serde_json::{Value as Json, json};

use super::{Kind, KindInfo, Outcome, Reply, World, edit, parse};
use crate::{Cache, CacheSpec};

/// The ports from which the cloud chooses.
const POOL: Range<u16> = 20_000..30_000;

pub(super) struct Caches;

impl Kind for Caches {
    fn info(&self) -> KindInfo {
        KindInfo {
            mirrored: &["name", "persistent", "prefix", "port"],
            ..KindInfo::new("cache", "caches", "c")
        }
    }

    fn create(&self, world: &mut World, id: String, body: Json) -> Outcome<Json> {
        let spec: CacheSpec = parse(body)?;
        let port = match spec.port {
            Some(port) => if_free(world, port)?,
            None => any_free_port(world)?,
        };
        Ok(json!(Cache {
            id,
            persistent: spec.persistent.unwrap_or(true),
            prefix: spec.prefix.unwrap_or_else(|| spec.name.clone()),
            name: spec.name,
            port,
        }))
    }

    fn update(&self, world: &mut World, object: &mut Json, body: Json) -> Outcome<()> {
        let spec: CacheSpec = parse(body)?;
        edit(object, |cache: &mut Cache| {
            cache.name = spec.name;
            cache.persistent = spec.persistent.unwrap_or(cache.persistent);
            if let Some(prefix) = spec.prefix {
                cache.prefix = prefix;
            }
            if let Some(port) = spec.port.filter(|port| *port != cache.port) {
                cache.port = if_free(world, port)?;
            }
            Ok(())
        })
    }
}

fn if_free(world: &World, port: u16) -> Outcome<u16> {
    if world.all("caches").any(|cache| cache["port"] == port) {
        return Err(Reply::invalid(format!("another cache has port {port}")));
    }
    Ok(port)
}

fn any_free_port(world: &mut World) -> Outcome<u16> {
    let ports = world.all("caches").filter_map(|it| it["port"].as_u64());
    let taken: BTreeSet<_> = ports.collect();
    let start = world.rng.u16(POOL);
    (start..POOL.end)
        .chain(POOL.start..start)
        .find(|port| !taken.contains(&u64::from(*port)))
        .ok_or_else(|| Reply::invalid("the cloud has no port left to choose; name one"))
}
