// `unused-dependencies`: finds the packages that package.json lists and no source file names.

import { read } from "sleuth:plugin/files@1.0.0";
import { grep } from "sleuth:plugin/search@1.0.0";

const MOST_BYTES = 1 << 20;
const SOURCES = ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,css,scss}"];

const descriptor = {
  name: "unused-dependencies",
  purpose: "Finds the npm dependencies that no source file imports.",
  title: "Checking dependencies",
  parameters: {
    type: "object",
    properties: {
      folder: { type: "string", description: "The folder that holds package.json." },
    },
  },
  phrases: [
    "(what|which) [npm] (dependencies|packages) are unused",
    "(what|which) [npm] (dependencies|packages) are unused in {folder}",
  ],
};

/**
 * Whether the package, or a module in it, is named in quotes, as imports name it.
 * @param {string} name
 * @param {string[]} paths where to look; none means everywhere
 * @returns {boolean}
 */
function isImported(name, paths) {
  const pattern = { text: `["'\`]${name.replaceAll(".", "\\.")}["'\`/]`, options: [] };
  return grep(pattern, { paths, globs: SOURCES }, 1, 1).hits.length > 0;
}

/**
 * @param {{ folder?: string }} input
 * @returns {object} the report
 */
function findUnused({ folder }) {
  const manifest = read(folder ? `${folder}/package.json` : "package.json", undefined, MOST_BYTES);
  const { dependencies = {}, scripts = {} } = JSON.parse(manifest.text);
  const commands = Object.values(scripts).join(" ").split(/\s+/);
  const names = Object.keys(dependencies);
  const unused = names.filter(
    (name) => !commands.includes(name) && !isImported(name, folder ? [folder] : []),
  );

  const lines = manifest.text.split("\n");
  const section = lines.findIndex((line) => line.includes('"dependencies"'));
  /** @type {(name: string) => number} */
  const lineOf = (name) =>
    1 + lines.findIndex((line, index) => index >= section && line.includes(`"${name}"`));
  return {
    status: "answered",
    summary: `${unused.length} of ${names.length} unused`,
    headline: unused.length
      ? `Nothing imports ${unused.join(", ")}.`
      : `Every dependency in ${manifest.path} is used.`,
    results: unused.map((name) => ({ path: manifest.path, start_line: lineOf(name) })),
  };
}

export const toolApi = {
  /** @returns {string} */
  describe: () => JSON.stringify(descriptor),

  /**
   * @param {string} input the arguments, as JSON
   * @returns {string} the report, as JSON
   */
  run(input) {
    try {
      return JSON.stringify(findUnused(JSON.parse(input)));
    } catch (error) {
      if (error.payload?.code === "not-found") {
        return JSON.stringify({ status: "not_applicable", summary: error.payload.message });
      }
      throw error.payload?.message ?? String(error);
    }
  },
};
