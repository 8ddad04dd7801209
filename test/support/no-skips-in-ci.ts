/** A Vitest reporter. With `CI=true`, a skipped test fails the run. */
export default class NoSkipsInCi {
  onTestRunEnd(modules) {
    const inState = (state) => modules.flatMap((module) => [...module.children.allTests(state)]);
    const skipped = inState("skipped");
    console.log(`${inState("passed").length} passed, ${inState("failed").length} failed, ${skipped.length} skipped`);
    if (process.env.CI !== "true" || skipped.length === 0) return;
    console.error(`CI may not skip tests:\n${skipped.map((test) => `  ${test.fullName}`).join("\n")}`);
    process.exitCode = 1;
  }
}
