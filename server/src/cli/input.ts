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
