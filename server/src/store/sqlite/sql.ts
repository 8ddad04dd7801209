import { NAME_IN_STANDING_KEY } from "../accounts.ts";
import { type Doc, FORMAT_VERSION } from "../store.ts";

// All the SQL. A partition is a prefix to the names of its collections, logs and lists.

export const FORMAT_1_TABLES = `
  CREATE TABLE docs (collection TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (collection, key)) WITHOUT ROWID;
  CREATE TABLE logs (log TEXT, n INTEGER, value TEXT NOT NULL, PRIMARY KEY (log, n));`;

export const FORMAT_2_TABLES = `
  CREATE TABLE standings (list TEXT, key TEXT, PRIMARY KEY (list, key)) WITHOUT ROWID;
  CREATE TABLE tallies (list TEXT, bucket TEXT, count INTEGER NOT NULL, PRIMARY KEY (list, bucket)) WITHOUT ROWID;
  CREATE TABLE due (id TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;
  CREATE INDEX due_by_time ON due (at);`;

export const SET_FORMAT = `PRAGMA user_version = ${FORMAT_VERSION};`;

/** Steps from one name to the next along the index, so that it costs nothing for the rows under each. */
const namesIn = (table: string, column: string): string => `
  WITH RECURSIVE names (name) AS (
    SELECT min(${column}) FROM ${table} WHERE ${column} > ?1
    UNION ALL SELECT (SELECT min(${column}) FROM ${table} WHERE ${column} > name) FROM names WHERE name < ?2)
  SELECT json_group_array(name) FROM names WHERE name < ?2`;

// A call into libsql costs more than the row that it moves, so each statement takes and gives its rows as JSON.
export const QUERIES = {
  get: `SELECT json_group_array(
          (SELECT value FROM docs WHERE collection = ?1 || (ref.value ->> 0) AND key = ref.value ->> 1))
        FROM json_each(?2) AS ref`,
  getIn: `SELECT json_group_array((SELECT value FROM docs WHERE collection = ?1 AND key = ref.value))
          FROM json_each(?2) AS ref`,
  all: "SELECT json_group_array(json_array(key, value)) FROM docs WHERE collection = ?",
  docsAfter: `SELECT json_group_array(json_array(key, value))
              FROM (SELECT key, value FROM docs WHERE collection = ? AND key > ? ORDER BY key LIMIT ?)`,
  range: `SELECT json_group_array(json_array(key, value))
          FROM (SELECT key, value FROM docs WHERE collection = ? AND key > ? AND key < ? ORDER BY key LIMIT ? OFFSET ?)`,
  bounds: `SELECT json_group_array(json_array(
             (SELECT CAST(value AS INTEGER) FROM docs WHERE collection = ?2 AND key = name.value),
             (SELECT max(n) + 1 FROM logs WHERE log = ?1 || name.value)))
           FROM json_each(?3) AS name`,
  lines: `SELECT json_group_array(json((
            SELECT json_group_array(value) FROM (
              SELECT value FROM logs
              WHERE log = ?1 || (asked.value ->> 0) AND n >= asked.value ->> 1 AND n < asked.value ->> 2 ORDER BY n))))
          FROM json_each(?2) AS asked`,
  collections: namesIn("docs", "collection"),
  logs: namesIn("logs", "log"),
  standings: `SELECT json_group_array(json_array(listed.key,
                (SELECT value FROM docs WHERE collection = ?1 AND key = substr(listed.key, ${NAME_IN_STANDING_KEY + 1}))))
              FROM (SELECT key FROM standings WHERE list = ?2 AND key > ?3 ORDER BY key LIMIT ?4) AS listed`,
  standingBefore: "SELECT json_quote(max(key)) FROM standings WHERE list = ? AND key < ?",
  tally: `SELECT json(coalesce(sum(
            (SELECT sum(count) FROM tallies WHERE list = ?1 AND bucket >= span.value ->> 0 AND bucket < span.value ->> 1)
          ), 0)) FROM json_each(?2) AS span`,
  due: "SELECT json_group_array(id) FROM due WHERE at <= ?",
};

export const WRITES = {
  drop: "DELETE FROM docs WHERE collection = ?",
  remove: "DELETE FROM docs WHERE collection = ? AND key = ?",
  put: `INSERT INTO docs SELECT ?1, key, value FROM json_each(?2) WHERE true
        ON CONFLICT DO UPDATE SET value = excluded.value`,
  append: `INSERT INTO logs SELECT ?1 || ?3,
             coalesce(max(n) + 1, (SELECT CAST(value AS INTEGER) FROM docs WHERE collection = ?2 AND key = ?3), 0), ?4
           FROM logs WHERE log = ?1 || ?3`,
  trim: "DELETE FROM logs WHERE log = ? AND n < ?",
  unlist: "DELETE FROM standings WHERE list = ?1 AND key IN (SELECT value FROM json_each(?2))",
  list: "INSERT INTO standings SELECT ?1, value FROM json_each(?2)",
  count: `INSERT INTO tallies SELECT ?1, value ->> 0, value ->> 1 FROM json_each(?2) WHERE true
          ON CONFLICT DO UPDATE SET count = count + excluded.count`,
  dropEmptyTallies: "DELETE FROM tallies WHERE list = ?1 AND bucket IN (SELECT value FROM json_each(?2)) AND count = 0",
  setDue: "INSERT INTO due VALUES (?, ?) ON CONFLICT DO UPDATE SET at = excluded.at",
  clearDue: "DELETE FROM due WHERE id = ?",
};

export type Write = [name: keyof typeof WRITES, ...parameters: (string | number)[]];

/** The documents go as one object's members. SQLite would parse each pair of a list again. */
export function putWrite(collection: string, docs: Doc[]): Write {
  const members = docs.map(([key, value]) => `${JSON.stringify(key)}:${JSON.stringify(value)}`);
  return ["put", collection, `{${members.join(",")}}`];
}
