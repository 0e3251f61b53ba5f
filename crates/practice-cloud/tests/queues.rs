//! The habits of queues, on which chapter 25 relies.

use practice_cloud::{ApiError, Client, Cloud, QueueSpec, Subscription};
use serde_json::Value as Json;

fn spec() -> QueueSpec {
    QueueSpec {
        name: "jobs".into(),
        region: "north".into(),
        owner: "Ops@Example.com".into(),
        retention_hours: 24,
        signing_key: None,
    }
}

#[tokio::test]
async fn a_queue_respells_reorders_and_counts_its_writes() {
    let cloud = Cloud::start(1).unwrap();
    let client = Client::new(cloud.endpoint(), cloud.token());
    let queue = client.create_queue(&spec()).await.unwrap();
    assert_eq!((&*queue.owner, queue.revision), ("ops@example.com", 1));

    let [a, b] = ["a", "b"].map(|url| Subscription {
        url: url.into(),
        raw: false,
    });
    let sent = [a.clone(), b.clone()];
    client
        .set_queue_subscriptions(&queue.id, &sent)
        .await
        .unwrap();
    let queue = client.update_queue(&queue.id, &spec()).await.unwrap();
    assert_eq!((queue.subscriptions, queue.revision), (vec![b, a], 3));

    let moved = QueueSpec {
        region: "south".into(),
        ..spec()
    };
    let forgetful = QueueSpec {
        retention_hours: 0,
        ..spec()
    };
    for invalid in [moved, forgetful] {
        let refusal = client.update_queue(&queue.id, &invalid).await;
        assert!(matches!(refusal, Err(ApiError::Status { status: 422, .. })));
    }
}

#[tokio::test]
async fn the_signing_key_is_kept_and_never_shown() {
    let cloud = Cloud::start(1).unwrap();
    let client = Client::new(cloud.endpoint(), cloud.token());
    let signed = QueueSpec {
        signing_key: Some("key".into()),
        ..spec()
    };
    let id = client.create_queue(&signed).await.unwrap().id;
    client.update_queue(&id, &spec()).await.unwrap();

    let path = format!("/v1/queues/{id}");
    assert_eq!(cloud.stored(&path).unwrap()["signing_key"], "key");
    assert_eq!(
        cloud.call("GET", &path, Json::Null).body.get("signing_key"),
        None
    );
}
