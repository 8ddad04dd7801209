import { formatNumber, type RoadResult, type Winner } from "@baccarat/shared";
import { Failure } from "../../failure.ts";
import { quoted } from "./spreadsheet.ts";

// Results as people write them: `BBPT`, `banker, tie`, `庄闲和`, `B9 P7` or `B(PP)`.

/** Over a thousand shoes. Each result is a mark on five roads, all held at once. */
const MOST_RESULTS = 100_000;

const SPELLINGS: Record<Winner, string> = {
  banker: "banker|b|[庄莊荘]家?",
  player: "player|p|[闲閒閑]家?",
  tie: "tie|t|和局?",
};
const SEPARATOR = String.raw`[\s,;:|、。"'[\]()/-]|(?<!\.)\.(?!\S)`;
const WINNER = Object.entries(SPELLINGS).map(([winner, spellings]) => `(?<${winner}>${spellings})`);
/** A result with its total if it has one, or else whatever stands in its place. */
const RESULT = new RegExp(
  String.raw`(?:${WINNER.join("|")})(?: *wins?|[赢贏胜勝])?(?:(?: ?\()?(?<total>\d+)[点點]?(?:\)(?=[([]))?)?(?<aside> ?[([][a-z][a-z ,+/&]{0,30}[)\]])?|(?<number>\d+)|(?!${SEPARATOR}).`,
  "giu",
);
const PAIRS = /^[([](?:[bp]p[ ,+/&]*){1,2}[)\]]$/i;

export interface Line {
  number: number;
  text: string;
}

interface Mark {
  result: RoadResult;
  text: string;
  /** What stands between it and the mark before. */
  gap: string;
}

/** One wrong letter in a run is named alone, and a word is named whole. */
function unknownTextAt(line: string, place: number): string {
  const word = [...line.matchAll(/[a-z]+/gi)].find(
    ({ index, 0: text }) => index <= place && place < index + text.length,
  )?.[0];
  return word && /[^bpt].*[^bpt]/i.test(word) ? word.slice(0, 20) : String.fromCodePoint(line.codePointAt(place) ?? 0);
}

function resultFrom({ 0: text, index, groups = {}, input }: RegExpExecArray, where: string, hint: string): RoadResult {
  const refuse = (typed: string, advice: string): never => {
    throw new Failure(`${where} is ${quoted(typed)}; ${advice}${hint}`);
  };
  const { number, total, aside } = groups;
  const winner = (Object.keys(SPELLINGS) as Winner[]).find((each) => groups[each]);
  if (number)
    refuse(
      text,
      "a number by itself could be a round, a count or a score. Join the winning total to its result, as in B9",
    );
  if (!winner) return refuse(unknownTextAt(input, index), "use B for Banker, P for Player and T for Tie");
  if (aside && !PAIRS.test(aside))
    refuse(
      text,
      "brackets after a result hold its total or its pairs, as in B(9) or B(PP), with no space before a pair",
    );
  if (total && total.length > 1) refuse(text, "a total is one digit, as in B9. Write a streak out, as in BBB");
  const pairs: string[] = aside?.toLowerCase().match(/[bp]p/g) ?? [];
  return {
    winner,
    ...(total && { total: Number(total) }),
    ...(pairs.includes("pp") && { playerPair: true }),
    ...(pairs.includes("bp") && { bankerPair: true }),
  };
}

/** `B7-P5 P8-B3` is two rounds' scores, where `B7-P5-P8-B3` and `B7 P5 P8 B3` are four results. */
function checkHasNoScores(marks: Mark[]): void {
  const isScore = (index: number): boolean => {
    const [one, other] = [marks[index - 1], marks[index]];
    const sides = [one, other].map((mark) => mark?.result.total !== undefined && mark.result.winner);
    return ["banker,player", "tie,tie"].includes(sides.sort().join()) && marks[index + 1]?.gap !== other?.gap;
  };
  const joined = new Map<string, number[]>();
  for (const [index, { gap }] of marks.entries()) {
    if (!joined.has(gap)) joined.set(gap, []);
    joined.get(gap)?.push(index);
  }
  for (const [gap, places] of joined) {
    const [first = 0] = places;
    const isTight = /[-:/]/.test(gap);
    // A looser gap must join every result, less ties, for the pairs to be more than chance.
    const joinsAll =
      places.length > 1 && places.length * 2 >= marks.filter(({ result }) => result.winner !== "tie").length;
    if (gap === "\n" || !(isTight || joinsAll) || !places.every(isScore)) continue;
    const score = `${marks[first - 1]?.text}${gap}${marks[first]?.text}`;
    throw new Failure(
      `${quoted(score)} may be one round's score or two results. Write only each round's winner, as in B7, and part them all alike`,
    );
  }
}

export function isOnlyResults(text: string): boolean {
  let hasOne = false;
  for (const { groups: { banker, player, tie } = {} } of text.matchAll(RESULT)) {
    if (!(banker || player || tie)) return false;
    hasOne = true;
  }
  return hasOne;
}

/** A refusal names its line if `namesLines`, and ends with `hint` if it is on the first. */
export function readMarks(lines: Line[], namesLines: boolean, hint = ""): RoadResult[] {
  const marks: Mark[] = [];
  let noWinner: string | undefined;
  for (const line of lines) {
    let end = -1;
    for (const match of line.text.matchAll(RESULT)) {
      if (marks.length === MOST_RESULTS)
        throw new Failure(`the input is over the limit of ${formatNumber(MOST_RESULTS)} results`);
      const where = `${namesLines ? `line ${line.number}: ` : ""}result ${marks.length + 1}`;
      const result = resultFrom(match, where, line === lines[0] ? hint : "");
      const [text] = match;
      if (result.total === 0 && result.winner !== "tie") noWinner ??= `${where} is ${quoted(text)}`;
      marks.push({ result, text, gap: end < 0 ? "\n" : line.text.slice(end, match.index) });
      end = match.index + text.length;
    }
  }
  // First, since a losing hand's 0 is better explained as part of a score.
  checkHasNoScores(marks);
  if (noWinner) throw new Failure(`${noWinner}; no hand wins with 0`);
  return marks.map(({ result }) => result);
}
