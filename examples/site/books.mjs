// The site's own records. A file stands in for your database, and each `save` for one transaction.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export const FILE = process.env.SITE_DATA ?? "data/example-site.json";

/**
 * Amounts are in hundredths of a point, as the table's are in hundredths of a chip.
 * users: {name, points, guest, won}. transfers: {id, name, amount, state}. cursor: the place in the results.
 */
export const books = existsSync(FILE)
  ? JSON.parse(readFileSync(FILE, "utf8"))
  : { users: [], transfers: [], cursor: "" };

export const userNamed = (name) => books.users.find((user) => user.name === name);

/** Whole or not at all, whenever the process is killed. It holds the room's host key, so only its owner may read it. */
export function save() {
  mkdirSync(dirname(FILE), { recursive: true });
  writeFileSync(`${FILE}.new`, JSON.stringify(books, null, 2), { flush: true, mode: 0o600 });
  renameSync(`${FILE}.new`, FILE);
}
