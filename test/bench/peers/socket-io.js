// A plain Socket.IO room. It acknowledges bets and stores nothing, unless it is given somewhere to store them.
import { createServer } from "node:http";
import { Server } from "socket.io";

const { PORT, BETS_SQLITE, BETS_REDIS } = process.env;
const store = BETS_SQLITE ? "./sqlite-bets.js" : BETS_REDIS && "./redis-bets.js";
const bets = store && (await import(store));

const http = createServer();
const io = new Server(http, { serveClient: false });

io.on("connection", (socket) => {
  socket.on("table:join", async ({ table }, acknowledge) => {
    socket.join(table);
    await bets?.openWallet(socket.id, 1_000_000);
    acknowledge({ ok: true });
  });
  socket.on(
    "bet:set",
    bets
      ? async (slip, acknowledge) => {
          const total = Object.values(slip.bets).reduce((sum, stake) => sum + stake, 0);
          const balance = await bets.setSlip(socket.id, slip, total);
          acknowledge(balance === null ? { ok: false } : { ok: true, balance });
        }
      : (_slip, acknowledge) => acknowledge({ ok: true, balance: 1_000_000 }),
  );
});

process.on("message", ({ frame }) => frame && io.to("table").emit("table:events", frame));
http.listen(Number(PORT), "127.0.0.1", () => console.log("ready"));
