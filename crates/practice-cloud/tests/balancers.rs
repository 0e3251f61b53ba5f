//! The habits of balancers, on which chapters 14 to 16 rely.

use practice_cloud::Cloud;
use serde_json::{Value as Json, json};

fn create(cloud: &Cloud, body: Json) -> String {
    let reply = cloud.call("POST", "/v1/balancers", body);
    format!("/v1/balancers/{}", reply.body["id"].as_str().unwrap())
}

#[test]
fn an_update_keeps_what_it_omits_and_null_removes_the_health_check() {
    let cloud = Cloud::start(1).unwrap();
    let listeners = json!([{"port": 443, "target": "b"}, {"port": 80, "target": "a"}]);
    let check = json!({"path": "/up"});
    let path = create(
        &cloud,
        json!({"name": "web", "listeners": listeners, "health_check": check}),
    );

    let renamed = cloud.call("PUT", &path, json!({"name": "www"})).body;
    assert_eq!(renamed["listeners"], listeners);
    assert_eq!(renamed["health_check"], check);

    assert_eq!(
        cloud.call("PUT", &path, json!({"listeners": []})).status,
        422
    );
    assert_eq!(
        cloud.call("PUT", &path, json!({"listener": []})).status,
        422
    );
    let cleared = cloud.call("PUT", &path, json!({"health_check": null}));
    assert_eq!(cleared.status, 200);
    assert_eq!(cleared.body["health_check"], Json::Null);
}

#[test]
fn a_balancer_without_alerts_gets_one_from_the_cloud() {
    let cloud = Cloud::start(1).unwrap();
    let alert = |threshold| json!({"threshold": threshold, "enabled": true});
    let path = create(&cloud, json!({"name": "web"}));
    assert_eq!(cloud.stored(&path).unwrap()["alerts"], json!([alert(80)]));

    let own = cloud.call("PUT", &path, json!({"alerts": [alert(10), alert(20)]}));
    assert_eq!(own.body["alerts"], json!([alert(20), alert(10)]));

    cloud.set("alert_threshold", 65).unwrap();
    let emptied = cloud.call("PUT", &path, json!({"alerts": []}));
    assert_eq!(emptied.body["alerts"], json!([alert(65)]));
}
