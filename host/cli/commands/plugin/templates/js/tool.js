// A tool for sleuth that lists TODO notes. It asks for the capabilities in wit/world.wit.

import { grep } from "sleuth:plugin/search@1.0.0";

const MOST_NOTES = 50;

const descriptor = {
  name: "{{name}}",
  purpose: "Lists the TODO and FIXME notes in the code.",
  title: "Looking for notes",
  parameters: {
    type: "object",
    properties: {
      path: { type: "string", description: "Look only in this file or folder." },
    },
  },
  // Questions that resemble these will reach the tool. The more of them, the better.
  examples: [
    {
      ask: [
        "what is left to do",
        "what is left to do in {path}",
        "list the TODO notes",
        "any TODOs in {path}",
        "show me the FIXME comments",
        "what is still unfinished",
        "which notes did people leave for later",
      ],
      arguments: { path: "{path}" },
    },
  ],
};

/**
 * @param {{ path?: string }} input
 * @returns {object} the report
 */
function listNotes({ path }) {
  const pattern = { text: "TODO|FIXME", options: ["whole-word"] };
  const found = grep(pattern, { paths: path ? [path] : [], globs: [] }, MOST_NOTES, MOST_NOTES);
  return {
    summary: `Notes left: ${found.totalLines}`,
    results: found.hits.map((hit) => ({
      path: hit.path,
      start_line: hit.line,
      note: hit.text.trim(),
    })),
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
      return JSON.stringify(listNotes(JSON.parse(input)));
    } catch (error) {
      // A string that is thrown is shown to the user. The host's own errors have a payload.
      throw error.payload?.message ?? `${error}\n${error.stack}`;
    }
  },
};
