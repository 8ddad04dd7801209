import { afterEach, expect, it } from "vitest";
import { commitToShare } from "../../shared/src/index.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp } from "../support/processes.ts";
import { startServer } from "../support/server.ts";
import { eventually, openWithDealer, seatPlayer } from "../support/stock-client.ts";
import { expectBlock } from "./generated.ts";

afterEach(cleanUp);

it("shows one round as it really goes", async () => {
  const server = await startServer();
  const dealer = await openWithDealer(server, { shoe: "physical" }, "shuffling");
  const ann = await seatPlayer(server, dealer.table, await server.newPlayer("Ann"));
  const { seq } = await ann.until(({ crowd }) => crowd.players === 1 && crowd.dealers === 1);
  ann.received.length = 0;
  ann.socket.onAnyOutgoing((name, payload) => ann.received.push([`→ ${name}`, payload]));
  await dealer.advance();
  await ann.until(({ phase }) => phase === "betting");
  await ann.bet({ banker: 2500 }, { id: "a1", rev: 1 });
  await ann.until(({ stakes }) => stakes.bettors === 1);
  await dealer.enter("AS 5H 3D KC 4H 4S");
  await dealer.advance();
  await eventually(() => expect(ann.heard("you:update").at(-1).settlement).not.toBeNull());

  let updates = 0;
  const renumber = (key, value) => (key === "seq" ? value - seq : key === "version" ? ++updates : value);
  const label = (name) => (name === "answer" ? "⇐" : name.startsWith("→") ? name : `← ${name}`);
  const lines = ann.received.map(([name, body]) => `${label(name)} ${JSON.stringify(body, renumber)}`);
  // A frame that the bet caused can come before the answer or after it.
  lines.splice(
    4,
    0,
    ...lines.splice(
      lines.findIndex((line) => line.includes("stakesChanged")),
      1,
    ),
  );
  const text = lines.join("\n").replaceAll(dealer.table, "t1").replaceAll(ann.player.id, "p1");
  expectBlock("socket-api.md", "transcript", ["```text", text, "```"].join("\n"));
});

it("shows an exchange of shares as it really goes", async () => {
  const server = await embedServer();
  const dealer = await openWithDealer(server);
  const { table } = dealer;
  const ann = await seatPlayer(server, table);
  const guest = ann.player.id;
  await ann.ask("table:join", { table, role: "player", shares: true });
  const share = "5eed".repeat(8);
  const sent = [];
  const send = (name, id, fields) => {
    const payload = { id, table, round: dealer.view.round, ...fields };
    sent.push([`→ ${name}`, payload]);
    ann.socket.emit(name, payload, (answer) =>
      sent.splice(sent.findIndex(([, each]) => each === payload) + 1, 0, ["⇐", answer]),
    );
  };
  ann.socket.on("table:events", (frame) => {
    const has = (...types) => frame.events.some(({ type }) => types.includes(type));
    if (has("sharesAsked", "cardsDealt")) sent.push(["← table:events", frame]);
    if (has("sharesListed")) send("share:reveal", "a2", { share });
    else if (has("sharesAsked"))
      send("share:commit", "a1", { commitment: commitToShare({ table, round: ann.view.round }, guest, share) });
  });
  // On a slow machine the share may be late, and a later round is shown.
  for (;;) {
    await ann.until(({ round }) => round === dealer.view.round);
    if (ann.view.silent?.includes(guest)) await ann.send("share:offer");
    sent.length = 0;
    await dealer.advance();
    await ann.until(({ phase }) => phase === "dealing");
    // Its answer comes after any that was still on its way.
    await ann.send("share:offer");
    if (sent.filter(([, body]) => body.ok).length === 2) break;
    await dealer.advanceTo("settlement");
    await dealer.advanceTo("betting");
  }

  let seq = 0;
  const shown = { table: "t1", round: 1, until: "…", left: "…", card: "…" };
  const tidy = (key, value) => {
    if (key === "seq") return ++seq;
    if (key === "events") return value.filter(({ type }) => !["crowdChanged", "seatingChanged"].includes(type));
    return shown[key] ?? (value === guest ? "p1" : /^[0-9a-f]{32,}$/.test(value) ? "…" : value);
  };
  const lines = sent.slice(0, 7).map(([label, body]) => `${label} ${JSON.stringify(body, tidy)}`);
  expectBlock("fairness.md", "exchange", ["```text", ...lines, "```"].join("\n"));
});
