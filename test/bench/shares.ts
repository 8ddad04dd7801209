import { createHash, randomBytes } from "node:crypto";
import { decodeEvent } from "./light-client.ts";

/**
 * Has a light client send what a page does in each exchange, without a page's checks. With `reveals: false` it commits
 * and says no more, and with `answers: false` it says nothing at all.
 */
export function giveShares(client, { answers = true, reveals = true } = {}) {
  const { guest, view } = client.joined;
  let [round, sent, share] = [view.round, 0, null];
  const send = (name, fields) => client.ask(name, { id: `s${++sent}`, table: view.id, round, ...fields });
  client.onEvent = (payload) => {
    if (payload.includes('"roundStarted"')) [round, share] = [round + 1, null];
    if (!answers || payload.includes('"you:update"') || !payload.includes(guest)) return;
    for (const { type, sharesDue, exchange, silent } of decodeEvent(payload)[1].events ?? []) {
      if (type === "sharesAsked" && !share && sharesDue.asked.includes(guest)) {
        share = randomBytes(16).toString("hex");
        const commitment = createHash("sha256").update(`share:${view.id}:${round}:${guest}:${share}`).digest("hex");
        send("share:commit", { commitment });
      }
      if (reveals && exchange?.shares.some((listed) => listed.guest === guest)) send("share:reveal", { share });
      if (silent?.includes(guest)) send("share:offer", {});
    }
  };
  return client;
}

/** Notes each round's wait from the close to the cards as this dealer sees it, and whether every share counted. */
export function noteExchanges(dealer, exchanges) {
  const { onFrame } = dealer;
  let closed = null;
  dealer.onFrame = (frame) => {
    onFrame(frame);
    for (const { type, sharesDue, shares } of frame.events) {
      if (type === "sharesAsked") closed ??= { at: performance.now(), asked: sharesDue.asked.length };
      if (type === "cardsDealt" && closed) closed.ms ??= performance.now() - closed.at;
      if (type !== "roundSettled" || !closed) continue;
      exchanges.push({ ms: closed.ms, asked: closed.asked, counted: shares.filter(Boolean).length - 1 });
      closed = null;
    }
  };
}
