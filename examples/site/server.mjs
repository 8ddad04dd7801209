// A site with its own users and points, and a table in its page. With `baccarat serve` running:
//
//   node server.mjs
//
// It reads BACCARAT_URL, PORT and SITE_DATA, and BACCARAT_ADMIN_KEY where only the admin may open such a room.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import express from "express";
import { books, FILE, save, userNamed } from "./books.mjs";
import { signInPage, tablePage } from "./pages.mjs";
import { finishTransfers, openTable, readResults, reconcile, SERVER, signIn, startTransfer } from "./table.mjs";

const WELCOME_POINTS = 1_000 * 100;

const app = express().use(express.urlencoded());

// A TOY SIGN-IN: the cookie is only a name, and nothing checks it. Put your own sessions here.
app.get("/sign-in", (_request, response) => response.send(signInPage()));
app.post("/sign-in", async (request, response) => {
  const name = String(request.body?.name ?? "").trim();
  if (/^\.*$/.test(name)) return response.status(400).send("Type a name.");
  const { id } = await signIn(name);
  if (!userNamed(name)) books.users.push({ name, points: WELCOME_POINTS, guest: id, won: 0 });
  save();
  response.cookie("toyUser", name, { httpOnly: true, sameSite: "lax" }).redirect(303, "/");
});
app.use((request, response, next) => {
  const [, name = ""] = /(?:^|; )toyUser=([^;]*)/.exec(request.headers.cookie ?? "") ?? [];
  request.user = userNamed(decodeURIComponent(name));
  // The table's page holds a token.
  response.set("Cache-Control", "no-store");
  return request.user || request.path === "/reconcile" ? next() : response.redirect(303, "/sign-in");
});

app.get("/", async ({ user }, response) => response.send(tablePage(user, (await signIn(user.name)).token)));
app.post("/token", async ({ user }, response) => response.type("text").send((await signIn(user.name)).token));

app.post("/transfers", async ({ user, body: { id, points, way } = {} }, response) => {
  const amount = Math.round(Number(points) * 100);
  if (typeof id !== "string" || !Number.isSafeInteger(amount) || amount <= 0) {
    return response.status(400).send("A transfer needs an id, and at least 0.01 points.");
  }
  startTransfer(user, id, way === "out" ? -amount : amount);
  await finishTransfers();
  response.redirect(303, "/");
});

// A real site shows this only to its staff.
app.get("/reconcile", async (_request, response) => response.json(await Promise.all(books.users.map(reconcile))));

app.use((error, _request, response, _next) => {
  response.status(error.code === "invalid" ? 400 : 502);
  response.type("text").send(`Baccarat Table at ${SERVER}: ${error.message}`);
});

const listener = app.listen(process.env.PORT ?? 4000, "127.0.0.1");
await once(listener, "listening");
const { port } = listener.address();
await openTable([`http://localhost:${port}`, `http://127.0.0.1:${port}`]).catch((error) => {
  console.error(`Cannot open a table at ${SERVER}: ${error.message}.`);
  if (typeof error.code !== "string") console.error("Start `baccarat serve`, or give its address as BACCARAT_URL.");
  else if (books.room) console.error(`If that server never had the room in ${FILE}, name a new file as SITE_DATA.`);
  else console.error("Give the server's admin key as BACCARAT_ADMIN_KEY.");
  process.exit(1);
});
console.log(`Example club: http://localhost:${port}`);

async function forever(work) {
  for (;;) {
    await work().catch((error) => {
      console.error(`${SERVER}: ${error.message}`);
      return sleep(1_000);
    });
  }
}
forever(() => readResults(25));
forever(() => finishTransfers().then(() => sleep(1_000)));
