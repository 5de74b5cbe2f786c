// A planner for sleuth with one rule of its own. The default planner gets every other question.

const descriptor = {
  name: "{{name}}",
  purpose: "Answers questions that start with `what` by one ranked search.",
  version: "0.1.0",
};

/**
 * @param {{ question: string, tools: { name: string, roles?: string[] }[] }} start
 * @returns {object} the first step
 */
function begin({ question, tools }) {
  if (!question.toLowerCase().startsWith("what ")) {
    return { action: "delegate", reason: "The rule does not apply.", planner: "adaptive" };
  }
  const tool = tools.find(({ roles }) => roles?.includes("ranked-search"));
  return {
    action: "call",
    reason: "Ranked search suits such a question.",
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

// sleuth-ignore[unused] The host calls it.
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
    switch (event.event) {
      case "start":
        return JSON.stringify(begin(event));
      case "conclusion":
        return JSON.stringify({ action: "conclude", ...event.conclusion });
      default:
        return JSON.stringify(conclude(event.reports[0]));
    }
  },
};
