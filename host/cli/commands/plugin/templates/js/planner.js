// A planner for sleuth that answers every question with one ranked search.

const descriptor = {
  name: "{{name}}",
  purpose: "Answers every question with one ranked search.",
};

/**
 * @param {{ question: string, tools: { name: string, roles?: string[] }[] }} start
 * @returns {object} the first step
 */
function search({ question, tools }) {
  const tool = tools.find(({ roles }) => roles?.includes("ranked-search"));
  return {
    action: "call",
    reason: "Ranked search suits any question.",
    calls: [{ tool: tool.name, arguments: { query: question } }],
  };
}

/**
 * @param {{ status: string, confidence?: number, results: { path: string }[] }} report
 * @returns {object} the last step
 */
function conclude({ status, confidence, results }) {
  if (status !== "answered") {
    return { action: "conclude", conclusion: "Nothing matches the question." };
  }
  return {
    action: "conclude",
    sufficient_evidence: true,
    conclusion: `The best match is in ${results[0].path}.`,
    confidence: confidence ?? 0.5,
    results,
  };
}

export const plannerApi = {
  /** @returns {string} */
  describe: () => JSON.stringify(descriptor),

  /**
   * The host calls this with the question, and then with the reply to each step.
   * @param {string} input
   * @returns {string} the next step, as JSON
   */
  next(input) {
    const event = JSON.parse(input);
    return JSON.stringify(event.event === "start" ? search(event) : conclude(event.reports[0]));
  },
};
