//! A lease's token works until the lease expires or is revoked.

use practice_cloud::{ApiError, Client, Cloud};
use serde_json::Value as Json;

async fn with_a_lease() -> (Cloud, Client, String, Client) {
    let cloud = Cloud::start(1).unwrap();
    cloud.set("clock_ms", 1_000).unwrap();
    let owner = Client::new(cloud.endpoint(), cloud.token());
    let opened = owner.open_lease("ci").await.unwrap();
    let holder = Client::new(cloud.endpoint(), &opened.token);
    (cloud, owner, opened.lease.id, holder)
}

async fn refusal(client: &Client) -> String {
    client.regions().await.unwrap_err().to_string()
}

#[tokio::test]
async fn a_lease_expires_unless_it_is_renewed() {
    let (cloud, owner, id, holder) = with_a_lease().await;
    cloud.set("clock_ms", 600_999).unwrap();
    assert_eq!(owner.renew_lease(&id).await.unwrap().seconds, 600);
    cloud.set("clock_ms", 1_200_998).unwrap();
    holder.regions().await.unwrap();

    cloud.set("clock_ms", 1_200_999).unwrap();
    assert!(refusal(&holder).await.contains("expired"));
    assert!(matches!(
        owner.renew_lease(&id).await,
        Err(ApiError::Conflict(_))
    ));
}

#[tokio::test]
async fn the_clock_shows_the_real_time_unless_it_is_stopped() {
    let (cloud, _, _, holder) = with_a_lease().await;
    cloud.set("clock_ms", 0).unwrap();
    assert!(refusal(&holder).await.contains("expired"));
}

#[tokio::test]
async fn a_revoked_token_is_refused() {
    let (_cloud, owner, id, holder) = with_a_lease().await;
    owner.revoke_lease(&id).await.unwrap();
    assert!(refusal(&holder).await.contains("revoked"));
    assert!(owner.leases_of("ci").await.unwrap().is_empty());
}

#[tokio::test]
async fn the_token_is_shown_only_once() {
    let (cloud, _, id, _) = with_a_lease().await;
    for path in ["/v1/leases".to_owned(), format!("/v1/leases/{id}")] {
        let reply = cloud.call("GET", &path, Json::Null).body.to_string();
        assert!(reply.contains(&id) && !reply.contains(&cloud.lease_tokens()[0]));
    }
}
