use practice_cloud::{CacheSpec, Client, Cloud};

fn named(name: &str) -> CacheSpec {
    CacheSpec {
        name: name.into(),
        ..CacheSpec::default()
    }
}

#[tokio::test]
async fn defaults_are_filled_in_once_and_an_update_keeps_what_it_omits() {
    let cloud = Cloud::start(1).unwrap();
    let client = Client::new(cloud.endpoint(), cloud.token());
    let new = client.create_cache(&named("pages")).await.unwrap();
    assert_eq!((new.persistent, new.prefix.as_str()), (true, "pages"));

    let volatile = CacheSpec {
        persistent: Some(false),
        ..named("pages")
    };
    client.update_cache(&new.id, &volatile).await.unwrap();
    let renamed = client.update_cache(&new.id, &named("views")).await.unwrap();
    assert_eq!(
        (renamed.persistent, renamed.prefix.as_str(), renamed.port),
        (false, "pages", new.port)
    );
}

#[tokio::test]
async fn no_two_caches_share_a_port() {
    let cloud = Cloud::start(1).unwrap();
    let client = Client::new(cloud.endpoint(), cloud.token());
    let first = client.create_cache(&named("first")).await.unwrap();
    let on_its_port = |name| CacheSpec {
        port: Some(first.port),
        ..named(name)
    };

    let refusal = client.create_cache(&on_its_port("second")).await;
    assert!(refusal.unwrap_err().to_string().contains("has port"));
    let second = client.create_cache(&named("second")).await.unwrap();
    let refusal = client
        .update_cache(&second.id, &on_its_port("second"))
        .await;
    assert!(refusal.unwrap_err().to_string().contains("has port"));
    client
        .update_cache(&first.id, &on_its_port("first"))
        .await
        .unwrap();
}
