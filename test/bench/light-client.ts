import { connect } from "node:net";

// A `ws` client costs more for each message than the server does, so the load generator reads WebSockets itself.

const [TEXT, BINARY, PING, PONG] = [1, 2, 9, 10];
const scratch = Buffer.allocUnsafe(1 << 20);

function clientFrame(opcode, payload) {
  const { length } = payload;
  const header = length < 126 ? [0x80 | length] : [0x80 | 126, length >> 8, length & 255];
  // A mask of zeros leaves the payload as it is.
  return Buffer.concat([Buffer.from([0x80 | opcode, ...header, 0, 0, 0, 0]), payload]);
}

/** Opens a WebSocket to a port on loopback. A payload is valid only during the call to `onMessage`. */
export function openWebSocket(port, path, onMessage) {
  return new Promise((resolve, reject) => {
    let unread = null;
    let isOpen = false;
    const link = {
      send: (data) =>
        tcp.write(typeof data === "string" ? clientFrame(TEXT, Buffer.from(data)) : clientFrame(BINARY, data)),
      close: () => tcp.destroy(),
    };
    const read = (length) => {
      const data = unread ? Buffer.concat([unread, scratch.subarray(0, length)]) : scratch.subarray(0, length);
      let at = 0;
      if (!isOpen) {
        at = data.indexOf("\r\n\r\n") + 4;
        isOpen = true;
        resolve(link);
      }
      while (at + 2 <= data.length) {
        const short = data[at + 1];
        const start = at + (short < 126 ? 2 : short === 126 ? 4 : 10);
        if (start > data.length) break;
        const end =
          start + (short < 126 ? short : short === 126 ? data.readUInt16BE(at + 2) : data.readUInt32BE(at + 6));
        if (end > data.length) break;
        const opcode = data[at] & 15;
        if (opcode === PING) tcp.write(clientFrame(PONG, data.subarray(start, end)));
        else if (opcode <= BINARY) onMessage(data.subarray(start, end), link);
        at = end;
      }
      unread = at < data.length ? Buffer.from(data.subarray(at)) : null;
    };
    const tcp = connect({ port, host: "127.0.0.1", noDelay: true, onread: { buffer: scratch, callback: read } });
    tcp.on("error", reject);
    tcp.write(
      `GET ${path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n` +
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
    );
  });
}

const digit = (number) => 48 + number;

/** A Socket.IO client. Events reach `client.onEvent` undecoded, since most are only counted. */
export function openSocketIo(port, auth = {}) {
  return new Promise((resolve, reject) => {
    const awaited = new Map();
    let lastAck = 0;
    const client = { onEvent: () => {} };
    const receive = (payload, link) => {
      if (payload[0] === digit(0)) link.send(`40${JSON.stringify(auth)}`);
      else if (payload[0] === digit(2)) link.send("3");
      else if (payload[1] === digit(2)) client.onEvent(payload);
      else if (payload[1] === digit(3)) {
        const bracket = payload.indexOf(91);
        const ack = Number(payload.latin1Slice(2, bracket));
        awaited.get(ack)(JSON.parse(payload.utf8Slice(bracket))[0]);
        awaited.delete(ack);
      } else if (payload[1] === digit(0)) {
        client.close = link.close;
        client.ask = (name, body) =>
          new Promise((answer) => {
            awaited.set(++lastAck, answer);
            link.send(`42${lastAck}${JSON.stringify([name, body])}`);
          });
        resolve(client);
      } else reject(new Error(payload.toString()));
    };
    openWebSocket(port, "/socket.io/?EIO=4&transport=websocket", receive).catch(reject);
  });
}

export function decodeEvent(payload) {
  return JSON.parse(payload.utf8Slice(2));
}

const [JOIN_ROOM, ROOM_DATA, ROOM_STATE] = [10, 13, 14];

/** A Colyseus client, in the room called `table`. */
export async function openColyseus(port) {
  const options = { method: "POST", headers: { "content-type": "application/json" }, body: "{}" };
  const seat = await (await fetch(`http://127.0.0.1:${port}/matchmake/joinOrCreate/table`, options)).json();
  return new Promise((resolve, reject) => {
    const client = { onEvent: () => {} };
    const receive = (payload, link) => {
      if (payload[0] === JOIN_ROOM) link.send(Buffer.from([JOIN_ROOM]));
      else if (payload[0] !== ROOM_STATE) client.onEvent(payload);
      else {
        // MessagePack, for the message "bet" with {[side]: 500}.
        const text = (word) => [0xa0 + word.length, ...Buffer.from(word)];
        const bet = (side) => link.send(Buffer.from([ROOM_DATA, ...text("bet"), 0x81, ...text(side), 0xcd, 1, 0xf4]));
        resolve(Object.assign(client, { close: link.close, bet }));
      }
    };
    openWebSocket(port, `/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`, receive).catch(reject);
  });
}
