import { type HostedTable, MAX_TABLES_A_ROOM } from "@baccarat/shared";
import { withIdempotencyKey } from "../../../features/requests/idempotency.ts";
import { wording } from "../../../felt/wording.ts";
import { t } from "../../../i18n/text.ts";
import type { Host } from "../host.ts";

const modelOf = (tables: HostedTable[]): HostedTable | undefined => tables.find(({ shoe }) => shoe === "virtual");

/** How many copies of the room's virtual table could be opened for heats that would otherwise wait. */
export function mostMoreTables(tables: HostedTable[], heats: number): number {
  return modelOf(tables) ? Math.max(0, Math.min(MAX_TABLES_A_ROOM, heats) - tables.length) : 0;
}

/** They run by the clock, since nobody has been asked to deal at them, and close when the contest ends. */
export async function openMoreTables(host: Host, forContest: number, count: number): Promise<void> {
  const spec = modelOf(host.tables)?.spec;
  const taken = new Set(host.tables.map(({ name }) => wording.stock(name)));
  for (let number = host.tables.length + 1, opened = 0; spec && opened < count; number++) {
    const name = t("host:numberedTable", { number });
    if (taken.has(name)) continue;
    const body = { ...spec, name, mode: "auto" as const };
    await withIdempotencyKey(`${name} for contest ${forContest} in ${host.room}`, (idempotencyKey) =>
      host.act("POST /rooms/:room/tables", { body, query: { forContest }, idempotencyKey }),
    );
    opened++;
  }
}
