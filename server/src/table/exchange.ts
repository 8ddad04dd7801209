import {
  type Answer,
  type CardsLeft,
  cardsOf,
  commitToShare,
  type Exchange,
  type FixedSlips,
  hashPayTable,
  hashSlip,
  hashStakes,
  refuse,
  SERVER_SHARE,
  saltFor,
  slipsText,
  slipText,
  withShares,
} from "@baccarat/shared";
import type { StoredSeat, TableSecrets } from "../store/records.ts";
import type { TableState } from "../store/table-state.ts";
import type { Draft } from "./draft.ts";
import { guestsToAsk, noteAnswers } from "./sharers.ts";

// The server's side of the exchange of shares that draws a virtual round's cards. docs/fairness.md has the steps.

export const COMMIT_WITHIN_MS = 300;
/** From the close. A dealer's advance waits for the cards, and is still answered within its second. */
const REVEAL_WITHIN_MS = 700;

type Secrets = NonNullable<TableSecrets["exchange"]>;

/** For the states in which the chart has begun an exchange. */
const secretsOf = ({ state }: Draft): Secrets => state.secrets.exchange as Secrets;

function keep(draft: Draft, change: Partial<Secrets>): void {
  draft.changeSecrets({ exchange: { ...secretsOf(draft), ...change } });
}

export function waitForShares(draft: Draft, until: number, asked = draft.view.sharesDue?.asked ?? []): void {
  draft.emit({ type: "sharesAsked", sharesDue: { asked, until } });
}

export function askForShares(draft: Draft): void {
  const { now, newSeed } = draft.moment;
  draft.changeSecrets({ exchange: { salt: newSeed(), commitments: {}, shares: {} } });
  const asked = guestsToAsk(draft);
  if (asked.length > 0) waitForShares(draft, now + COMMIT_WITHIN_MS, asked);
}

/** After a restart or a takeover, since what was sent meanwhile reached nobody. */
export function waitAfresh(draft: Draft): void {
  waitForShares(draft, draft.moment.now + (draft.view.exchange ? REVEAL_WITHIN_MS : COMMIT_WITHIN_MS));
}

/** The same commitment is taken again, even once it is listed, so that a client which lost the answer gets its salt. */
export function takeCommitment(draft: Draft, { id }: StoredSeat, commitment: string): Answer<{ salt: string }> {
  const { sharesDue, exchange } = draft.view;
  if (!sharesDue?.asked.includes(id)) return refuse("share-refused");
  const { salt, commitments } = secretsOf(draft);
  if (!commitments[id] && !exchange) keep(draft, { commitments: { ...commitments, [id]: commitment } });
  else if (commitments[id] !== commitment) return refuse("share-refused");
  return { ok: true, salt: saltFor(salt, id) };
}

export function fixedSlips(draft: Draft): FixedSlips {
  const slips = slipsText(Array.from(draft.state.slips, ([guest, { bets }]) => [guest, bets]));
  return { salt: secretsOf(draft).salt, slips };
}

export function listShares(draft: Draft): void {
  const { id: table, round, offers, currentShoe, sharesDue } = draft.view;
  const { salt, commitments } = secretsOf(draft);
  const own = draft.moment.newSeed();
  keep(draft, { shares: { [SERVER_SHARE]: own } });
  const listed = (sharesDue?.asked ?? []).flatMap((guest) => {
    const commitment = commitments[guest];
    const slip = hashSlip(saltFor(salt, guest), guest, slipText(draft.state.slips.get(guest)?.bets ?? {}));
    return commitment ? [{ guest, commitment, slip, share: null }] : [];
  });
  const commitment = commitToShare({ table, round }, SERVER_SHARE, own);
  const exchange: Exchange = {
    left: currentShoe.left as CardsLeft,
    payTable: hashPayTable(offers),
    stakes: hashStakes(fixedSlips(draft)),
    shares: [{ guest: SERVER_SHARE, commitment, slip: "", share: null }, ...listed],
  };
  draft.emit({ type: "sharesListed", exchange });
  if (!sharesDue) return;
  // A table that was held up must not take the time that it lost from its guests.
  waitForShares(draft, Math.max(sharesDue.until, draft.moment.now) + REVEAL_WITHIN_MS - COMMIT_WITHIN_MS);
}

export function takeShare(draft: Draft, { id }: StoredSeat, share: string): Answer {
  const { id: table, round, sharesDue, exchange } = draft.view;
  if (!sharesDue || !exchange) return refuse("share-refused");
  const { commitments, shares } = secretsOf(draft);
  if (commitToShare({ table, round }, id, share) !== commitments[id]) return refuse("share-refused");
  keep(draft, { shares: { ...shares, [id]: share } });
  return { ok: true };
}

/** How many guests the table is waiting for. */
export function answersDue({ view: { sharesDue, exchange }, secrets }: TableState): number {
  if (!sharesDue || !secrets.exchange) return 0;
  const { commitments, shares } = secrets.exchange;
  if (exchange) return exchange.shares.filter(({ guest }) => !shares[guest]).length;
  return sharesDue.asked.filter((guest) => !commitments[guest]).length;
}

/** With the shares that were revealed. Undefined for a round that had no exchange. */
export function openedExchange(draft: Draft): Exchange | undefined {
  const { exchange } = draft.view;
  if (!exchange) return undefined;
  const revealed = exchange.shares.map(({ guest }) => secretsOf(draft).shares[guest]);
  return withShares(exchange, revealed);
}

export function drawCards(draft: Draft): void {
  const { id: table, round, sharesDue } = draft.view;
  draft.changeSecrets({ drawn: cardsOf({ table, round }, openedExchange(draft) as Exchange) });
  if (sharesDue) noteAnswers(draft, sharesDue.asked, secretsOf(draft));
}
