// All that the site asks of Baccarat Table. The host key never leaves this process.
import { books, save, userNamed } from "./books.mjs";

export const SERVER = (process.env.BACCARAT_URL ?? "http://localhost:3000").replace(/\/$/, "");

/** These say that a transfer was not made. After any other failure it may have been, so it is sent again. */
const REFUSED = ["insufficient-chips", "too-many-chips", "invalid"];

async function call(method, path, bearer, body) {
  const response = await fetch(`${SERVER}/api${path}`, {
    method,
    headers: { authorization: `Bearer ${bearer}` },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(30_000),
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(), answer.error);
  return answer;
}

const asHost = (method, path, body) => call(method, `/rooms/${books.room.id}${path}`, books.room.hostKey, body);

/** On the first run, opens a room of points with one table. */
export async function openTable(origins) {
  if (!books.room) {
    const opener = process.env.BACCARAT_ADMIN_KEY ?? (await call("POST", "/players", "", { name: "Example" })).token;
    books.room = await call("POST", "/rooms", opener, { name: "Example club", startingBalance: 0, door: "members" });
  }
  books.table ??= (await asHost("POST", "/tables", { name: "Club table", dealWhenReady: true })).id;
  save();
  await asHost("PATCH", "", { origins });
}

/** Answers `{id, token, expiresAt}`. A real site sends its user's id in the path, since names change. */
export const signIn = (name) => asHost("PUT", `/members/${encodeURIComponent(name)}`, { name });

/** To the table, or from it if `amount` is negative. It is recorded before it is sent, so no crash can lose it. */
export function startTransfer(user, id, amount) {
  if (books.transfers.some((transfer) => transfer.id === id)) return;
  books.transfers.push({ id, name: user.name, amount, state: amount > user.points ? "refused" : "unfinished" });
  // Points on their way in are gone at once, and those on their way out arrive last. So none is ever spent twice.
  if (amount > 0 && amount <= user.points) user.points -= amount;
  save();
}

async function finishTransfer(transfer) {
  const { id, name, amount } = transfer;
  const user = userNamed(name);
  try {
    await asHost("POST", `/guests/${user.guest}/grants`, { id, amount });
    transfer.state = "done";
    if (amount < 0) user.points -= amount;
  } catch (error) {
    if (!REFUSED.includes(error.code)) return console.error(`Transfer ${id} is unfinished: ${error.message}`);
    transfer.state = "refused";
    if (amount > 0) user.points += amount;
  }
  save();
}

let finishing = Promise.resolve();

/** One at a time, so that no transfer is counted by two senders. */
export function finishTransfers() {
  finishing = finishing.then(async () => {
    for (const transfer of books.transfers) if (transfer.state === "unfinished") await finishTransfer(transfer);
  });
  return finishing;
}

/** Counts the next results, and returns whether there may be more. They and the cursor are saved together. */
export async function readResults(wait) {
  const after = books.cursor;
  const { items, next } = await asHost("GET", `/results?after=${after}&wait=${wait}`).catch((error) => {
    if (error.code !== "cursor-pruned") throw error;
    console.error(`${error.message}. /reconcile shows what that leaves unexplained.`);
    return { items: [], next: error.details.next };
  });
  // Another call has counted these.
  if (books.cursor !== after) return true;
  if (next === after) return false;
  for (const { externalId, net } of items) if (userNamed(externalId)) userNamed(externalId).won += net;
  books.cursor = next;
  save();
  return true;
}

/** What a user has at the table, against what our own records give. With nothing unfinished, `difference` is 0. */
export async function reconcile(user) {
  const before = await asHost("GET", `/guests/${user.guest}`);
  while (await readResults(0));
  const { name, points, won } = user;
  const own = books.transfers.filter((transfer) => transfer.name === name);
  const sum = (state) => own.reduce((total, each) => total + (each.state === state ? each.amount : 0), 0);
  const [moved, unfinished] = [sum("done"), sum("unfinished")];
  const { balance, staked, balanceVersion } = await asHost("GET", `/guests/${user.guest}`);
  // Their chips have moved meanwhile, so the figures are not of one moment.
  if (balanceVersion !== before.balanceVersion) return reconcile(user);
  const atTable = balance + staked;
  return { name, points, moved, won, atTable, unfinished, difference: atTable - moved - won };
}
