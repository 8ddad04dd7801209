// Answers the school's questions from what the screen shows.
import { BET_NAMES, payTable, settleSlip, showdownOf, VARIANT_NAMES } from "../../shared/src/index.ts";
import { button } from "./staff-support.ts";

const BANKER_DRAWS = { 3: "012345679", 4: "234567", 5: "4567", 6: "67", 7: "" };

const pointsOf = (card) => "A23456789".indexOf(card[0]) + 1;
const totalOf = (cards) => cards.reduce((sum, card) => sum + pointsOf(card), 0) % 10;
const idOf = (names, name) => Object.keys(names).find((id) => names[id] === name);

export async function readFelt(page) {
  await page.locator('.learn-answers:not([data-asking="false"])').waitFor();
  const { lesson, words, labels } = await page.locator(".learn-felt").evaluate((felt) => ({
    lesson: felt.dataset.lesson,
    words: felt.querySelector(".learn-words").textContent,
    labels: [...felt.querySelectorAll(".hand")].map((hand) =>
      [...hand.querySelectorAll(".card")].map((card) => card.ariaLabel),
    ),
  }));
  const asCard = (label) => label.replace(/^10/, "T")[0] + label.split(" of ")[1][0].toUpperCase();
  const [player, banker] = labels.map((hand) => hand.map(asCard));
  return { lesson, words, player, banker };
}

export function drawsOf({ player, banker }) {
  const [playerTotal, bankerTotal] = [player, banker].map((hand) => totalOf(hand.slice(0, 2)));
  if (Math.max(playerTotal, bankerTotal) >= 8) return { player: false, banker: false };
  const third = player[2] && pointsOf(player[2]);
  return {
    player: playerTotal <= 5,
    banker: third === undefined ? bankerTotal <= 5 : (BANKER_DRAWS[bankerTotal]?.includes(third) ?? true),
  };
}

export function rightMove(felt) {
  const { lesson, words, player, banker } = felt;
  if (lesson === "count") return String(totalOf([...player, ...banker]));
  const draws = drawsOf(felt);
  if (lesson === "draw") return draws[words.includes("Does Player") ? "player" : "banker"] ? "Draw" : "Stand";
  if (lesson === "call") {
    if (draws.player && player.length < 3) return "Card for Player";
    if (draws.banker && banker.length < 3) return "Card for Banker";
    return ["Banker wins", "Tie", "Player wins"][Math.sign(totalOf(player) - totalOf(banker)) + 1];
  }
  const [, chips, bet, variant] = /Settle ([\d,]+) on (.*?)\.The game is (.*?)\./.exec(words);
  const slip = { [idOf(BET_NAMES, bet)]: 100 * chips.replace(",", "") };
  const [{ outcome, won }] = settleSlip(
    slip,
    payTable(idOf(VARIANT_NAMES, variant)),
    showdownOf({ player, banker }),
  ).bets;
  return { push: "Push", lose: "It loses" }[outcome] ?? won / 100;
}

function wrongMove(lesson, right) {
  const [one, other] = {
    count: ["0", "1"],
    draw: ["Draw", "Stand"],
    call: ["Tie", "Player wins"],
    pay: ["Push", "It loses"],
  }[lesson];
  return right === one ? other : one;
}

/** Moves on the clock that tells a doubled press from a new one, and holds it there, so that no test waits or races. */
export function takeTime(page) {
  return page.evaluate(() => {
    const later = performance.now() + 1_000;
    performance.now = () => later;
  });
}

/** Answers one question, through all of a round's calls. Keys stand in for taps, which come too fast to be meant. */
export async function answer(page, isRight = true) {
  const felt = await readFelt(page);
  await takeTime(page);
  const right = rightMove(felt);
  const move = isRight ? right : wrongMove(felt.lesson, right);
  if (typeof move === "number")
    await page.getByLabel("Winnings").pressSequentially(`${String(move).replace(".", ",")}\n`);
  else await button(page.locator(".learn-answers"), move).press("Enter");
  return String(move).startsWith("Card for") ? answer(page) : felt;
}
