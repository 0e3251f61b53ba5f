use course::read_text;

use crate::sample::Sample;

#[test]
fn a_transcript_keeps_its_text_and_colours_and_is_searchable() {
    let sample = Sample::with_page("{{#transcript 04-read/run}}");
    let page = sample.build();
    let screen = "$ some command\nfirst\n\n+ <b>*zebra*</b> &amp;\n{{#include nothing}}\n\
                  ╷\n│ Oh: \"no\"\n│ more\n╵\nlast";
    assert_eq!(page.texts("samp"), [screen]);
    assert_eq!(page.texts(".ansi-green"), ["+"]);
    assert_eq!(page.texts("figcaption"), ["Recorded from Terraform 1.2.3"]);

    let files = course::entries(&sample.root().join("book")).unwrap();
    let index = files
        .iter()
        .find(|it| it.to_string_lossy().contains("searchindex"));
    assert!(read_text(index.unwrap()).unwrap().contains("zebra"));
}

#[test]
fn a_cut_transcript_keeps_its_command_and_whole_boxes() {
    let page =
        Sample::with_page(r#"{{#transcript 04-read/run from="Oh: \"no" to="more"}}"#).build();
    assert_eq!(
        page.texts("samp"),
        ["$ some command\n…\n╷\n│ Oh: \"no\"\n│ more\n╵\n…"]
    );
}

#[test]
fn a_listing_is_shown_as_recorded() {
    let page = Sample::with_page("{{#listing 04-read/main.tf}}").build();
    assert_eq!(page.texts("code.language-hcl"), ["a = 1\n\n```"]);
}

#[test]
fn calls_are_grouped_and_idle_housekeeping_is_hidden() {
    let page = Sample::with_page("{{#calls 04-read/run}}").build();
    assert_eq!(page.texts(".command"), ["$ one"]);
    assert_eq!(page.texts(".pid"), ["process 2", "process 3"]);
    assert_eq!(
        page.texts(".rpc"),
        [
            "ConfigureProvider",
            "ReadResource",
            "ValidateResourceConfig"
        ]
    );
    assert_eq!(
        page.texts(".request"),
        [
            "GET /v1/me → connection dropped",
            "GET /v1/buckets/b-1 → 404"
        ]
    );
    assert_eq!(page.texts(".error"), ["Error: <Bad>\n\nname"]);
    assert_eq!(
        page.texts("details:not([open]) dd"),
        ["{\n  id = \"b-1\"\n}", "null (gone)"]
    );
}

#[test]
fn a_page_chooses_its_calls() {
    let all = Sample::with_page("{{#calls 04-read/run all}}").build();
    assert_eq!(all.texts(".rpc").len(), 5);
    let some = Sample::with_page(r#"{{#calls 04-read/run only="ReadResource, GetMetadata" open}}"#);
    let some = some.build();
    assert_eq!(some.texts(".rpc"), ["ReadResource", "GetMetadata"]);
    assert_eq!(some.texts("details[open] dt"), ["prior", "result"]);
}

#[test]
fn rules_and_chapters_link_to_each_other() {
    let sample = Sample::with_page("{{#rule read-gone}}");
    let page = sample.build();
    assert_eq!(
        page.texts(".rule a[href='contract-card.html#read-gone']"),
        ["read-gone"]
    );
    assert_eq!(page.texts(".rule .enforcer"), ["Up to the author"]);
    assert_eq!(page.texts(".rule p").len(), 2);

    let card = sample.built("contract-card.html");
    assert_eq!(card.texts(".entry[id]").len(), contract_rules::all().len());
    assert_eq!(card.texts("#read-gone .duty"), page.texts(".rule .duty"));
    assert_eq!(
        card.texts("h2 a[href='04-read.html']"),
        ["4. Read & <drift>"]
    );
    assert_eq!(
        sample.built("index.html").texts("td"),
        ["4", "Read & <drift>", "25"]
    );
}

#[test]
fn an_exercise_shows_the_starter_and_no_run_button() {
    let page = Sample::with_page("{{#exercise}}").build();
    assert_eq!(
        page.texts(".exercise dd"),
        [
            "exercises/04-read/src/bucket.rs",
            "cargo xtask check 4",
            "About 25 minutes, with the reading",
            "Terraform 1.5.7 or later"
        ]
    );
    assert_eq!(page.texts("details pre"), ["fn read() {\n    todo!()\n}"]);
    assert!(page.texts(".playground").is_empty());
}

#[test]
fn hints_are_folded_markdown() {
    let page = Sample::with_page("{{#hints}}").build();
    assert_eq!(page.texts("> details").len(), 3);
    assert_eq!(page.texts("details em"), ["404"]);
    assert_eq!(page.texts("details pre"), ["let a = 1;\n\nlet b = 2;"]);
}

#[test]
fn diffs_lead_to_the_solution_and_away_from_it() {
    let markdown =
        "{{#solution}}\n<details><summary>No</summary>\n    {{#mistake guesses}}\n</details>";
    let diff = |old, new| {
        format!(
            "--- a/src/bucket.rs\n+++ b/src/bucket.rs\n@@ -1,3 +1,3 @@\n \
             fn read() {{\n-    {old}\n+    {new}\n }}"
        )
    };
    assert_eq!(
        Sample::with_page(markdown)
            .build()
            .texts("> details code.language-diff"),
        [diff("todo!()", "gone()"), diff("gone()", "guess()")]
    );
}

#[test]
fn directives_and_includes_stay_inside_a_list_item() {
    let markdown = "1. One\n\n   {{#listing 04-read/main.tf}}\n\n   ```rust\n   \
                    {{#include ../solutions/04-read/src/bucket.rs:read}}\n   ```\n2. Two";
    for markdown in [markdown, &markdown.replace('\n', "\r\n")] {
        let page = Sample::with_page(markdown).build();
        assert_eq!(
            page.texts("li pre"),
            ["a = 1\n\n```", "fn read() {\n    gone()\n}"]
        );
    }
}

#[test]
fn directives_in_code_stay_text() {
    let markdown = "````\n```\n{{#nonsense}}\n\\{{#include x}}\n````\n\n`{{#hints}}` \\{{#hints}}";
    let page = Sample::with_page(markdown).build();
    assert_eq!(page.texts("pre"), ["```\n{{#nonsense}}\n{{#include x}}"]);
    assert_eq!(page.texts("p"), ["{{#hints}} {{#hints}}"]);
}
