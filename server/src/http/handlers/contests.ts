import { type Contest, Refusal } from "@baccarat/shared";
import {
  changeEndTime,
  endContest,
  numberIn,
  readContestsPage,
  requireContest,
  startContest,
} from "../../rooms/contest/contests.ts";
import { seatLatecomer, startHeat, withdrawPlayer } from "../../rooms/contest/entrants.ts";
import { readShownStandings } from "../../rooms/contest/places.ts";
import { drawRaffle } from "../../rooms/contest/raffle.ts";
import { readStages } from "../../rooms/contest/tournament.ts";
import { tellTables } from "../../rooms/upkeep.ts";
import type { Services } from "../../services.ts";
import type { StoredRoom } from "../../store/records.ts";
import { readContest, readDraws, wholeSnapshot } from "../../store/repositories/contests.ts";
import { readHeatOf } from "../../store/repositories/heats.ts";
import { type CsvStyle, resultsCsv } from "../csv.ts";
import { objectWithJson, sharedJson } from "../lists.ts";
import type { Handlers, Send } from "../router.ts";

interface Named {
  room: StoredRoom;
  params: { number: string };
}

export function contestHandlers(services: Services): Handlers<"contests"> {
  const { store } = services;
  const stagesJson = sharedJson();
  const contestOf = ({ room, params }: Named): Promise<Contest> => requireContest(store, room.id, params.number);
  const resultsOf = async (call: Named, style: CsvStyle = {}): Promise<Send> => {
    const contest = await contestOf(call);
    const { number, state } = contest;
    if (state !== "ended") throw new Refusal("contest-on");
    const draws = await readDraws(store, call.room.id, number);
    const stages = await readStages(store, call.room.id, contest);
    return resultsCsv(number, wholeSnapshot(store, call.room.id, number), draws, stages, style);
  };
  return {
    async "POST /rooms/:room/contests"({ room, body, idempotencyKey, payer }) {
      const number = await startContest(store, room.id, body, idempotencyKey, async (terms) =>
        payer?.payForContest(room.id, terms),
      );
      await tellTables(services, room.id);
      return { number };
    },
    "GET /rooms/:room/contests": ({ room, query }) => readContestsPage(store, room.id, query),
    async "GET /rooms/:room/contests/:number"(call) {
      const contest = await contestOf(call);
      const ended = contest.state === "ended" ? contest.number : undefined;
      const { items, next } = await readShownStandings(store, call.room.id, call.query, ended);
      const draws = await readDraws(store, call.room.id, contest.number);
      const result = { ...contest, standings: items, next, draws };
      if (!contest.heats) return result;
      const stages = await stagesJson(`${call.room.id} ${contest.number}`, () =>
        readStages(store, call.room.id, contest),
      );
      await call.payer?.waitToSend(stages.length);
      return objectWithJson(result, "stages", stages);
    },
    async "PATCH /rooms/:room/contests/:number"(call) {
      await changeEndTime(store, call.room.id, (await contestOf(call)).number, call.body.endsAt);
      await tellTables(services, call.room.id);
    },
    async "POST /rooms/:room/contests/:number/end"(call) {
      await endContest(store, call.room.id, (await contestOf(call)).number);
      await tellTables(services, call.room.id);
    },
    async "POST /rooms/:room/contests/:number/stages/:stage/heats/:heat/start"(call) {
      const { room, params } = call;
      const contest = (await contestOf(call)).number;
      await startHeat(store, room.id, { contest, stage: numberIn(params.stage), number: numberIn(params.heat) });
      await tellTables(services, call.room.id);
    },
    async "PUT /rooms/:room/contests/:number/entrants/:guest"(call) {
      const heat = await seatLatecomer(store, call.room.id, (await contestOf(call)).number, call.params.guest);
      await tellTables(services, call.room.id);
      return heat;
    },
    async "DELETE /rooms/:room/contests/:number/entrants/:guest"(call) {
      await withdrawPlayer(store, call.room.id, (await contestOf(call)).number, call.params.guest);
      await tellTables(services, call.room.id);
    },
    "GET /rooms/:room/me/heat": async ({ room, guest }) => ({
      heat: await readHeatOf(store, room.id, await readContest(store, room.id), guest.id),
    }),
    "POST /rooms/:room/contests/:number/draws": async (call) =>
      drawRaffle(store, call.room.id, await contestOf(call), call.body.number),
    "GET /rooms/:room/contests/:number/results.csv": (call) => resultsOf(call),
    "POST /rooms/:room/contests/:number/results.csv": (call) => resultsOf(call, call.body),
  };
}
