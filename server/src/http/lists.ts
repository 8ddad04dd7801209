import { pipeline } from "node:stream/promises";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { elapsedMs } from "../clock.ts";
import { Coalescer } from "../coalescer.ts";
import type { Send } from "./router.ts";

// For routes that answer with everything. They are read and encoded a page at a time, between the tables' turns.

const PAUSE_FOR_EACH_MS_OF_WORK = 9;
const LONGEST_PAUSE_MS = 500;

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

/** For an object whose last field is a long list. */
export async function objectWithList(fields: object, name: string, pages: AsyncIterable<unknown[]>): Promise<Send> {
  const list = await withFirstRead(asJsonArray(pages));
  async function* text(): AsyncGenerator<string> {
    yield `${JSON.stringify(fields).slice(0, -1)},"${name}":`;
    yield* list;
    yield "}";
  }
  return (response) => pipeline(text, response.type("json"));
}

async function bodiesOf(pages: AsyncIterable<unknown[]>): Promise<{ plain: Buffer; zipped: Buffer }> {
  const parts: Buffer[] = [];
  for await (const part of asJsonArray(pages)) parts.push(Buffer.from(part));
  const plain = Buffer.concat(parts);
  return { plain, zipped: await promisify(gzip)(plain) };
}

/**
 * For a list that anyone may ask for. Those who ask together share the next reading, encoding and compression, and
 * these are spaced out in proportion to their cost, so a crowd cannot hold up the tables.
 */
export function sharedList(read: () => AsyncIterable<unknown[]>): () => Promise<Send> {
  let cooldown: Promise<void> | undefined;
  const reads = new Coalescer<{ plain: Buffer; zipped: Buffer }>(() => cooldown);
  return async () => {
    const { plain, zipped } = await reads.run(() => {
      const startedAt = elapsedMs();
      return bodiesOf(read()).finally(() => {
        cooldown = pause(Math.min(LONGEST_PAUSE_MS, (elapsedMs() - startedAt) * PAUSE_FOR_EACH_MS_OF_WORK));
      });
    });
    return (response) => {
      response.type("json").vary("Accept-Encoding");
      if (response.req.acceptsEncodings("gzip")) response.set("Content-Encoding", "gzip").end(zipped);
      else response.end(plain);
    };
  };
}

/** For a long value that many may ask for by one key. Those who ask together share the next reading and encoding. */
export function sharedJson(): (key: string, read: () => Promise<unknown>) => Promise<Buffer> {
  const shared = new Map<string, { reads: Coalescer<Buffer>; askers: number }>();
  return async (key, read) => {
    const entry = shared.get(key) ?? { reads: new Coalescer<Buffer>(), askers: 0 };
    shared.set(key, entry);
    entry.askers++;
    try {
      return await entry.reads.run(async () => Buffer.from(JSON.stringify(await read())));
    } finally {
      if (--entry.askers === 0) shared.delete(key);
    }
  };
}

/** For an object whose last field is already encoded. */
export function objectWithJson(fields: object, name: string, json: Buffer): Send {
  const opening = Buffer.from(`${JSON.stringify(fields).slice(0, -1)},"${name}":`);
  return (response) => response.type("json").end(Buffer.concat([opening, json, Buffer.from("}")]));
}
