import type { RoadResult, Winner } from "@baccarat/shared";
import { Failure } from "../failure.ts";

/** Over a thousand shoes. Each result is a mark on five roads, all held at once. */
const MOST_RESULTS = 100_000;

const SPELLINGS: Record<Winner, string> = {
  banker: "banker|b|[庄莊荘]家?",
  player: "player|p|[闲閒閑]家?",
  tie: "tie|t|和局?",
};
const SEPARATOR = String.raw`[\s,;:|、。"'[\]()/-]`;
const WINNER = Object.entries(SPELLINGS).map(([winner, spellings]) => `(?<${winner}>${spellings})`);
/** A result with its total if it has one, or else whatever stands in its place. */
const RESULT = new RegExp(
  String.raw`(?:${WINNER.join("|")})(?: *wins?|[赢贏胜勝])?(?:(?: ?\()?(?<total>\d+)[点點]?)?|(?<number>\d+)|(?!${SEPARATOR}).`,
  "giu",
);
const HEADING = new RegExp(`^${SEPARATOR}*(winners?|results?|[胜勝]方|[结結]果)${SEPARATOR}*$`, "iu");

/** One wrong letter in a run is named alone, and a word is named whole. */
function strangerAt(line: string, place: number): string {
  const word = [...line.matchAll(/[a-z]+/gi)].find(
    ({ index, 0: text }) => index <= place && place < index + text.length,
  )?.[0];
  return word && /[^bpt].*[^bpt]/i.test(word) ? word.slice(0, 20) : String.fromCodePoint(line.codePointAt(place) ?? 0);
}

function resultFrom({ 0: text, index, groups = {}, input }: RegExpExecArray, where: string): RoadResult {
  const refuse = (typed: string, advice: string): never => {
    throw new Failure(`${where} is ${JSON.stringify(typed.slice(0, 20))}; ${advice}`);
  };
  const winner = (Object.keys(SPELLINGS) as Winner[]).find((each) => groups[each]);
  if (groups.number)
    refuse(
      text,
      "a number by itself could be a round, a count or a score. Join the winning total to its result, as in B9",
    );
  if (!winner) return refuse(strangerAt(input, index), "use B for Banker, P for Player and T for Tie");
  if (groups.total === undefined) return { winner };
  if (groups.total.length > 1) refuse(text, "a total is one digit, as in B9. Write a streak out, as in BBB");
  const total = Number(groups.total);
  if (total === 0 && winner !== "tie") refuse(text, "no hand wins with 0");
  return { winner, total };
}

/** A shoe's results as people keep them: `BBPT`, `banker, tie`, `庄闲和` or `B9 P7`. */
export function readResults(text: string): RoadResult[] {
  const [raised] = /.?[⁰¹²³⁴-⁹⁺]/u.exec(text) ?? [];
  if (raised)
    throw new Failure(`${JSON.stringify(raised)} is a big road's count of ties; write each tie as T, in order`);
  // One at a time, since normalising a long run of accents is quadratic.
  const lines = text.replace(/\P{ASCII}/gu, (character) => character.normalize("NFKC")).split(/\r\n?|\n/);
  const hasLines = lines.filter(Boolean).length > 1;
  const results: RoadResult[] = [];
  for (const [place, line] of lines.entries()) {
    if (results.length === 0 && HEADING.test(line)) continue;
    for (const match of line.matchAll(RESULT)) {
      if (results.length === MOST_RESULTS)
        throw new Failure(`the input is over the limit of ${MOST_RESULTS.toLocaleString("en-US")} results`);
      const onLine = hasLines ? `line ${place + 1}: ` : "";
      results.push(resultFrom(match, `${onLine}result ${results.length + 1}`));
    }
  }
  return results;
}
