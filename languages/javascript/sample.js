const fs = require("fs"), { join, sep: slash } = require("path");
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
