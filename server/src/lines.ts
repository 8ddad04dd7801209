import { StringDecoder } from "node:string_decoder";

/**
 * A stream's lines, with their numbers. Unlike `readline`, it reads no further than its consumer has got, and throws
 * rather than hold a line of any length.
 */
export async function* readLines(
  bytes: AsyncIterable<Buffer>,
  longest: number,
  tooLong: (number: number) => Error,
): AsyncGenerator<[number: number, line: string]> {
  const decoder = new StringDecoder();
  let number = 1;
  let line = "";
  let isAfterReturn = false;
  for await (const chunk of bytes) {
    const text = decoder.write(chunk);
    // A CRLF may be split between two chunks.
    const pieces = (isAfterReturn ? text.replace(/^\n/, "") : text).split(/\r\n?|\n/);
    isAfterReturn = text.endsWith("\r");
    for (const [index, piece] of pieces.entries()) {
      if (index > 0) {
        yield [number++, line];
        line = "";
      }
      line += piece;
      if (line.length > longest) throw tooLong(number);
    }
  }
  line += decoder.end();
  if (line) yield [number, line];
}
