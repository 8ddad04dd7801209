import { type Contest, Refusal } from "@baccarat/shared";
import {
  changeEndTime,
  endContest,
  readContestsPage,
  requireContest,
  startContest,
} from "../../rooms/contest/contests.ts";
import { readShownStandings } from "../../rooms/contest/places.ts";
import { drawRaffle } from "../../rooms/contest/raffle.ts";
import { followContest } from "../../rooms/upkeep.ts";
import type { Services } from "../../services.ts";
import type { StoredRoom } from "../../store/records.ts";
import { readDraws, wholeSnapshot } from "../../store/repositories/contests.ts";
import { type CsvStyle, resultsCsv } from "../csv.ts";
import type { Handlers, Send } from "../router.ts";

interface Named {
  room: StoredRoom;
  params: { number: string };
}

export function contestHandlers(services: Services): Handlers<"contests"> {
  const { store } = services;
  // The change is stored, and whatever fails here is due to be done anyway.
  const tellTables = (room: StoredRoom): Promise<void> => followContest(services, room.id).catch(() => {});
  const contestOf = ({ room, params }: Named): Promise<Contest> => requireContest(store, room.id, params.number);
  const resultsOf = async (call: Named, style: CsvStyle = {}): Promise<Send> => {
    const { number, state } = await contestOf(call);
    if (state !== "ended") throw new Refusal("contest-on");
    const draws = await readDraws(store, call.room.id, number);
    return resultsCsv(number, wholeSnapshot(store, call.room.id, number), draws, style);
  };
  return {
    async "POST /rooms/:room/contests"({ room, body, idempotencyKey, payer }) {
      const number = await startContest(store, room.id, body, idempotencyKey, async () =>
        payer?.payForContest(room.id),
      );
      await tellTables(room);
      return { number };
    },
    "GET /rooms/:room/contests": ({ room, query }) => readContestsPage(store, room.id, query),
    async "GET /rooms/:room/contests/:number"(call) {
      const contest = await contestOf(call);
      const ended = contest.state === "ended" ? contest.number : undefined;
      const { items, next } = await readShownStandings(store, call.room.id, call.query, ended);
      return { ...contest, standings: items, next, draws: await readDraws(store, call.room.id, contest.number) };
    },
    async "PATCH /rooms/:room/contests/:number"(call) {
      await changeEndTime(store, call.room.id, (await contestOf(call)).number, call.body.endsAt);
      await tellTables(call.room);
    },
    async "POST /rooms/:room/contests/:number/end"(call) {
      await endContest(store, call.room.id, (await contestOf(call)).number);
      await tellTables(call.room);
    },
    "POST /rooms/:room/contests/:number/draws": async (call) =>
      drawRaffle(store, call.room.id, await contestOf(call), call.body.number),
    "GET /rooms/:room/contests/:number/results.csv": (call) => resultsOf(call),
    "POST /rooms/:room/contests/:number/results.csv": (call) => resultsOf(call, call.body),
  };
}
