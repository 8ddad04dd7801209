// Durable bets as one would first write them on SQLite: prepared statements, and one synced transaction a bet.
import Database from "libsql";

const db = new Database(process.env.BETS_SQLITE);
db.exec(`
  PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
  CREATE TABLE wallets (player TEXT PRIMARY KEY, balance INTEGER) WITHOUT ROWID;
  CREATE TABLE slips (round TEXT, player TEXT, bets TEXT, total INTEGER, PRIMARY KEY (round, player)) WITHOUT ROWID;
  CREATE TABLE receipts (player TEXT, id TEXT, balance INTEGER, PRIMARY KEY (player, id)) WITHOUT ROWID;
  CREATE TABLE ledger (at INTEGER, round TEXT, player TEXT, amount INTEGER);`);

const addWallet = db.prepare("INSERT INTO wallets VALUES (?, ?)");
const read = db
  .prepare(`SELECT balance,
              (SELECT total FROM slips WHERE round = ?2 AND player = ?1),
              (SELECT balance FROM receipts WHERE player = ?1 AND id = ?3)
            FROM wallets WHERE player = ?1`)
  .raw();
const setBalance = db.prepare("UPDATE wallets SET balance = ? WHERE player = ?");
const putSlip = db.prepare("INSERT OR REPLACE INTO slips VALUES (?, ?, ?, ?)");
const addReceipt = db.prepare("INSERT INTO receipts VALUES (?, ?, ?)");
const addLine = db.prepare("INSERT INTO ledger VALUES (?, ?, ?, ?)");

export const openWallet = (player, balance) => addWallet.run([player, balance]);

/** Returns the new balance, or null for too few chips. A repeat gets its first answer. */
export const setSlip = db.transaction((player, { id, table, round, bets }, total) => {
  const place = `${table}:${round}`;
  const [held, staked, answered] = read.get([player, place, id]);
  if (answered !== null) return answered;
  const more = total - (staked ?? 0);
  if (more > held) return null;
  setBalance.run([held - more, player]);
  putSlip.run([place, player, JSON.stringify(bets), total]);
  addReceipt.run([player, id, held - more]);
  addLine.run([Date.now(), place, player, more]);
  return held - more;
});
