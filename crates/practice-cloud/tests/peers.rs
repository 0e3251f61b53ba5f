//! A peer leads to another cloud, where links are made.

use practice_cloud::{ApiError, Client, Cloud};
use serde_json::json;

#[tokio::test]
async fn a_link_is_made_in_the_cloud_that_a_peer_names() {
    let [first, second] = [1, 2].map(|seed| Cloud::start(seed).unwrap());
    first.set("page_size", 1).unwrap();
    for name in ["a", "b"] {
        let peer = json!({"name": name, "endpoint": second.endpoint(), "token": second.token()});
        assert_eq!(first.call("POST", "/v1/peers", peer).status, 201);
    }
    let home = Client::new(first.endpoint(), first.token());
    let next = home.peers(None).await.unwrap().next.unwrap();
    let last = home.peers(Some(&next)).await.unwrap();
    assert_eq!((last.items.len(), last.next), (1, None));

    let away = Client::new(&last.items[0].endpoint, &last.items[0].token);
    let id = away.create_link("logs").await.unwrap().id;
    away.rename_link(&id, "audit").await.unwrap();
    assert_eq!(away.link(&id).await.unwrap().name, "audit");
    assert!(matches!(home.link(&id).await, Err(ApiError::NotFound)));

    away.delete_link(&id).await.unwrap();
    assert!(second.all_stored("links").is_empty());
}
