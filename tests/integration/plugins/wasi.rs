//! A plugin may import WASI, and finds nothing there.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};

use super::{Fixture, assert_contained, assert_fails, repository};

fn with_wasi() -> Fixture {
    let clock = "wasi:clocks/monotonic-clock@0.2.0";
    Fixture::tool()
        .packages(include_str!("wasi.wit"))
        .import(clock, "subscribe-duration", "(param i64) (result i32)")
        .import("wasi:io/poll@0.2.0", "[method]pollable.block", "(param i32)")
}

fn sleep(seconds: u64) -> String {
    format!("(call $block (call $subscribe-duration (i64.const {seconds}000000000)))")
}

#[test]
fn a_sleep_counts_against_the_time_limit() {
    let repository = repository();
    assert_eq!(repository.ask_with(&with_wasi().body(&sleep(2)), &[])["conclusion"], "done");
    for body in [sleep(3600), format!("(loop $again {} (br $again))", sleep(1))] {
        assert_contained(&repository.ask_with(&with_wasi().body(&body), &[]), "time limit of 30s");
        for fixture in [with_wasi().in_describe(&body), with_wasi().at_start_up(&body)] {
            let run = repository.run(&["plugin", "check", &repository.build(&fixture)]);
            assert_fails(&run, "time limit of 5s");
        }
    }
}

#[test]
fn a_flood_of_resource_handles() {
    let fixture = with_wasi()
        .body("(loop $again (drop (call $subscribe-duration (i64.const 0))) (br $again))");
    assert_contained(&repository().ask_with(&fixture, &[]), "limit of 10000 open handles");
}

#[test]
fn there_are_no_folders_variables_or_arguments() {
    let repository = repository();
    for (interface, function) in [
        ("wasi:filesystem/preopens@0.2.0", "get-directories"),
        ("wasi:cli/environment@0.2.0", "get-environment"),
        ("wasi:cli/environment@0.2.0", "get-arguments"),
    ] {
        let fixture = with_wasi()
            .import(interface, function, "(param i32)")
            .text("none", "the list is empty")
            .body(&format!(
                "(call ${function} (i32.const 64))
             (if (i32.eqz (i32.load (i32.const 68))) (then (return (call $fail (call $none)))))"
            ));
        assert_contained(&repository.ask_with(&fixture, &[]), "the list is empty");
    }
}

#[test]
fn no_socket_reaches_a_listener() {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    listener.set_nonblocking(true).unwrap();
    let (port, padding) = (listener.local_addr().unwrap().port(), "(i32.const 0) ".repeat(6));
    let fixture = with_wasi()
        .import("wasi:sockets/instance-network@0.2.0", "instance-network", "(result i32)")
        .import("wasi:sockets/tcp-create-socket@0.2.0", "create-tcp-socket", "(param i32 i32)")
        .import("wasi:sockets/tcp@0.2.0", "[method]tcp-socket.start-connect", &format!("(param {})", "i32 ".repeat(15)))
        .import("wasi:sockets/tcp@0.2.0", "[method]tcp-socket.subscribe", "(param i32) (result i32)")
        .text("denied", "access was denied")
        .body(&format!(
            "(call $create-tcp-socket (i32.const 0) (i32.const 64))
             (if (i32.and (i32.load8_u (i32.const 64)) (i32.eq (i32.load8_u (i32.const 68)) (i32.const 1)))
               (then (return (call $fail (call $denied)))))
             (call $start-connect (i32.load (i32.const 68)) (call $instance-network) (i32.const 0)
               (i32.const {port}) (i32.const 127) (i32.const 0) (i32.const 0) (i32.const 1) {padding} (i32.const 96))
             (call $block (call $subscribe (i32.load (i32.const 68))))"
        ));
    let session = repository().ask_with(&fixture, &[]);
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_contained(&session, "access was denied");
}

#[test]
fn what_is_printed_goes_to_the_log() {
    let repository = repository();
    let fixture = with_wasi()
        .import("wasi:cli/stdout@0.2.0", "get-stdout", "(result i32)")
        .import("wasi:io/streams@0.2.0", "[method]output-stream.blocking-write-and-flush", "(param i32 i32 i32 i32)")
        .text("lines", "first\nsecond")
        .item("(func $print (call $blocking-write-and-flush (call $get-stdout) (call $lines) (i32.const 64)))");
    let run = |body| {
        repository.run(&[
            "tool",
            "unruly",
            "--plugin",
            &repository.build(&fixture.clone().body(body)),
        ])
    };
    let quiet = run("(call $print)");
    assert!(quiet.status == 0 && !(quiet.stdout + &quiet.stderr).contains("first"));
    assert_fails(&run("(call $print) unreachable"), "it logged:\n  first\n  second\n");
}

#[test]
fn the_clock_and_random_numbers_are_the_same_in_every_run() {
    let repository = repository();
    // Its error is their bytes, each masked into a letter.
    let fixture = with_wasi()
        .import("wasi:clocks/wall-clock@0.2.0", "now", "(param i32)")
        .import("wasi:random/random@0.2.0", "get-random-u64", "(result i64)")
        .item("(func $letters (param i64) (result i64)
                 (i64.or (i64.and (local.get 0) (i64.const 0x0f0f0f0f0f0f0f0f)) (i64.const 0x4040404040404040)))")
        .body("(call $now (i32.const 64))
               (i64.store (i32.const 64) (call $letters (i64.load (i32.const 64))))
               (i64.store (i32.const 72) (call $letters (call $get-random-u64)))
               (return (call $fail (i32.const 64) (i32.const 16)))");
    let [first, second] = [(); 2].map(|()| repository.ask_with(&fixture, &[]));
    assert_contained(&first, ": @@@@@@@@");
    assert_eq!(first["warnings"], second["warnings"]);
}
