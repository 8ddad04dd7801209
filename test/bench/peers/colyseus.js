// A Colyseus room: the public state of a round in a synchronised schema, and what is private in messages.
// It keeps balances in memory, and deals and pays with this project's rules.
import { defineRoom, defineServer, Room } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { payTable, resultOf, settleSlip, showdownOf, slipTotal } from "../../../dist/node/rules.js";

const OFFERS = payTable("mini");

const Payout = schema({ id: "string", name: "string", seat: "number", staked: "number", net: "number" }, "Payout");
const TableState = schema(
  {
    round: "number",
    phase: "string",
    deadline: "float64",
    player: ["string"],
    banker: ["string"],
    exchange: ["string"],
    winner: "string",
    results: ["string"],
    totals: { map: "number" },
    bettors: "number",
    top: [Payout],
  },
  "TableState",
);

class Table extends Room {
  state = new TableState({ round: 0, bettors: 0 });
  autoDispose = false;

  onCreate() {
    if (process.env.PATCH_MS) this.patchRate = Number(process.env.PATCH_MS);
    this.onMessage("bet", (client, bets) => this.bet(client, bets));
    process.on("message", ({ frame, phase }) => {
      if (frame) this.broadcast("events", frame);
      if (phase) this.enter(phase);
    });
  }

  onJoin(client) {
    client.userData = { balance: 1_000_000, bets: null };
  }

  bet(client, bets) {
    const { state } = this;
    if (state.phase !== "betting" || client.userData.bets) return;
    client.userData = { balance: client.userData.balance - slipTotal(bets), bets };
    for (const [bet, stake] of Object.entries(bets)) state.totals.set(bet, (state.totals.get(bet) ?? 0) + stake);
    state.bettors++;
    client.send("you", client.userData);
  }

  enter({ name, hands, exchange }) {
    const { state } = this;
    Object.assign(state, { phase: name, deadline: Date.now() });
    if (name === "betting") {
      for (const field of ["player", "banker", "exchange", "totals", "top"]) state[field].clear();
      Object.assign(state, { round: state.round + 1, winner: "", bettors: 0 });
    } else if (name === "settlement") this.settle(hands);
    else {
      for (const side of ["player", "banker"]) state[side].push(...hands[side].slice(state[side].length));
      const { left, payTable, stakes, shares } = exchange;
      if (name === "dealing") state.exchange.push(left, payTable, stakes, shares[0].commitment);
    }
  }

  settle(hands) {
    const payouts = [];
    for (const client of this.clients) {
      if (!client.userData.bets) continue;
      const settlement = settleSlip(client.userData.bets, OFFERS, showdownOf(hands));
      client.userData = { balance: client.userData.balance + settlement.paid, bets: null };
      client.send("you", { balance: client.userData.balance, settlement });
      payouts.push({
        id: client.sessionId,
        name: "Guest",
        seat: payouts.length,
        staked: settlement.staked,
        net: settlement.net,
      });
    }
    const best = payouts.filter(({ net }) => net > 0).sort((a, b) => b.net - a.net);
    this.state.top.push(...best.slice(0, 10).map((payout) => new Payout(payout)));
    this.state.winner = resultOf(hands).winner;
    this.state.results.push(this.state.winner);
  }
}

const server = defineServer({ greet: false, transport: new WebSocketTransport(), rooms: { table: defineRoom(Table) } });
await server.listen(Number(process.env.PORT), "127.0.0.1");
console.log("ready");
