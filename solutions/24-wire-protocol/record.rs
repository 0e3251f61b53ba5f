//! The recordings of chapter 24.

use harness::{Scene, json, resource};
use prost::Message;
use provider_kit::protocol::tfplugin6::{DynamicValue, plan_resource_change};
use rmpv::Value;

const BUCKET: &str = "practice_bucket.logs";
const BYTES_IN_A_ROW: usize = 12;

fn main() {
    bytes_of_a_plan();
    mistakes();
}

fn plain() -> String {
    resource(BUCKET, json!({"name": "logs", "region": "north"}))
}

fn with_unknowns() -> String {
    let output = "${terraform_data.place.output}";
    resource("terraform_data.place", json!({"input": "north"}))
        + &resource(
            BUCKET,
            json!({"name": format!("logs-{output}"), "region": output}),
        )
}

fn bytes_of_a_plan() {
    let scene = Scene::new("demo/dumps-requests");
    scene.config(plain());
    scene.plan().success();
    scene.record_text("create.protobuf", &fields(&dumped(&scene)));

    scene.config(with_unknowns());
    scene.record_config("unknowns");
    scene.plan().success();
    let request = plan_resource_change::Request::decode(&dumped(&scene)[..]).unwrap();
    let proposal = request.proposed_new_state.unwrap().msgpack;
    scene.record_text("unknowns.msgpack", &attributes(&proposal));

    scene.given(plain());
    scene.plan_with(&["-destroy"]).success();
    scene.record_text("destroy.protobuf", &fields(&dumped(&scene)));
}

fn mistakes() {
    let scene = Scene::new("starter");
    scene.config(plain());
    scene.plan().success().record("nil-plan");

    let scene = Scene::new("wrong/nil-for-unknown");
    scene.config(plain());
    scene.apply().failure().record("nil-apply");

    let scene = Scene::new("wrong/copies-the-refinement");
    let name = "logs-${practice_bucket.site.id}";
    scene.config(
        resource(
            "practice_bucket.site",
            json!({"name": "site", "region": "north"}),
        ) + &resource(BUCKET, json!({"name": name, "region": "north"})),
    );
    scene.apply().failure().record("copied-refinement");

    let scene = Scene::new("wrong/status-for-refusal");
    scene.config(plain());
    scene.cloud().refuse("POST /v1/buckets", 403);
    scene.apply().failure().record("status");
}

/// The last request to plan that the demo received.
fn dumped(scene: &Scene) -> Vec<u8> {
    serde_json::from_str(&scene.read_file("request.json").unwrap()).unwrap()
}

/// Each field of a request to plan. All of them have a length, and a number below 16.
fn fields(mut bytes: &[u8]) -> String {
    let mut listing = String::new();
    while let [tag, rest @ ..] = bytes {
        let mut body = rest;
        let length = prost::decode_length_delimiter(&mut body).unwrap();
        let header = &bytes[..bytes.len() - body.len()];
        (body, bytes) = body.split_at(length);
        let number = tag >> 3;
        let name = match number {
            1 => "type_name",
            2 => "prior_state",
            3 => "proposed_new_state",
            4 => "config",
            7 => "client_capabilities",
            _ => panic!("field {number} is new to this listing"),
        };
        listing += &row(header, &format!("field {number}, {name}: {length} bytes"));
        if (2..=4).contains(&number) {
            let msgpack = DynamicValue::decode(body).unwrap().msgpack;
            let header = &body[..length - msgpack.len()];
            listing += &row(header, "  field 1, msgpack");
            body = &body[header.len()..];
        }
        for chunk in body.chunks(BYTES_IN_A_ROW) {
            let shown = |byte: &u8| {
                if byte.is_ascii_graphic() {
                    char::from(*byte)
                } else {
                    '.'
                }
            };
            listing += &row(
                chunk,
                &format!("    {}", String::from_iter(chunk.iter().map(shown))),
            );
        }
    }
    listing
}

/// Each key and value of a small MessagePack map.
fn attributes(bytes: &[u8]) -> String {
    let (header, mut rest) = bytes.split_at(1);
    let mut listing = row(header, &format!("a map of {}", header[0] & 0x0f));
    for indent in ["", "  "].iter().cycle() {
        let before = rest;
        let Ok(value) = rmpv::decode::read_value(&mut rest) else {
            break;
        };
        let meaning = match value {
            Value::Ext(12, payload) => {
                let refinements = rmpv::decode::read_value(&mut &payload[..]).unwrap();
                format!("extension 12: {refinements}")
            }
            Value::Ext(code, _) => format!("extension {code}"),
            other => other.to_string(),
        };
        listing += &row(
            &before[..before.len() - rest.len()],
            &format!("{indent}{meaning}"),
        );
    }
    listing
}

fn row(bytes: &[u8], meaning: &str) -> String {
    let hex: String = bytes.iter().map(|byte| format!("{byte:02x} ")).collect();
    format!("{hex:41}{meaning}\n")
}
