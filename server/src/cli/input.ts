import { StringDecoder } from "node:string_decoder";
import { Failure } from "../failure.ts";

const MIB = 2 ** 20;

/** Reads a stream whole, or gives it up as soon as it passes the limit. */
export async function readUpTo(limitMib: number, bytes: AsyncIterable<Uint8Array>): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    if (size > limitMib * MIB) throw new Failure(`the input is over the limit of ${limitMib} MiB`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** A stream's lines, with their numbers. `readline` would hold a line of any length. */
export async function* linesUpTo(
  longest: number,
  bytes: AsyncIterable<Buffer>,
): AsyncGenerator<[number: number, line: string]> {
  const decoder = new StringDecoder();
  let number = 1;
  let unended = "";
  let isAfterReturn = false;
  const checked = (line: string): string => {
    if (line.length <= longest) return line;
    throw new Failure(`line ${number} is over the limit of ${longest.toLocaleString("en-US")} characters`);
  };
  for await (const chunk of bytes) {
    const text = decoder.write(chunk);
    // A CRLF may be split between two chunks.
    const lines = (unended + (isAfterReturn ? text.replace(/^\n/, "") : text)).split(/\r\n?|\n/);
    isAfterReturn = text.endsWith("\r");
    unended = lines.pop() as string;
    for (const line of lines) {
      yield [number, checked(line)];
      number++;
    }
    checked(unended);
  }
  unended += decoder.end();
  if (unended) yield [number, unended];
}

/** About how many values a JSON text holds, without building any of them. */
export function countJsonValues(text: string): number {
  let count = 0;
  let isInString = false;
  for (let place = 0; place < text.length; place++) {
    const character = text[place];
    if (character === '"') isInString = !isInString;
    else if (isInString) place += character === "\\" ? 1 : 0;
    else if (character === "," || character === "[" || character === "{") count++;
  }
  return count;
}
