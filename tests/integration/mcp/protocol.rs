//! Messages that are malformed, and arguments that are only loosely typed.

use serde_json::{Value, json};

use super::client::text;
use super::{QUESTION, assert_fails, repository, serve};
use crate::environment::Run;

#[test]
fn every_faulty_request_is_answered_under_its_id() {
    let environment = repository();
    let mut client = serve(&environment);
    let huge = format!(
        r#"{{"jsonrpc":"2.0","id":"huge","method":"ping","params":{{"a":"{}"}}}}"#,
        "a".repeat(17 << 20)
    );
    for (line, id, code) in [
        (r#"{"jsonrpc":"#, Value::Null, -32700),
        ("not JSON", Value::Null, -32700),
        (r#"{"jsonrpc":"2.0","id":2,"method":"ping","params":{"a":"\ud800"}}"#, json!(2), -32700),
        ("7", Value::Null, -32600),
        ("[]", Value::Null, -32600),
        (r#"{"jsonrpc":"2.0","id":3}"#, json!(3), -32600),
        (r#"{"id":"four","method":"ping"}"#, json!("four"), -32600),
        (r#"{"jsonrpc":"2.0","id":5,"method":5}"#, json!(5), -32600),
        (r#"{"jsonrpc":"2.0","id":6.5,"method":"ping"}"#, json!(6.5), -32600),
        (r#"{"jsonrpc":"2.0","id":null,"method":"ping"}"#, Value::Null, -32600),
        (r#"{"jsonrpc":"2.0","id":7,"method":"nothing"}"#, json!(7), -32601),
        (r#"{"jsonrpc":"2.0","id":8,"method":"tools/call"}"#, json!(8), -32602),
        (r#"{"jsonrpc":"2.0","id":9,"method":"tools/call","params":[1]}"#, json!(9), -32602),
        (
            r#"{"jsonrpc":"2.0","id":10,"method":"tools/call","params":{"name":"grep","arguments":1}}"#,
            json!(10),
            -32602,
        ),
        (&huge, json!("huge"), -32600),
    ] {
        client.write_line(line);
        let reply = client.receive();
        assert_eq!(
            (reply.get("id"), &reply["error"]["code"]),
            (Some(&id), &json!(code)),
            "{line:.90}"
        );
    }
    assert_eq!(client.ask(QUESTION)["outcome"], "success");
}

#[test]
fn what_is_no_request_gets_no_answer_and_ends_nothing() {
    let lines: [&[u8]; 7] = [
        br#"{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":""}}"#,
        br#"{"jsonrpc":"2.0","id":1,"result":{}}"#,
        br#"{"jsonrpc":"2.0","method":"notifications/cancelled","params":7}"#,
        b" ",
        b"\xff",
        br#"[{"jsonrpc":"2.0","id":2,"method":"ping"},{"jsonrpc":"2.0","method":"note"}]"#,
        "\u{feff}{\"jsonrpc\":\"2.0\",\"id\":3,\"method\":\"ping\"}".as_bytes(),
    ];
    let run = Run::of(&mut repository().sleuth(&["mcp"]), &lines.join(&b"\r\n"[..]));
    let replies: Vec<Value> =
        run.stdout.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let [unreadable, batch, ping] = &replies[..] else { panic!("{run:?}") };
    assert_eq!(unreadable["error"]["code"], -32700);
    assert_eq!((&batch[0]["id"], &batch[1]), (&json!(2), &Value::Null));
    assert_eq!((&ping["id"], &ping["result"], run.status), (&json!(3), &json!({}), 0));
}

#[test]
fn arguments_are_taken_as_clients_send_them() {
    let environment = repository();
    environment.write("codes.txt", "404\n404\n404\n");
    let mut client = serve(&environment);
    for arguments in [
        json!({ "pattern": "404", "limit": 2.0, "path": null, "literal": null, "context": null }),
        json!({ "pattern": "404", "limit": "2", "whole_word": "True", "per_file": "" }),
        json!({ "pattern": 404, "limit": " 2.0", "max_tokens": "500" }),
    ] {
        let result = client.call("grep", arguments.clone());
        let cited = result["structuredContent"]["citations"].as_array().map(Vec::len);
        assert_eq!(cited, Some(2), "{arguments}: {result}");
    }
    let result = client.call("investigate", json!({ "question": QUESTION, "max_tokens": "300" }));
    assert!(text(&result).contains("basket.py:1"));
    assert!(text(&client.call("inspect", json!({ "session_id": null }))).contains("Reasoning"));
    for limit in [json!(2.5), json!("two"), json!(true)] {
        let result = client.call("grep", json!({ "pattern": "404", "limit": limit }));
        assert_fails(&result, "`limit` must be a whole number");
    }
    assert_fails(&client.call("grep", json!({ "pattern": null })), "pattern");
}
