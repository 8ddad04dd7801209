import { afterAll, expect, it } from "vitest";
import { baccarat, cleanUp } from "../support/processes.ts";
import { expectBlock, fenced, readDoc } from "./generated.ts";

afterAll(cleanUp);

async function outputOf(...words) {
  const { code, stdout, stderr } = await baccarat(words);
  expect([code, stderr]).toEqual([0, ""]);
  return stdout.trimEnd();
}

it("has the help of every command", async () => {
  const commands = (await outputOf("--help")).match(/(?<=^ {2})(?!help)\w+/gm);
  expect(commands).toContain("serve");
  for (const command of commands)
    expectBlock("cli.md", `help ${command}`, fenced("text", await outputOf(command, "--help")));
});

it.each([
  ["README.md", "deal"],
  ["cli.md", "deal"],
  ["cli.md", "odds"],
  ["cli.md", "roads"],
])("shows in %s what its example of %s prints", async (page, command) => {
  const [prompt, typed] = new RegExp(`^\\$ npx baccarat (${command} .*)`, "m").exec(readDoc(page));
  expectBlock(page, `${command} example`, fenced("console", prompt, await outputOf(...typed.split(" "))));
});
