import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Send } from "./router.ts";
import { shareReads } from "./share-reads.ts";

// For routes that answer with everything. They are read and encoded a page at a time, between the tables' turns.

async function* asJsonArray(pages: AsyncIterable<unknown[]>): AsyncGenerator<string> {
  let lead = "[";
  for await (const page of pages) {
    if (page.length === 0) continue;
    yield lead + page.map((item) => JSON.stringify(item)).join();
    lead = ",";
  }
  yield lead === "[" ? "[]" : "]";
}

/** Nothing is sent until the first item has been read, so that a store that is away still gets its refusal through. */
export async function withFirstRead<Item>(items: AsyncGenerator<Item>): Promise<AsyncGenerator<Item>> {
  const first = await items.next();
  return (async function* () {
    if (!first.done) yield first.value;
    yield* items;
  })();
}

export async function listOf(pages: AsyncIterable<unknown[]>): Promise<Send> {
  const text = await withFirstRead(asJsonArray(pages));
  return (response) => pipeline(text, response.type("json"));
}

/** For a list that anyone may ask for. Those who ask together share one reading, encoding and compression. */
export function sharedList(read: () => AsyncIterable<unknown[]>): () => Promise<Send> {
  const readBodies = shareReads(async () => {
    const parts: Buffer[] = [];
    for await (const part of asJsonArray(read())) parts.push(Buffer.from(part));
    const plain = Buffer.concat(parts);
    return { plain, zipped: await promisify(gzip)(plain) };
  });
  return async () => {
    const { plain, zipped } = await readBodies();
    return (response) => {
      response.type("json").vary("Accept-Encoding");
      if (response.req.acceptsEncodings("gzip")) response.set("Content-Encoding", "gzip").end(zipped);
      else response.end(plain);
    };
  };
}
