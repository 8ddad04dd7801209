import { awaitedCard, canVoid, commitToShare, nextMove, POSITIONS } from "@baccarat/shared";
import { describe, expect, it, vi } from "vitest";
import { createActor } from "xstate";
import { atTable, cutShort, withdrawn } from "../contest/heat.ts";
import { drawHeats } from "../contest/stages.ts";
import { tableChart } from "./chart.ts";
import { Draft } from "./draft.ts";
import { drive, followContest, openingDraft, review } from "./drive.ts";
import { handleRequest } from "./requests.ts";
import { publishStakes } from "./slips.ts";
import { actionsFor, snapshotOf } from "./step.ts";
import { clockDueAt } from "./timing.ts";

vi.mock("./step.ts", { spy: true });

const REAL = { shoe: "physical" };
const BY_HAND = { mode: "dealer" };
const BY_CLOCK = { mode: "auto", timing: { bettingMs: 15_000 } };
const WHEN_READY = { ...BY_CLOCK, dealWhenReady: true };
const SQUEEZE = { mode: "auto", squeeze: true, timing: { cardMs: 1_000 } };
/** Ann backs Player and Bob Banker. Betting closes at 15,000, and these six cards follow. */
const HELD = "awake bobSits wait annPlayer bobBanker sixCards wait";
const SHARE = "a".repeat(32);
const NATURAL = "9S 2H KS 3H";
const PAID = `advance advance ${NATURAL} advance`;

/**
 * A table with no store, at which Ann sits and a dealer stands. `play` takes words: a card is entered where it is due
 * or, as `P1=6S`, corrected; the rest are named in `moves`.
 */
function openTable(spec) {
  const moment = { now: 0, newSeed: () => "5eed".repeat(16) };
  const table = { state: openingDraft("t", { name: "T", ...spec }, "key", moment).state, answer: null, events: [] };
  let commands = 0;
  const commit = (decide) => {
    const draft = new Draft(table.state, { ...moment });
    followContest(draft);
    const answer = decide(draft);
    if (answer?.error) expect(draft.isEmpty, "a refusal must change nothing").toBe(true);
    publishStakes(draft);
    review(draft);
    Object.assign(table, { state: draft.state, view: draft.view, answer, events: draft.events });
  };
  const ask = (request) => commit((draft) => handleRequest(draft, request, Infinity));
  const act = (name, fields, sender = { staff: "host" }) =>
    ask({ name, ...sender, payload: { id: `${commands++}`, table: "t", round: table.view.round, ...fields } });
  const crowd = (players, dealers) =>
    commit((draft) => draft.emit({ type: "crowdChanged", crowd: { seated: 1, spectators: 0, players, dealers } }));
  const contest = (change) => {
    table.state = { ...table.state, contest: { number: 1, roundsPlayed: 0, ...table.state.contest, ...change } };
    commit(() => {});
  };
  const callHeat = (terms, number = 1) => {
    const heats = { seats: 3, advance: 1, ...terms };
    const stage = { number: 1, heats: 2, heatsEnded: 0, tables: { t: { heat: 1 } }, revision: 0 };
    const tournament = { number, state: "running", rounds: 2, startingBalance: 2_000, heats, stage };
    const entrants = ["ann", "bob", "cy", "x", "y", "z"].map((id) => ({ id, name: id }));
    table.state = { ...table.state, heat: atTable(drawHeats(tournament, 1, entrants, (all) => all)[0], "t") };
    contest(tournament);
  };
  const withdraw = (guest) => {
    table.state = { ...table.state, heat: withdrawn(table.state.heat, guest) };
    commit(() => {});
  };
  const away = (isAway) => {
    moment.isAway = isAway;
    commit(() => {});
  };
  const moves = {
    ready: () => act("bet:ready", {}, { guest: "ann" }),
    readyOff: () => ask({ name: "change", change: { dealWhenReady: false } }),
    bobSits: () => ask({ name: "sit", person: { id: "bob", name: "Bob" } }),
    bobDozes: () => {
      moment.isAwaited = (guest) => guest !== "bob";
      commit(() => {});
    },
    phones: () => (moment.givesShares = () => true),
    commit: () => {
      const commitment = commitToShare({ table: "t", round: table.view.round }, "ann", SHARE);
      act("share:commit", { commitment }, { guest: "ann" });
    },
    commitAgain: () => act("share:commit", { commitment: "b".repeat(64) }, { guest: "ann" }),
    reveal: () => act("share:reveal", { share: SHARE }, { guest: "ann" }),
    revealOther: () => act("share:reveal", { share: "b".repeat(32) }, { guest: "ann" }),
    offer: () => act("share:offer", {}, { guest: "ann" }),
    resumed: () => commit((draft) => drive(draft, { type: "RESUMED" })),
    seeded: () => {
      const { secrets } = table.state;
      const drawn = ["9S", "2H", "KS", "3H", "AS", "AS"];
      table.state.secrets = { ...secrets, drawn, shoe: { ...secrets.shoe, seeded: { seed: "5eed" } } };
    },
    sixCards: () => {
      moves.seeded();
      table.state.secrets.drawn = ["2H", "KC", "QS", "5D", "4C", "2S"];
    },
    awake: () => (moment.mayHold = () => true),
    bobDeclines: () => (moment.mayHold = (guest) => guest !== "bob"),
    annLetsGo: () => {
      moment.hasLetGo = (guest) => guest === "ann";
      commit(() => {});
    },
    botSits: () => ask({ name: "sit", person: { id: "bob", name: "Bob", bot: true } }),
    annPlayer: () => act("bet:set", { bets: { player: 500 } }, { guest: "ann" }),
    annBoth: () => act("bet:set", { bets: { player: 500, banker: 500 } }, { guest: "ann" }),
    bobPlayer: () => act("bet:set", { bets: { player: 500 } }, { guest: "bob" }),
    bobBanker: () => act("bet:set", { bets: { banker: 500 } }, { guest: "bob" }),
    bobMore: () => act("bet:set", { bets: { banker: 600 } }, { guest: "bob" }),
    handBack: () => act("card:handBack", {}, { guest: "ann" }),
    ...Object.fromEntries(
      ["ann", "bob"].flatMap((guest) =>
        POSITIONS.map((position) => [guest + position, () => act("card:turn", { position }, { guest })]),
      ),
    ),
    secret: () => contest({ state: "running", rounds: 1, secretRounds: 1 }),
    heat: () => callHeat({}),
    turns: () => callHeat({ inTurn: true, secretBets: 1 }),
    twoSeats: () => ask({ name: "change", change: { seats: 2 } }),
    nextTournament: () => callHeat({}, 2),
    cutShort: () => {
      table.state = { ...table.state, heat: cutShort(table.state.heat) };
      contest({ state: "ended" });
    },
    annWithdrawn: () => withdraw("ann"),
    bobWithdrawn: () => withdraw("bob"),
    bobReady: () => act("bet:ready", {}, { guest: "bob" }),
    cyReady: () => act("bet:ready", {}, { guest: "cy" }),
    cyBets: () => act("bet:set", { bets: { banker: 500 } }, { guest: "cy" }),
    deeBets: () => act("bet:set", { bets: { banker: 500 } }, { guest: "dee" }),
    deeSits: () => ask({ name: "sit", person: { id: "dee", name: "Dee" } }),
    annSecret: () => act("bet:set", { bets: { player: 700 }, secret: true }, { guest: "ann" }),
    annAllOnTie: () => act("bet:set", { bets: { tie: 2_000 } }, { guest: "ann" }),
    bobAway: () => away((guest) => guest === "bob"),
    bobBack: () => away(() => false),
    starting: () => contest({ state: "starting" }),
    running: () => contest({ state: "running" }),
    twoRounds: () => contest({ state: "running", rounds: 2, secretRounds: 1 }),
    finishing: () => contest({ state: "finishing" }),
    wentBack: () => commit((draft) => drive(draft, { type: "WENT_BACK" })),
    shut: () => ask({ name: "shut" }),
    advance: () => act("dealer:advance", { phase: table.view.phase }),
    void: () => act("dealer:void", { reason: "Test" }),
    repay: () => act("dealer:correct", { cards: ["2S", "9H", "KS", "KH"] }),
    later: () => (moment.now += 1_000),
    pause: () => act("dealer:pause", { paused: true }),
    byHand: () => act("dealer:mode", { mode: "dealer" }),
    byClock: () => act("dealer:mode", { mode: "auto" }),
    stepBack: () => commit((draft) => drive(draft, { type: "CLOCK_STEPPED", byMs: -500 })),
    extend: () => act("dealer:extend", { byMs: 1 }),
    endShoe: () => act("dealer:endShoe"),
    bet: () => act("bet:set", { bets: { banker: 500 } }, { guest: "ann" }),
    rename: () => ask({ name: "change", change: { name: "U" } }),
    decks: () => ask({ name: "change", change: { decks: 6 } }),
    stand: () => ask({ name: "stand", guest: "ann" }),
    close: () => ask({ name: "close" }),
    dealerGoes: () => crowd(1, 0),
    dealerComes: () => crowd(1, 1),
    allGo: () => crowd(0, 0),
    wait: () => {
      moment.now = clockDueAt(table.view);
      commit((draft) => drive(draft, { type: "ADVANCE", by: "clock" }));
    },
  };
  const enter = (word) => {
    const [card, position] = word.split("=").reverse();
    if (!position && !table.view.due) moves.advance();
    act("dealer:card", { position: position ?? table.view.due, card });
  };
  ask({ name: "sit", person: { id: "ann", name: "Ann" } });
  moves.dealerComes();
  table.play = (script) => {
    for (const word of script.split(" ").filter(Boolean)) (moves[word] ?? enter)(word);
    return table;
  };
  return table;
}

const dealt = (cards) => `advance advance ${cards}`;
const CLOSED = "phones advance bet advance";
const stacks = (...balances) => ({ seats: balances.map((balance) => ({ balance })) });
/** Real cards by the clock. Betting opens at 0, and the round is won by Player. */
const HEAT = { ...REAL, ...BY_CLOCK };
const WON = `advance ${NATURAL} advance`;
const shoe = (number) => ({ currentShoe: { number } });

// biome-ignore format: one row a case
const PATHS = [
  ["a natural goes straight to settlement", REAL, PAID, { phase: "settlement", result: { natural: true } }],
  ["so do two hands that stand", REAL, dealt("4S 6H 2S KH advance"), { phase: "settlement" }],
  ["Banker's 6 draws against a 6", REAL, dealt("4S 6H AS KH 6D advance"), { phase: "bankerThirdCard" }],
  ["Banker's 6 stands against a 4, whatever Player's total", REAL, dealt("2S 6H AS KH 4D advance"), { phase: "settlement" }],
  ["Banker draws alone", REAL, dealt("3S 3H 3S KH 9C advance"), { phase: "settlement", hands: { player: ["3S", "3S"] } }],
  ["a paid round is paid again", REAL, `${PAID} repay`, { phase: "settlement", repaid: 1, result: { winner: "banker" } }],
  ["and its new result gets its whole time", { ...REAL, ...BY_CLOCK }, `${PAID} later repay`, { deadline: 5_500 }],
  ["the next round follows", REAL, `${PAID} advance`, { phase: "betting", round: 2, ...shoe(1) }],
  ["a new shoe follows its last round", REAL, `advance endShoe advance ${NATURAL} advance advance`, { phase: "shuffling", ...shoe(2) }],
  ["a void opens the next round", REAL, dealt("2S void"), { phase: "betting", round: 2, lastVoid: { round: 1 } }],
  ["a void ends a shoe on its last round", REAL, "advance endShoe void", { phase: "shuffling", round: 2 }],
  ["a store that went back gets a new shoe at the shuffle", BY_CLOCK, "wentBack", { phase: "shuffling", round: 1, ...shoe(2) }],
  ["and voids a round that takes bets", BY_CLOCK, "wait bet wentBack", { phase: "shuffling", lastVoid: { round: 1 }, ...shoe(2) }],
  ["and closes a table that was waiting to", BY_CLOCK, "wait bet close wentBack", { closed: true, lastVoid: { round: 1 } }],
  ["and plays out one whose bets were locked, as the shoe's last", BY_CLOCK, "wait bet wait wentBack", { phase: "dealing", currentShoe: { lastRound: true } }],

  ["with no device to ask, the cards follow the close at once", BY_HAND, "advance advance", { phase: "dealing", exchange: { shares: [{ guest: "server" }] } }],
  ["a device is asked for its share as bets close", BY_CLOCK, "phones wait wait", { phase: "betting", deadline: null, sharesDue: { asked: ["ann"], until: 18_300 } }],
  ["the last commitment lists the shares", BY_HAND, `${CLOSED} commit`, { sharesDue: { until: 700 }, exchange: { shares: [{ guest: "server" }, { guest: "ann", share: null }] } }],
  ["the last share deals the cards, and stays unpublished", BY_HAND, `${CLOSED} commit reveal`, { phase: "dealing", exchange: { shares: [{ share: null }, { share: null }] } }],
  ["a device that does not commit is not listed", BY_HAND, `${CLOSED} wait`, { phase: "dealing", silent: ["ann"], exchange: { shares: [{ guest: "server" }] } }],
  ["until it offers again", BY_HAND, `${CLOSED} wait offer`, { silent: [] }],
  ["one that does not reveal is left out", BY_HAND, `${CLOSED} commit wait`, { phase: "dealing", silent: ["ann"] }],
  ["a dealer cannot hurry the commitments", BY_HAND, `${CLOSED} advance`, { phase: "betting", sharesDue: { until: 300 } }],
  ["or the shares", BY_HAND, `${CLOSED} commit advance`, { phase: "betting", sharesDue: { until: 700 } }],
  ["a round can be voided until its shares are listed", BY_HAND, `${CLOSED} void`, { round: 2, lastVoid: { round: 1 } }],
  ["a new owner gives the list its whole time", BY_HAND, `${CLOSED} commit later resumed`, { sharesDue: { until: 1_700 } }],
  ["the wait for shares moves with the machine's clock", BY_HAND, `later ${CLOSED} stepBack`, { sharesDue: { until: 800 } }],
  ["a stake stays down if its owner leaves after the close", BY_HAND, `${CLOSED} stand`, { stakes: { bettors: 1 } }],
  ["a room that closes plays a listed round out", BY_HAND, `${CLOSED} commit shut`, { closed: true, phase: "settlement" }],
  ["a seeded shoe finishes its round from its own order", BY_HAND, "phones advance seeded advance", { hands: { player: ["9S", "KS"] } }],
  ["and is replaced if it has yet to begin", BY_HAND, "seeded resumed", { phase: "shuffling", ...shoe(2) }],

  ["the biggest stake on each hand holds it, on a clock", SQUEEZE, HELD, { squeeze: { player: "ann", banker: "bob", turned: [] }, deadline: 23_000 }],
  ["a holder's two cards share one clock", SQUEEZE, `${HELD} later annP2 annP2`, { squeeze: { turned: ["P2"] }, deadline: 23_000 }],
  ["Banker's holder gets their own", SQUEEZE, `${HELD} later annP2 annP1`, { deadline: 24_000 }],
  ["no time is left once all is turned", SQUEEZE, `${HELD} later annP1 annP2 bobB1 bobB2`, { phase: "dealing", deadline: 16_000 }],
  ["a third card goes to the same holder", SQUEEZE, `${HELD} annP1 annP2 bobB1 bobB2 wait annP3 wait`, { phase: "bankerThirdCard", squeeze: { banker: "bob", turned: ["P1", "P2", "B1", "B2", "P3"] }, deadline: 23_000 }],
  ["a holder who runs out of time loses the hand", SQUEEZE, `${HELD} wait`, { phase: "dealing", squeeze: { player: null, turned: ["P1", "P2"] }, deadline: 31_000 }],
  ["and is not waited for again", SQUEEZE, `${HELD} wait bobB1 bobB2 wait`, { phase: "playerThirdCard", squeeze: { turned: { length: 5 } }, deadline: 24_000 }],
  ["the same goes for Player's third card", SQUEEZE, `${HELD} advance wait`, { phase: "playerThirdCard", squeeze: { player: null } }],
  ["and for Banker's", SQUEEZE, `${HELD} advance advance wait wait`, { phase: "settlement", squeeze: { turned: { length: 6 } } }],
  ["a hand can be handed back", SQUEEZE, `${HELD} annP1 handBack`, { squeeze: { player: null, turned: ["P1", "P2"], people: [{ name: "Bob" }] } }],
  ["a holder who leaves is not waited for", SQUEEZE, `${HELD} stand`, { squeeze: { player: null, turned: ["P1", "P2"] } }],
  ["nor one who has gone away", SQUEEZE, `${HELD} annLetsGo`, { squeeze: { player: null, turned: ["P1", "P2"] } }],
  ["a new owner keeps what was turned, and gives the holder their time again", SQUEEZE, `${HELD} annP1 later resumed`, { squeeze: { player: "ann", turned: ["P1"] }, deadline: 24_000 }],
  ["a dealer turns the cards and goes on", SQUEEZE, `${HELD} advance`, { phase: "playerThirdCard", squeeze: { turned: ["P1", "P2", "B1", "B2"] } }],
  ["a dealer who sets the pace is the holder's only clock", SQUEEZE, `${HELD} byHand annP1 annP2`, { deadline: null }],
  ["a hand that nobody backed is turned at once", SQUEEZE, "awake wait bet wait", { squeeze: { player: null, banker: "ann", turned: ["P1", "P2"] } }],
  ["or after Player's", SQUEEZE, "awake wait annPlayer wait annP1", { squeeze: { turned: ["P1"] } }],
  ["with no holder the cards take their usual time", SQUEEZE, "awake wait wait", { squeeze: { turned: { length: 4 } }, deadline: 16_000 }],
  ["one guest can hold both hands", SQUEEZE, "awake wait annBoth wait", { squeeze: { player: "ann", banker: "ann", people: { length: 1 } } }],
  ["a bigger stake outranks an earlier one", SQUEEZE, "awake bobSits wait bet bobMore wait", { squeeze: { banker: "bob" } }],
  ["unless its owner declines", SQUEEZE, "bobDeclines bobSits wait bet bobMore wait", { squeeze: { banker: "ann" } }],
  ["or is a bot", SQUEEZE, "awake botSits wait bet bobMore wait", { squeeze: { banker: "ann" } }],
  ["level stakes take turns", SQUEEZE, "awake bobSits wait bet bobBanker sixCards wait advance advance advance advance bet bobBanker wait", { round: 2, squeeze: { banker: "bob" } }],
  ["nobody holds a secret round's cards", SQUEEZE, "awake secret wait annBoth wait", { secret: true, squeeze: { player: null, banker: null } }],
  ["real cards have no squeeze", { ...SQUEEZE, ...REAL }, "awake advance bet advance", { squeeze: null }],

  ["the clock opens betting", BY_CLOCK, "wait", { phase: "betting", deadline: 18_000 }],
  ["betting is extended", BY_CLOCK, "wait extend", { deadline: 18_001 }],
  ["the dealer takes over from the clock", BY_CLOCK, "wait byHand", { mode: "dealer", deadline: null }],
  ["and hands back, with the whole time for bets", BY_CLOCK, "wait byHand later byClock", { mode: "auto", deadline: 19_000 }],
  ["a deadline moves with the machine's clock", BY_CLOCK, "wait stepBack", { deadline: 17_500 }],
  ["so does the wait for a dealer", BY_HAND, "advance bet dealerGoes stepBack", { takeoverAt: 119_500 }],
  ["an empty table rests before a shoe", BY_CLOCK, "allGo wait", { phase: "shuffling", deadline: null }],
  ["a paused table rests on its result", { ...REAL, ...BY_CLOCK }, `advance pause advance ${NATURAL} advance wait`, { phase: "settlement", deadline: null }],
  ["the dealer ends a pause by starting a round", REAL, `${PAID} pause advance`, { phase: "betting", paused: false }],
  ["a resting table wakes into its next round", { ...REAL, ...BY_CLOCK }, `${PAID} allGo wait dealerComes`, { phase: "betting", round: 2 }],
  ["an empty round waits for its dealer", BY_HAND, "advance dealerGoes", { takeoverAt: null }],
  ["a round with stakes waits only so long", BY_HAND, "advance bet dealerGoes wait", { phase: "dealing", takeoverAt: 120_000 }],
  ["a dealer who returns stops the clock", BY_HAND, "advance bet dealerGoes wait dealerComes", { takeoverAt: null, deadline: null }],
  ["real cards wait for ever", REAL, "advance bet dealerGoes", { takeoverAt: null }],

  ["a change applies at once before a shoe", REAL, "rename", { name: "U", pending: null, ...shoe(1) }],
  ["other decks replace an unplayed shoe", BY_HAND, "decks", { decks: 6, phase: "shuffling", ...shoe(2) }],
  ["a change waits for the round", REAL, "advance rename", { name: "T", pending: "settings" }],
  ["and applies with the next", REAL, "advance rename void", { name: "U", pending: null, round: 2 }],
  ["other decks end the shoe with the round", REAL, "advance decks void", { decks: 6, phase: "shuffling", ...shoe(2) }],
  ["a change applies at once on a result", REAL, `${PAID} rename`, { name: "U", phase: "settlement" }],
  ["other decks end the shoe on a result", REAL, `${PAID} decks`, { decks: 6, phase: "shuffling" }],
  ["a change voids an empty round that nobody would end", REAL, "advance rename dealerGoes", { name: "U", lastVoid: { round: 1 } }],
  ["a change applies when the dealer leaves on a result", REAL, dealt(`rename ${NATURAL} advance dealerGoes`), { name: "U", phase: "settlement" }],
  ["so do other decks", REAL, dealt(`decks ${NATURAL} advance dealerGoes`), { decks: 6, phase: "shuffling" }],

  ["a table closes at once before a shoe", REAL, "close", { closed: true }],
  ["and in an empty round", REAL, "advance close", { closed: true, lastVoid: null }],
  ["and on a result", REAL, `${PAID} close`, { closed: true, result: { winner: "player" } }],
  ["a close waits for stakes", REAL, "advance bet close rename", { closed: false, pending: "close" }],
  ["and follows their void, with no new round", REAL, "advance bet close void", { closed: true, round: 1 }],
  ["or their return, with no dealer there", REAL, "advance bet close dealerGoes stand", { closed: true, lastVoid: null }],
  ["a change does not call off a close", REAL, dealt(`close ${NATURAL} advance rename`), { name: "T", closed: true }],
  ["a close goes ahead when the dealer leaves on a result", REAL, dealt(`close ${NATURAL} advance dealerGoes`), { closed: true }],
  ["a player alone is dealt to when ready, with no stake too", WHEN_READY, "wait ready", { phase: "dealing" }],
  ["the table waits for everyone who is there", WHEN_READY, "bobSits wait ready", { phase: "betting" }],
  ["but not for a phone that sleeps", WHEN_READY, "bobSits wait ready bobDozes", { phase: "dealing" }],
  ["another slip takes Ready back", WHEN_READY, "bobSits wait ready bet bobDozes", { phase: "betting" }],
  ["the same slip again does not", WHEN_READY, "bobSits wait bet ready bet bobDozes", { phase: "dealing" }],
  ["Ready lasts one round", { ...WHEN_READY, ...REAL }, "advance ready void", { phase: "betting", round: 2 }],
  ["a contest that is starting stops an empty round's clock", BY_CLOCK, "wait starting", { phase: "betting", deadline: null }],
  ["and gives it its whole time once it runs", BY_CLOCK, "wait extend running", { deadline: 18_000 }],
  ["other news of a contest leaves the clock alone", BY_CLOCK, "running wait extend twoRounds", { deadline: 18_001 }],
  ["stakes that a contest waits for are dealt to at once", BY_CLOCK, "wait bet finishing", { phase: "dealing" }],
  ["unless a dealer sets the pace", BY_HAND, "advance bet finishing", { phase: "betting" }],
  ["the clock opens no round after a contest", { ...REAL, ...BY_CLOCK }, `${PAID} finishing wait`, { phase: "settlement", deadline: null }],
  ["and goes on with the next contest", { ...REAL, ...BY_CLOCK }, `${PAID} finishing wait running`, { phase: "betting", round: 2 }],
  ["a table can close after a contest", REAL, dealt(`close ${NATURAL} advance finishing advance`), { closed: true }],
  ["a void is not one of a contest's rounds", REAL, "twoRounds advance advance void", { contest: { roundsPlayed: 0 } }],
  ["nor is a round that closed before it ran", REAL, dealt(`twoRounds ${NATURAL} advance`), { contest: { roundsPlayed: 0 } }],
  ["its last rounds are secret", REAL, `twoRounds ${PAID} advance`, { secret: true, contest: { roundsPlayed: 1 } }],
  ["and it finishes as the last is paid", REAL, `twoRounds ${PAID} ${PAID}`, { contest: { state: "finishing" } }],
  ["a heat's first round waits for its players to arrive", HEAT, "advance heat", { deadline: 30_000, heat: { state: "playing" } }],
  ["a heat comes to a table between rounds", HEAT, `${PAID} heat advance`, { round: 2, deadline: 30_000, heat: { roundsPlayed: 0 } }],
  ["and its clock runs with nobody there", BY_CLOCK, "allGo wait heat wait wait", { phase: "dealing" }],
  ["a round that closed before it came does not count", HEAT, dealt(`heat ${NATURAL} advance`), { heat: { roundsPlayed: 0, ...stacks(2_000, 2_000, 2_000) } }],
  ["one who backs neither hand forfeits the minimum", HEAT, `advance heat annPlayer ${WON}`, { heat: { roundsPlayed: 1, marker: 2, ...stacks(2_500, 1_500, 1_500) } }],
  ["but not in a void round", HEAT, "advance heat annPlayer advance void", { round: 2, heat: { roundsPlayed: 0, marker: 1, ...stacks(2_000, 2_000, 2_000) } }],
  ["or one that the tournament's end cut short", HEAT, `advance heat annPlayer finishing ${NATURAL} advance`, { heat: stacks(2_500, 2_000, 2_000) }],
  ["a round that is paid again counts once", HEAT, `advance heat annPlayer ${WON} repay`, { heat: { roundsPlayed: 1, ...stacks(1_500, 1_500, 1_500) } }],
  ["a heat ends with its rounds", HEAT, `advance heat annPlayer ${WON} advance ${WON}`, { heat: { state: "ended", seats: [{ advances: true }, { advances: false }, {}] }, contest: { stage: { heatsEnded: 1, tables: { t: { freeAt: 4_500 } } } } }],
  ["and the table then opens no round", HEAT, `advance heat annPlayer ${WON} advance ${WON} wait`, { phase: "settlement", deadline: null }],
  ["a tie on the line is played off", HEAT, `advance heat annPlayer bobPlayer ${WON} advance ${WON}`, { heat: { state: "tieBreak", seats: [{ isPlaying: true }, { isPlaying: true }, { isPlaying: false }] } }],
  ["withdrawals can end a heat, and open stakes come back", HEAT, "advance heat cyBets annWithdrawn bobWithdrawn", { stakes: { bettors: 0 }, deadline: null, heat: { state: "ended", seats: [{}, {}, { advances: true }] } }],
  ["locked ones are paid first", HEAT, "advance heat cyBets advance annWithdrawn bobWithdrawn", { heat: { state: "playing" } }],
  ["a table that closes gives its heat up", HEAT, `advance heat annPlayer ${WON} close`, { closed: true, heat: { state: "waiting", table: null, roundsPlayed: 1 }, contest: { stage: { isCallDue: true } } }],
  ["a heat keeps its seats when the table is given fewer", HEAT, `advance heat twoSeats ${WON} advance cyBets`, { seats: 2, stakes: { bySeat: { 3: { banker: 500 } } } }],
  ["a round of a tournament that was ended is no part of the next", HEAT, `advance heat advance cutShort nextTournament ${NATURAL} advance`, { heat: { contest: 2, roundsPlayed: 0, ...stacks(2_000, 2_000, 2_000) } }],
  ["one who was ready before a heat came is waited for", { ...HEAT, ...WHEN_READY }, "deeSits advance ready heat bobReady cyReady", { phase: "betting" }],
  ["turns begin at the marker", HEAT, "advance turns", { turn: 1, deadline: 30_000 }],
  ["Ready ends a turn", HEAT, "advance turns later ready", { turn: 2, deadline: 16_000 }],
  ["so does the clock, even where a dealer sets the pace", REAL, "advance turns wait", { phase: "betting", turn: 2 }],
  ["and a withdrawal", HEAT, "advance turns annWithdrawn", { turn: 2 }],
  ["the last turn closes the bets", HEAT, "advance turns ready bobReady cyReady", { phase: "dealing", turn: null }],
  ["unless a dealer sets the pace", REAL, "advance turns ready bobReady cyReady", { phase: "betting", turn: null, deadline: null }],
  ["the next round begins one seat on, and wraps round", HEAT, `advance turns ${WON} advance bobReady cyReady`, { turn: 1 }],
  ["a bet stands if its owner leaves after their turn", HEAT, "advance turns annPlayer ready stand", { stakes: { totals: { player: 500 } } }],
  ["a player who is away gets five seconds", HEAT, `advance turns ${WON} advance bobAway`, { turn: 2, deadline: 5_000 }],
  ["and the rest of their time if they come back", HEAT, `advance turns ${WON} advance bobAway later bobBack`, { turn: 2, deadline: 15_000 }],
  ["but nobody is hurried on their way to a heat", HEAT, "advance turns ready bobAway", { turn: 2, deadline: 15_000 }],
  ["Ready waits for all of a heat", { ...HEAT, ...WHEN_READY }, `advance heat ${WON} advance ready cyReady bobAway`, { phase: "betting", deadline: 5_000 }],
  ["a secret bet shows at the close", HEAT, "advance turns annSecret advance", { stakes: { totals: { player: 700 }, secretSeats: [1] } }],
  ["and is used up by its round", HEAT, `advance turns annSecret ${WON}`, { heat: { seats: [{ secretBets: 0 }, { secretBets: 1 }, {}] } }],
  ["a room that closes voids real cards", REAL, "advance bet advance shut", { closed: true, lastVoid: { round: 1 } }],
  ["and plays virtual ones out", BY_HAND, "advance bet advance shut", { closed: true, phase: "settlement" }],
];

// biome-ignore format: one row a case
const CORRECTIONS = [
  ["a natural ends the draws", "2S 3H 3S KH 5D 9C P1=6S", "dealing", null, ["P3", "B3"]],
  ["Banker now stands", "2S 3H 3S KH 5D 9C P3=8D", "playerThirdCard", null, ["B3"]],
  ["nothing else changes", "2S 3H 3S KH 5D 9C B1=2H", "bankerThirdCard", null, []],
  ["Player now draws", "3S 3H 3S KH 9C P1=2S", "playerThirdCard", "P3", ["B3"]],
  ["Player now stands, so the fifth card is Banker's", "2S 3H 3S KH 5D 9C P1=3D", "bankerThirdCard", "B3", ["P3", "B3"]],
  ["only Banker draws, which is for the dealer to advance to", "2S 3H 3S KH 5D P1=3D", "dealing", null, ["P3"]],
  ["both now stand", "3S 3H 3S KH 9C B1=7H", "dealing", null, ["B3"]],
  ["the first cards are not all out", "2S 3H P1=9S", "dealing", "P2", []],
];

const REFUSALS = [
  [REAL, "advance repay", "wrong-phase"],
  [REAL, `${PAID} finishing repay`, "round-final"],
  [REAL, "void", "wrong-phase"],
  [REAL, "endShoe", "wrong-phase"],
  [REAL, "extend", "wrong-phase"],
  [REAL, "advance P1=AS", "wrong-phase"],
  [REAL, "advance extend", "no-clock"],
  [REAL, dealt("B1=AS"), "card-not-due"],
  [REAL, dealt("advance"), "card-due"],
  [REAL, dealt("2S 3H 3S KH advance advance"), "card-due"],
  [REAL, dealt("3S 3H 3S KH advance advance"), "card-due"],
  [BY_HAND, dealt("void"), "cards-shown"],
  [BY_HAND, `${CLOSED} bet`, "betting-closed"],
  [BY_HAND, `${CLOSED} extend`, "betting-closed"],
  [BY_HAND, `${CLOSED} commit void`, "cards-shown"],
  [BY_HAND, "phones advance commit", "share-refused"],
  [BY_HAND, `${CLOSED} reveal`, "share-refused"],
  [BY_HAND, `${CLOSED} commit commitAgain`, "share-refused"],
  [BY_HAND, `${CLOSED} commit revealOther`, "share-refused"],
  [BY_HAND, `${CLOSED} commit wait reveal`, "share-refused"],
  [SQUEEZE, `${HELD} bobP1`, "not-your-card"],
  [SQUEEZE, `${HELD} bobB1`, "not-your-card"],
  [SQUEEZE, `${HELD} annP3`, "not-your-card"],
  [SQUEEZE, `${HELD} wait annP1`, "not-your-card"],
  [SQUEEZE, "awake wait handBack", "not-your-card"],
  [BY_CLOCK, "awake wait annPlayer wait annP1", "not-your-card"],
  [HEAT, "advance heat deeSits", "not-in-heat"],
  [HEAT, "deeSits advance heat deeBets", "not-in-heat"],
  [HEAT, "advance heat annWithdrawn bet", "not-in-heat"],
  [HEAT, "advance turns bobBanker", "not-your-turn"],
  [HEAT, "advance turns ready bet", "not-your-turn"],
  [HEAT, "advance heat annSecret", "no-secret-bets"],
  [HEAT, "advance annSecret", "no-secret-bets"],
  [HEAT, "advance heat annAllOnTie", "insufficient-chips"],
  [HEAT, `advance heat annPlayer ${WON} advance ${WON} repay`, "round-final"],
  [HEAT, `advance heat annPlayer ${WON} advance ${WON} advance`, "contest-holds"],
  [REAL, "close advance", "table-closed"],
  [REAL, "advance ready", "no-ready"],
  [WHEN_READY, "readyOff wait ready", "no-ready"],
  [WHEN_READY, "ready", "betting-closed"],
  [REAL, "starting advance", "contest-holds"],
  [REAL, `${PAID} finishing advance`, "contest-holds"],
  [REAL, "advance finishing bet", "contest-holds"],
];

describe("the table's chart", () => {
  it.each(PATHS)("%s", (_, spec, script, expected) => {
    const { view, answer } = openTable(spec).play(script);
    expect([view, answer?.error]).toMatchObject([expected, undefined]);
  });

  it.each(CORRECTIONS)("goes back after a correction where %s", (_, cards, phase, due, dropped) => {
    const { view } = openTable(REAL).play(dealt(cards));
    expect(view).toMatchObject({ phase, due, result: null, corrections: [{ dropped }] });
  });

  it.each(REFUSALS)("at a table of %j refuses “%s” as %s", (spec, script, code) => {
    expect(openTable(spec).play(script).answer.error.code).toBe(code);
  });

  it("keeps a secret bet out of the view until the close", () => {
    const { view } = openTable(HEAT).play("advance turns annSecret ready bobBanker");
    expect(view.stakes).toEqual({
      totals: { banker: 500 },
      bettors: 2,
      bySeat: { 2: { banker: 500 } },
      secretSeats: [1],
    });
    expect(JSON.stringify(view)).not.toMatch(/\b(700|1300)\b/);
  });

  /** Every question that the cases above put to the chart. */
  function walkAll() {
    actionsFor.mockClear();
    for (const [, spec, script] of PATHS) openTable(spec).play(script);
    for (const [, cards] of CORRECTIONS) openTable(REAL).play(dealt(cards));
    for (const [spec, script] of REFUSALS) openTable(spec).play(script);
    return actionsFor.mock.calls.filter(([{ view }]) => !view.closed);
  }

  it("has no transition that these cases leave untaken", () => {
    const all = (state) => [
      ...[...state.transitions.values(), state.always ?? []].flat(),
      ...Object.values(state.states).flatMap(all),
    ];
    const untaken = new Set(all(tableChart.root));
    const inspect = ({ _transitions = [] }) => {
      for (const taken of _transitions) untaken.delete(taken);
    };
    for (const [facts, event] of walkAll()) {
      createActor(tableChart, { snapshot: snapshotOf(facts), input: facts, inspect })
        .start()
        .send(event);
    }
    expect([...untaken].map(({ source, eventType, guard }) => `${source.key} ${eventType} ${guard}`)).toEqual([]);
  });

  it("does next what the console is told that it will", () => {
    const OUTCOMES = {
      openBetting: ["betting"],
      closeBetting: ["lockBets"],
      awaitShares: [],
      enter: ["refuse"],
      turn: ["turnRest"],
      draw: ["playerThirdCard", "bankerThirdCard"],
      pay: ["settlement"],
      nextRound: ["betting"],
      nextShoe: ["shuffling"],
      close: ["closeTable"],
      hold: ["refuse"],
    };
    const met = new Set();
    // Before a correction is followed up, no client sees the view.
    for (const [facts] of walkAll().filter(([, { type }]) => type !== "CORRECTED")) {
      const { view } = facts;
      const does = (event) => actionsFor(facts, event).map(({ type, params }) => params?.phase ?? type);
      const outcomes = OUTCOMES[nextMove(view)];
      const done = does({ type: "ADVANCE", by: "dealer" });
      if (outcomes.length === 0) expect(done).toEqual([]);
      else expect(done.filter((each) => outcomes.includes(each))).toHaveLength(1);
      expect(does({ type: "VOID" }).includes("refuse")).toBe(!canVoid(view));
      expect(view.due ?? awaitedCard(view)).toBe(awaitedCard(view));
      met.add(nextMove(view));
    }
    expect([...met].sort()).toEqual(Object.keys(OUTCOMES).sort());
  });
});
