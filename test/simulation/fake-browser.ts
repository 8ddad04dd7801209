import { onTestFinished, vi } from "vitest";
import { Refusal } from "../../shared/src/index.ts";

/** Nothing is sent there: `answerReads` stands in for it. */
export const ORIGIN = "http://casino.invalid";

/** A value in a tab's storage, which outlasts its pages. */
export function kept(tab, name, initial) {
  return { get: () => tab[name] ?? initial, set: (value) => Object.assign(tab, { [name]: structuredClone(value) }) };
}

/** For this test, the pages' shares, ids and pauses come from its seed. */
export function seedBrowser(random) {
  const spies = [
    vi.spyOn(Math, "random").mockImplementation(random.next),
    vi.spyOn(crypto, "getRandomValues").mockImplementation((bytes) => {
      bytes.set(Buffer.from(random.hex(), "hex").subarray(0, bytes.length));
      return bytes;
    }),
  ];
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
  });
}

/** For this test, answers the two reads by which a page checks a round that it missed. */
export function answerReads({ round, history }) {
  const spy = vi.spyOn(globalThis, "fetch").mockImplementation(async ({ url, headers }) => {
    const { pathname, searchParams } = new URL(url);
    const player = headers.get("authorization").replace("Bearer ", "");
    const { limit, before } = Object.fromEntries([...searchParams].map(([name, value]) => [name, Number(value)]));
    const answer = (ok, body) => ({ ok, json: async () => structuredClone(body) });
    try {
      const last = pathname.split("/").at(-1);
      return answer(true, await (last === "history" ? history(player, { limit, before }) : round(player, last)));
    } catch (thrown) {
      if (thrown instanceof Refusal) return answer(false, { error: thrown.error });
      throw thrown;
    }
  });
  onTestFinished(() => spy.mockRestore());
}
