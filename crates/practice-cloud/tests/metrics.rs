//! The habits of metrics.

use practice_cloud::{ApiError, Client, Cloud, FieldSpec, Metric, MetricChange, NewMetric};

fn start() -> (Cloud, Client) {
    let cloud = Cloud::start(1).unwrap();
    let client = Client::new(cloud.endpoint(), cloud.token());
    (cloud, client)
}

fn field(name: &str, unit: &str) -> FieldSpec {
    FieldSpec {
        name: name.into(),
        unit: unit.into(),
        ..FieldSpec::default()
    }
}

fn metric(fields: &[FieldSpec]) -> NewMetric {
    NewMetric {
        name: "requests".into(),
        fields: fields.into(),
    }
}

fn names(metric: &Metric) -> Vec<&str> {
    metric.fields.iter().map(|it| it.name.as_str()).collect()
}

#[tokio::test]
async fn an_update_touches_only_the_fields_that_it_mentions() {
    let (_cloud, client) = start();
    let new = metric(&[field("a", "ms"), field("b", "ms"), field("c", "ms")]);
    let before = client.create_metric(&new).await.unwrap();
    assert_eq!(names(&before), ["c", "b", "a"]);

    let change = MetricChange {
        name: None,
        fields: vec![FieldSpec {
            max: true,
            ..field("a", "ms")
        }],
        drop_columns: vec![before.fields[0].column.clone(), "col-gone".into()],
    };
    let after = client.update_metric(&before.id, &change).await.unwrap();

    assert_eq!(names(&after), ["a", "b"]);
    let (old, new) = (&before.fields[2], &after.fields[0]);
    assert!(new.aggregations.max);
    assert_eq!(new.column, old.column);
    assert_eq!(new.aggregations.table, old.aggregations.table);
}

#[tokio::test]
async fn a_unit_cannot_change() {
    let (_cloud, client) = start();
    let created = client.create_metric(&metric(&[field("a", "ms")])).await;
    let change = MetricChange {
        fields: vec![field("a", "s")],
        ..MetricChange::default()
    };
    let refused = client.update_metric(&created.unwrap().id, &change).await;
    assert!(matches!(refused, Err(ApiError::Status { status: 422, .. })));
}

#[tokio::test]
async fn fields_share_a_name_only_under_the_early_setting() {
    let (cloud, client) = start();
    let twins = metric(&[field("a", "ms"), field("a", "s")]);
    let refused = client.create_metric(&twins).await;
    assert!(matches!(refused, Err(ApiError::Status { status: 422, .. })));

    cloud.set("shared_field_names", 1).unwrap();
    let created = client.create_metric(&twins).await.unwrap();
    assert_eq!(names(&created), ["a", "a"]);
}
