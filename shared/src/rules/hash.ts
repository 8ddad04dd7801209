import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** SHA-256 of a text's UTF-8, in hexadecimal. Pages on plain HTTP have no `crypto.subtle`. */
export function hash(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** Gives numbers below any bound, each as likely, from the hashes of `{prefix}:0`, `{prefix}:1` and so on. */
export function randomSource(prefix: string): (bound: number) => number {
  let block = 0;
  let unused = "";
  const nextWord = (): number => {
    unused ||= hash(`${prefix}:${block++}`);
    const word = Number.parseInt(unused.slice(0, 8), 16);
    unused = unused.slice(8);
    return word;
  };
  return (bound) => {
    // Words past the last whole multiple of the bound would favour small results.
    const limit = 2 ** 32 - (2 ** 32 % bound);
    let word = nextWord();
    while (word >= limit) word = nextWord();
    return word % bound;
  };
}
