import { describe, expect, it } from "vitest";
import { contestChart } from "./chart.ts";
import { decide, hasStep, snapshotOf, withCalls, withDraw } from "./decide.ts";

const TIMED = { endsAt: 100 };
const HEATS = { rounds: 3, heats: { seats: 2, advance: 1 } };
const SECRET = { rounds: 3, secretRounds: 1 };

/** Plays words at a room with no store. Each names an event, or a change in the room. */
function play(terms, script, onEvent = () => {}) {
  const facts = { contest: null, now: 0, hasStakes: false };
  const events = {
    start: { type: "START", terms, startingBalance: 500 },
    extend: { type: "CHANGE_END_TIME", endsAt: 200 },
    end: { type: "END" },
    round: { type: "ROUND_FINISHED" },
    correct: { type: "ROUND_CORRECTED", secret: false },
    correctSecret: { type: "ROUND_CORRECTED", secret: true },
    review: { type: "REVIEW" },
    heatEnds: { type: "HEAT_ENDED", table: "t", freeAt: 100 },
    tableCloses: { type: "TABLE_CLOSED", table: "t" },
    heatsChange: { type: "HEATS_CHANGED" },
  };
  const changes = { staked: { hasStakes: true }, paid: { hasStakes: false }, soon: { now: 99 }, late: { now: 100 } };
  let actions = [];
  for (const word of script.split(" ")) {
    if (word.startsWith("draw")) facts.contest = withDraw(facts.contest, Array(Number(word.slice(4))));
    else if (word === "call") facts.contest = withCalls(facts.contest, [{ table: "t", number: 1 }]);
    else if (changes[word]) Object.assign(facts, changes[word]);
    else {
      const given = Object.freeze({ ...facts, contest: Object.freeze(facts.contest) });
      onEvent(given, events[word]);
      const decision = decide(given, events[word]);
      [facts.contest, actions] = [decision?.contest ?? facts.contest, decision?.actions ?? null];
    }
  }
  return { ...facts, actions };
}

const RUNS = "start review";
/** The first of two heats is at the table. */
const CALLED = "start draw2 review review call";

// The last two columns are what the last event does, or null for nothing, and the contest after it.
// biome-ignore format: one row a case
const PATHS = [
  ["a contest begins on its terms", TIMED, "start", ["begin"], { number: 1, state: "starting", endsAt: 100, startingBalance: 500, roundsPlayed: 0 }],
  ["it waits for stakes", {}, "staked start review", null, { state: "starting" }],
  ["and starts when it levels everyone", {}, "staked start review soon paid review", ["levelEveryone"], { state: "running", startedAt: 99 }],
  ["it runs until its time", TIMED, `${RUNS} soon review`, null, { state: "running" }],
  ["and stops play in a step of its own", TIMED, `${RUNS} late review`, [], { state: "finishing" }],
  ["its results wait for stakes", TIMED, `${RUNS} staked late review review`, null, { state: "finishing" }],
  ["and are then recorded", TIMED, `${RUNS} late review review`, ["recordResults"], { state: "ended", endedAt: 100 }],
  ["the next has the next number", {}, `${RUNS} end review start`, ["begin"], { number: 2, state: "starting" }],
  ["its end time can change before it runs", TIMED, "start extend", ["setEndTime"], { state: "starting", endsAt: 200 }],
  ["and while it does", TIMED, `${RUNS} extend late review`, null, { state: "running", endsAt: 200 }],
  ["the host ends it", {}, `${RUNS} end`, [], { state: "finishing" }],
  ["but not once its time has", TIMED, `${RUNS} late end`, null, { state: "running" }],
  ["one that is ended before it runs still levels everyone", {}, "start soon end review", ["levelEveryone"], { endsAt: 99 }],
  ["and then ends", {}, "start end review review review", ["recordResults"], { state: "ended" }],
  ["a round is counted", SECRET, `${RUNS} round`, ["countRound"], { state: "running", roundsPlayed: 1 }],
  ["so is one that was under way at the end", SECRET, `${RUNS} end round`, ["countRound"], { state: "finishing", roundsPlayed: 1 }],
  ["but none after the results", SECRET, `${RUNS} end review round`, null, { roundsPlayed: 0 }],
  ["the last round finishes it", { rounds: 2 }, `${RUNS} round round`, ["countRound"], { state: "finishing", roundsPlayed: 2 }],
  ["open rounds freeze nothing", SECRET, `${RUNS} round review`, null, { state: "running" }],
  ["the last of them freezes the standings", SECRET, `${RUNS} round round review`, ["freezeStandings"], { frozen: true }],
  ["once", SECRET, `${RUNS} round round review review`, null, { frozen: true }],
  ["even if the host has ended it meanwhile", SECRET, `${RUNS} round round end review`, ["freezeStandings"], { state: "finishing", frozen: true }],
  ["correcting that round freezes them again", SECRET, `${RUNS} round round review correct review`, ["freezeStandings"], { corrections: 1 }],
  ["and spoils a freeze that has yet to land", SECRET, `${RUNS} round round correct`, ["unfreezeStandings"], { corrections: 1 }],
  ["correcting an earlier round changes nothing", SECRET, `${RUNS} round correct`, null, { roundsPlayed: 1 }],
  ["a tournament calls its heats once it runs", HEATS, "start draw2 review review", ["callHeats"], { state: "running", stage: { number: 1, heats: 2 } }],
  ["and then waits for them", HEATS, `${CALLED} review`, null, { stage: { tables: { t: { heat: 1 } } } }],
  ["a heat that has ended keeps its table for a while", HEATS, `${CALLED} heatEnds soon review`, null, { stage: { heatsEnded: 1 } }],
  ["and then makes way", HEATS, `${CALLED} heatEnds late review`, ["callHeats"], { stage: { heatsEnded: 1 } }],
  ["the next stage is drawn once the last has", HEATS, `${CALLED} heatEnds late review call heatEnds review review`, ["drawStage"], { state: "running" }],
  ["the final finishes it", HEATS, "start draw1 review review call heatEnds", ["countHeat"], { state: "finishing" }],
  ["a heat can end after the host has ended it all", HEATS, `${CALLED} end heatEnds`, ["countHeat"], { state: "finishing" }],
  ["a table that closes has the heats called again", HEATS, `${CALLED} tableCloses review`, ["callHeats"], { stage: { revision: 1 } }],
  ["so does a change by the host", HEATS, `${CALLED} heatsChange review`, ["callHeats"], { stage: { revision: 1 } }],
  ["which may come before it runs", HEATS, "start draw2 heatsChange", ["askForCall"], { state: "starting" }],
  ["other contests take no note of tables", {}, `${RUNS} tableCloses heatsChange`, null, { state: "running" }],
  ["nor does correcting a secret one", { rounds: 3, secretRounds: 3 }, `${RUNS} review round correctSecret`, null, { frozen: true }],
];

const REFUSALS = [
  ["start start", "contest-on"],
  [`${RUNS} start`, "contest-on"],
  [`${RUNS} end start`, "contest-on"],
  ["start late extend", "contest-over"],
  [`${RUNS} late extend`, "contest-over"],
  [`${RUNS} end extend`, "contest-over"],
  [`${RUNS} end review extend`, "contest-over"],
];

function refusalOf(script, onEvent) {
  try {
    play(TIMED, script, onEvent);
  } catch ({ error }) {
    return error.code;
  }
}

describe("the contest's chart", () => {
  it.each(PATHS)("%s", (_, terms, script, actions, contest) => {
    expect(play(terms, script)).toMatchObject({ actions, contest });
  });

  it.each(REFUSALS)("refuses “%s” as %s", (script, code) => {
    expect(refusalOf(script)).toBe(code);
  });

  it("leaves no results frozen", () => {
    const { contest } = play(SECRET, `${RUNS} round round review round review`);
    expect([contest.state, "frozen" in contest]).toEqual(["ended", false]);
  });

  it.each(PATHS)("knows whether a step is due where %s", (_, terms, script) => {
    const { contest, now } = play(terms, script);
    expect(hasStep(contest, now)).toBe(play(terms, `${script} paid review`).actions !== null);
  });

  it("has no transition that these cases leave untaken", () => {
    const states = [contestChart.root, ...Object.values(contestChart.states)];
    const untaken = new Set(states.flatMap((state) => [...state.transitions.values()].flat()));
    const note = (facts, event) => {
      for (const taken of contestChart.getTransitionData(snapshotOf(facts), event)) untaken.delete(taken);
    };
    expect(untaken.size).toBeGreaterThan(10);
    for (const [, terms, script] of PATHS) play(terms, script, note);
    for (const [script] of REFUSALS) refusalOf(script, note);
    expect([...untaken].map(({ source, eventType, guard }) => `${source.key} ${eventType} ${guard}`)).toEqual([]);
  });
});
