//! The habits of databases, over real HTTP.

use practice_cloud::DatabaseStatus::{Creating, Failed, Ready};
use practice_cloud::{ApiError, Client, Cloud, DatabaseChange, NewDatabase, new_request_id};

fn start() -> (Cloud, Client) {
    let cloud = Cloud::start(1).unwrap();
    let client = Client::new(cloud.endpoint(), cloud.token());
    (cloud, client)
}

fn orders() -> NewDatabase {
    NewDatabase {
        name: "orders".into(),
        ..NewDatabase::default()
    }
}

#[tokio::test]
async fn a_database_is_hidden_then_creating_then_ready_or_failed() {
    let (cloud, client) = start();
    cloud.set("database_hidden_reads", 2).unwrap();
    cloud.set("database_creating_reads", 1).unwrap();
    for (fails, end) in [(0, Ready), (1, Failed)] {
        cloud.set("database_fails", fails).unwrap();
        let id = client.create_database(&orders()).await.unwrap().id;
        let early = client.set_database_backups(&id, true).await.unwrap_err();
        assert!(matches!(early, ApiError::Conflict(_)));
        for _ in 0..2 {
            assert!(matches!(
                client.database(&id).await,
                Err(ApiError::NotFound)
            ));
        }
        assert_eq!(client.database(&id).await.unwrap().status, Creating);
        let last = client.database(&id).await.unwrap();
        assert_eq!((last.status, last.host.is_some()), (end, end == Ready));
        client.delete_database(&id).await.unwrap();
    }
}

#[tokio::test]
async fn only_a_request_id_keeps_a_repeated_request_from_making_another() {
    let (cloud, client) = start();
    for (request_id, total) in [(Some(new_request_id()), 1), (None, 3)] {
        let request = NewDatabase {
            request_id,
            ..orders()
        };
        let first = client.create_database(&request).await.unwrap();
        let second = client.create_database(&request).await.unwrap();
        assert_eq!(first.id == second.id, request.request_id.is_some());
        assert_eq!(cloud.all_stored("databases").len(), total);
    }
}

#[tokio::test]
async fn secrets_are_stored_and_only_a_refusal_shows_one() {
    let (cloud, client) = start();
    let request = NewDatabase {
        bootstrap: [("seed".into(), "secret seed".into())].into(),
        password: Some("secret password".into()),
        ..orders()
    };
    let created = client.create_database(&request).await.unwrap();
    assert_eq!(created.password.as_deref(), Some("********"));

    let change = DatabaseChange {
        password: Some("hunter2".into()),
        ..DatabaseChange::default()
    };
    let refusal = client
        .update_database(&created.id, &change)
        .await
        .unwrap_err();
    assert!(refusal.to_string().contains("hunter2 is too short"));

    let path = format!("/v1/databases/{}", created.id);
    let stored = cloud.stored(&path).unwrap();
    assert_eq!(stored["bootstrap"]["seed"], "secret seed");
    assert_eq!(stored["password"], "secret password");
    for path in [&path, "/v1/databases"] {
        let shown = cloud.call("GET", path, ().into()).body.to_string();
        assert!(
            shown.contains("orders") && !shown.contains("secret"),
            "{shown}"
        );
    }
}
