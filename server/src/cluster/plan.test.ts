import fc from "fast-check";
import { expect, it } from "vitest";
import { planOwners } from "./plan.ts";

const nodes = fc.uniqueArray(fc.constantFrom("a", "b", "c", "d"), { minLength: 1 });
const owners = fc.array(fc.constantFrom("a", "b", "c", "d", "dead", undefined), { maxLength: 30 });

it("spreads tables evenly over the live nodes, and then leaves them where they are", () => {
  fc.assert(
    fc.property(nodes, owners, (live, held) => {
      const tables = held.map((_, index) => `t${index}`);
      const plan = planOwners(tables, {
        nodes: live,
        owners: new Map(tables.map((table, index) => [table, held[index]])),
      });
      const loads = live.map((node) => [...plan.values()].filter((owner) => owner === node).length);
      expect(loads.reduce((a, b) => a + b)).toBe(tables.length);
      expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(1);
      expect(planOwners(tables.toReversed(), { nodes: live.toReversed(), owners: plan })).toEqual(plan);
    }),
    { seed: 1 },
  );
});
