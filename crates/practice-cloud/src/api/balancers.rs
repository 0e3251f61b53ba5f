use std::cmp::Reverse;

use serde_json::{Map, Value as Json, json};

use super::{Kind, KindInfo, Outcome, Reply, World, edit, parse};
use crate::{Alert, Balancer};

const ALERT_THRESHOLD: &str = "alert_threshold";

pub(super) struct Balancers;

impl Kind for Balancers {
    fn info(&self) -> KindInfo {
        KindInfo {
            mirrored: &["name"],
            settings: &[(ALERT_THRESHOLD, 80)],
            ..KindInfo::new("balancer", "balancers", "lb")
        }
    }

    fn create(&self, world: &mut World, id: String, body: Json) -> Outcome<Json> {
        let mut object = json!({"id": id, "listeners": [], "alerts": []});
        self.update(world, &mut object, body)?;
        Ok(object)
    }

    fn update(&self, world: &mut World, object: &mut Json, body: Json) -> Outcome<()> {
        let fields: Map<String, Json> = parse(body)?;
        for (field, value) in fields.into_iter().filter(|(field, _)| field != "id") {
            object[field] = value;
        }
        edit(object, |balancer: &mut Balancer| {
            if balancer.health_check.is_some() && balancer.listeners.is_empty() {
                return Err(Reply::invalid("a health check needs a listener"));
            }
            if balancer.alerts.is_empty() {
                balancer.alerts.push(Alert {
                    threshold: world.setting(ALERT_THRESHOLD),
                    enabled: true,
                });
            }
            balancer
                .alerts
                .sort_by_key(|alert| Reverse((alert.threshold, alert.enabled)));
            balancer.alerts.dedup();
            Ok(())
        })
    }
}
