/** The public lobby, and what every route and key without a room means. */
export const MAIN = "main";

const TABLE_IN_ROOM = /^([0-9a-f]{16})_[0-9a-f]{16}$/;

/** A table's id names its room, so that no command needs a read to find it. */
export function roomOf(table: string): string {
  return TABLE_IN_ROOM.exec(table)?.[1] ?? MAIN;
}

export function tableIdIn(room: string, id: string): string {
  return room === MAIN ? id : `${room}_${id}`;
}
