import { randomUUID } from "node:crypto";
import { books } from "./books.mjs";
import { SERVER } from "./table.mjs";

const text = (value) => String(value).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const points = (hundredths) => (hundredths / 100).toFixed(2);

const page = (body) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Example club</title>
<link rel="icon" href="data:,">
<style>
  body { display: flex; flex-direction: column; gap: 0.5rem; box-sizing: border-box; height: 100dvh;
    max-width: 70rem; margin: auto; padding: 0.5rem; font-family: system-ui }
  h1, p { margin: 0 }
  /* The table takes the rest of the window. */
  baccarat-table { flex: 1 0 30rem; min-height: 0 }
</style>
<h1>Example club</h1>
${body}`;

export const signInPage = () =>
  page(`<p><strong>This sign-in is a toy:</strong> it has no passwords, so anyone can be anyone.
<form method="post" action="/sign-in">
  <label>Name <input name="name" required maxlength="32"></label> <button>Sign in</button>
</form>`);

function lastTransfer(user) {
  const last = books.transfers.findLast(({ name }) => name === user.name);
  const state = { done: "was made", refused: "was refused: too few points there", unfinished: "is on its way" };
  return last ? `Your transfer of ${points(Math.abs(last.amount))} ${state[last.state]}.` : "Move some in to play.";
}

// The form carries the transfer's id, so one that is sent twice moves points once.
export const tablePage = (user, token) =>
  page(`<p>${text(user.name)}, you have ${points(user.points)} points here. ${lastTransfer(user)}
<a href="/sign-in">Be somebody else</a>
<form method="post" action="/transfers">
  <input type="hidden" name="id" value="${randomUUID()}">
  <label>Points <input name="points" type="number" min="0.01" step="0.01" value="100" required></label>
  <button name="way" value="in">Move to the table</button> <button name="way" value="out">Take from the table</button>
</form>
<p>At the table: <output id="balance">–</output>. Last round: <output id="result">–</output>.</p>

<script src="${text(SERVER)}/embed.js"></script>
<baccarat-table table="${text(books.table)}" token="${text(token)}"></baccarat-table>

<script>
  const table = document.querySelector("baccarat-table");
  const show = (id, hundredths) => (document.getElementById(id).value = (hundredths / 100).toFixed(2));
  table.addEventListener("balance", ({ detail }) => show("balance", detail.balance));
  table.addEventListener("result", ({ detail }) => show("result", detail.roundNet));
  table.addEventListener("expired", async () => {
    const response = await fetch("/token", { method: "POST" });
    if (response.ok) table.setAttribute("token", await response.text());
  });
</script>`);
