use serde_json::{Value as Json, json};

use super::{Kind, KindInfo, Outcome, Reply, World, edit, parse, regions};
use crate::{Disk, DiskChange, NewDisk};

const ZONES: [&str; 3] = ["a", "b", "c"];

pub(super) struct Disks;

impl Kind for Disks {
    fn info(&self) -> KindInfo {
        KindInfo {
            mirrored: &["name", "region", "zone", "size"],
            ..KindInfo::new("disk", "disks", "disk")
        }
    }

    fn create(&self, world: &mut World, id: String, body: Json) -> Outcome<Json> {
        let NewDisk {
            name,
            region,
            zone,
            size,
        } = parse(body)?;
        regions::must_exist(world, &region)?;
        let zone =
            zone.unwrap_or_else(|| ZONES[usize::from(world.rng.u8(..)) % ZONES.len()].to_owned());
        if !ZONES.contains(&zone.as_str()) {
            return Err(Reply::invalid("a zone is a, b or c"));
        }
        if size == 0 {
            return Err(Reply::invalid("a disk has at least 1 GB"));
        }
        Ok(json!(Disk {
            id,
            name,
            region,
            zone,
            size
        }))
    }

    fn update(&self, _: &mut World, object: &mut Json, body: Json) -> Outcome<()> {
        let DiskChange { name, size } = parse(body)?;
        edit(object, |disk: &mut Disk| {
            if size < disk.size {
                return Err(Reply::invalid("a disk cannot shrink"));
            }
            (disk.name, disk.size) = (name, size);
            Ok(())
        })
    }
}
