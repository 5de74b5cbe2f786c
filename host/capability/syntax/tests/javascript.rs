//! Outlines of JavaScript and TypeScript.

use insta::assert_snapshot;

use super::shown;

#[test]
fn commonjs() {
    let source = r#"const fs = require("fs"), { join, sep: slash } = require("path");
var Router = require("./router").Router;
let count = 0;
const twice = (value, { deep }) => double(value);
function View(name) { const local = `${fs.read(name)} plain()`; }
View.prototype.render = function render() { return new a.Page(this.name); };
exports.create = function () { function inner() {} };
const handlers = { get() {}, "put": () => twice, size: 1 };
module.exports = { View, routes: handlers };
describe("View", () => {
  const view = make();
  it("renders", async () => { await import("./lazy.js"); });
});
"#;
    assert_snapshot!(shown("app.js", source), @r#"
    3-3 variable count [private]
    4-4 function twice [private]
    5-5 function View [exported]
    6-6 method View/render []
    7-7 function create [exported]
    7-7 function inner [local]
    8-8 constant handlers [exported]
    8-8 method handlers/get []
    8-8 method handlers/put []
    12-12 function renders [local test]
    1 import fs as fs []
    1 import path take join []
    1 import path take sep as slash []
    2 import ./router take Router []
    12 import ./lazy.js [local]
    1 in -: require() require()
    2 in -: require() require("./router")→Router
    4 in twice: double() value
    5 in View: fs fs→read() name
    6 in render: View View→prototype a a→Page() this→name
    7 in create: exports
    8 in put: twice
    9 in -: module module→exports View handlers
    10 in -: describe()
    11 in -: make()
    12 in renders: it()
    "#);
}

#[test]
fn jsx() {
    let source = r#"import React, { useState as use } from "react";
import * as ui from "./ui";
export default class Page extends React.Component {
  #count = 0;
  onClick = () => this.#count;
  render() { return <ui.Row gap={GAP}><div /><Cell /></ui.Row>; }
}
export const Cell = () => null;
export { use };
"#;
    assert_snapshot!(shown("page.jsx", source), @r"
    3-7 class Page < React.Component [exported]
    4-4 field Page/#count [private]
    5-5 method Page/onClick [exported]
    6-6 method Page/render [exported]
    8-8 function Cell [exported]
    1 import react take default as React []
    1 import react take useState as use [re-export]
    2 import ./ui as ui []
    3 in Page: React <React→Component>
    5 in onClick: this→#count
    6 in render: ui ui→Row() GAP Cell()
    ");
}

#[test]
fn typescript() {
    let source = r#"import type { Key } from "./key";
export * from "./a";
export * as b from "./b";
export { c as d, type E } from "./c";
export interface Store<T> extends Base<T> { size: number; get(key: Key): T }
type Options = { deep: ns.Depth };
export enum Mode { Read, Write = 2 }
@Injectable()
export abstract class Cache extends Base<Key> implements Store<Key> {
  constructor(private readonly pool: Pool, plain: number) { super(); }
  @Log()
  override async get(key: Key) { const { size } = await this.pool!.load<Key>(key); }
  abstract clear(): void;
}
namespace Inner { export function open(): void; }
"#;
    assert_snapshot!(shown("store.ts", source), @r"
    5-5 interface Store < Base [exported]
    5-5 field Store/size [exported]
    5-5 method Store/get [declaration exported]
    6-6 type Options [private]
    6-6 field Options/deep [exported]
    7-7 enum Mode [exported]
    7-7 variant Mode/Read [exported]
    7-7 variant Mode/Write [exported]
    9-14 class Cache < Base, Store [decorated exported]
    10-10 method Cache/constructor [exported]
    10-10 field Cache/pool [private]
    12-12 method Cache/get [decorated exported override]
    13-13 method Cache/clear [declaration exported]
    15-15 module Inner [private]
    15-15 function Inner/open [declaration exported]
    1 import ./key take Key [type-only]
    2 import ./a take * [re-export]
    3 import ./b as b [re-export]
    4 import ./c take c as d [re-export]
    4 import ./c take E [type-only re-export]
    5 in Store: <Base> <T>
    5 in get: <Key> <T>
    6 in deep: ns <ns→Depth>
    8 in -: Injectable()
    9 in Cache: <Base> <Key> <Store> <Key>
    10 in pool: <Pool>
    11 in Cache: Log()
    12 in get: <Key> size this→pool this.pool!→load() <Key> key
    ");
}

#[test]
fn tsx() {
    let source = r#"export const Row = ({ id }: Props) => <Cell<Id> id={id} />;
"#;
    assert_snapshot!(shown("row.tsx", source), @r"
    1-1 function Row [exported]
    1 in Row: <Props> Cell() <Id> id
    ");
}
