// A plain Socket.IO room, which acknowledges bets and stores nothing.
import { createServer } from "node:http";
import { Server } from "socket.io";

const http = createServer();
const io = new Server(http, { serveClient: false });

io.on("connection", (socket) => {
  socket.on("table:join", ({ table }, acknowledge) => {
    socket.join(table);
    acknowledge({ ok: true });
  });
  socket.on("bet:set", (_slip, acknowledge) => acknowledge({ ok: true, balance: 1_000_000 }));
});

process.on("message", ({ frame }) => frame && io.to("table").emit("table:events", frame));
http.listen(Number(process.env.PORT), "127.0.0.1", () => console.log("ready"));
