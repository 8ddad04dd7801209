import { z } from "zod";

/** The names and descriptions that the OpenAPI and AsyncAPI documents, and the manual, give. `describe` writes here too. */
export const NAMES = z.globalRegistry;

export function named<Schema extends z.ZodType>(id: string, description: string, schema: Schema): Schema {
  NAMES.add(schema, { id, description });
  return schema;
}

export const text = z.string();
export const count = z.int().min(0);
/** In hundredths of a chip. */
export const amount = z.int();
/** In Unix milliseconds. */
export const time = z.number();
/** A field that is true, or left out. */
export const flag = z.literal(true).exactOptional();
export const nothing = z.object({});

export function pageOf<Item extends z.ZodType, Cursor extends z.ZodType>(
  item: Item,
  cursor: Cursor,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<Cursor> }> {
  return z.object({
    items: z.array(item),
    next: cursor.nullable().describe("Pass it as `before` for the next page. Null on the last."),
  });
}
