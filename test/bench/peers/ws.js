// The floor: bare ws, with one prebuilt frame written to every socket.
import { Sender, WebSocketServer } from "ws";

const server = new WebSocketServer({ host: "127.0.0.1", port: Number(process.env.PORT) }, () => console.log("ready"));
server.on("connection", (socket) => socket.on("error", () => {}));

process.on("message", ({ frame }) => {
  if (!frame) return;
  const prebuilt = Buffer.concat(Sender.frame(Buffer.from(JSON.stringify(frame)), { fin: true, opcode: 1 }));
  for (const client of server.clients) client._socket.write(prebuilt);
});
