import { it } from "vitest";
import { tableChart } from "../../server/src/table/chart.ts";
import { expectBlock } from "./generated.ts";

const statesIn = (state) => [state, ...Object.values(state.states).flatMap(statesIn)];
const TRANSITIONS = statesIn(tableChart.root).flatMap((state) =>
  [...state.transitions.values(), state.always ?? []].flat(),
);

it("draws the plain round from the chart", () => {
  const isPlain = ({ eventType, guard, target }) =>
    target && (["ADVANCE", ""].includes(eventType) || guard === "allAnswered") && !/Ordered|Seeded/.test(guard);
  const entered = ({ key, config }) => config.initial ?? key;
  const arrows = TRANSITIONS.filter(isPlain).map(
    ({ source, target, guard }) => `  ${source.key} --> ${entered(target[0])}${guard ? `: ${guard}` : ""}`,
  );
  const start = `  [*] --> ${tableChart.config.initial}`;
  expectBlock("charts.md", "chart", ["```mermaid", "stateDiagram-v2", start, ...arrows, "```"].join("\n"));
});

it("lists every transition of the chart", () => {
  const rows = TRANSITIONS.map(({ source, eventType, guard = "", target, actions }) => {
    const does = actions.map((action) => (action.params ? `refuses: \`${action.params.code}\`` : action)).join(", ");
    return `| ${[source.key, eventType, guard, target?.[0].key ?? "", does].join(" | ")} |`;
  });
  const heading = ["| In | On | If | Goes to | Does |", "| --- | --- | --- | --- | --- |"];
  expectBlock("charts.md", "transitions", [...heading, ...rows].join("\n"));
});
