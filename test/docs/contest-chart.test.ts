import { it } from "vitest";
import { contestChart } from "../../server/src/contest/chart.ts";
import { expectBlock } from "./generated.ts";

const TRANSITIONS = [...Object.values(contestChart.states), contestChart.root].flatMap((state) =>
  [...state.transitions.values()].flat(),
);

it("draws the contest's chart", () => {
  const arrows = TRANSITIONS.filter(({ target }) => target).map(
    ({ source, target, eventType, guard }) =>
      `  ${source.key} --> ${target[0].key}: ${eventType}${guard ? ` if ${guard}` : ""}`,
  );
  const start = `  [*] --> ${contestChart.config.initial}`;
  expectBlock("charts.md", "contest chart", ["```mermaid", "stateDiagram-v2", start, ...arrows, "```"].join("\n"));
});

it("lists every transition of the contest's chart", () => {
  const rows = TRANSITIONS.map(({ source, eventType, guard = "", target, actions }) => {
    const does = actions.map((action) => (action.params ? `refuses: \`${action.params.code}\`` : action)).join(", ");
    return `| ${[source.key, eventType, guard, target?.[0].key ?? "", does].join(" | ")} |`;
  });
  const heading = ["| In | On | If | Goes to | Does |", "| --- | --- | --- | --- | --- |"];
  expectBlock("charts.md", "contest transitions", [...heading, ...rows].join("\n"));
});
