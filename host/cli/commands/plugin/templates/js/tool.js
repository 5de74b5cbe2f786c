// A tool for sleuth that lists TODO notes. It asks for the capabilities in wit/world.wit.

import { captures } from "sleuth:plugin/search@1.0.0";
import { get as getSettings } from "sleuth:plugin/settings@1.0.0";

const MOST_NOTES = 50;

const descriptor = {
  name: "{{name}}",
  purpose: "Lists the TODO and FIXME notes in the code.",
  version: "0.1.0",
  title: "Looking for notes",
  parameters: {
    type: "object",
    properties: {
      path: { type: "string", description: "Look only in this file or folder." },
    },
  },
  // What a user may set in the config file.
  settings: {
    type: "object",
    properties: {
      markers: {
        type: "array",
        items: { type: "string" },
        minItems: 1,
        default: ["TODO", "FIXME"],
        description: "The words that mark a note.",
      },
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
  const { markers } = JSON.parse(getSettings());
  const pattern = { text: String.raw`\b(?:${markers.join("|")})\b:?\s*(.*)`, options: [] };
  const found = captures(pattern, { paths: path ? [path] : [], globs: [] }, MOST_NOTES, MOST_NOTES);
  return {
    summary: `Notes left: ${found.totalLines}`,
    results: found.captures.map((note) => ({
      path: note.path,
      start_line: note.line,
      note: note.groups[1],
    })),
    total_results: Number(found.totalLines),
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
