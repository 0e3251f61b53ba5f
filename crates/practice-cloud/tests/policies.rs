//! The habits of policies, over real HTTP.

use practice_cloud::{ApiError, Client, Cloud, PolicySpec};

#[tokio::test]
async fn a_policy_is_respelled_and_keeps_its_meaning() {
    let cloud = Cloud::start(1).unwrap();
    let client = Client::new(cloud.endpoint(), cloud.token());
    let mut spec = PolicySpec {
        name: "Readers".into(),
        owner: "Ops@Example.com".into(),
        document: r#"{ "b": ["Z", "a b"], "a": {"y": 1, "x": "\u003c"} }"#.into(),
    };
    let policy = client.create_policy(&spec).await.unwrap();
    assert_eq!(policy.name, "Readers");
    assert_eq!(policy.owner, "ops@example.com");
    assert_eq!(policy.document, r#"{"a":{"x":"<","y":1},"b":["Z","a b"]}"#);

    spec.document = "[]".into();
    let refusal = client.update_policy(&policy.id, &spec).await.unwrap_err();
    assert!(matches!(refusal, ApiError::Status { status: 422, .. }));
    spec.document = "{ }".into();
    client.update_policy(&policy.id, &spec).await.unwrap();
    assert_eq!(client.policy(&policy.id).await.unwrap().document, "{}");
}
