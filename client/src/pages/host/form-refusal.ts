import type { ErrorBody } from "@baccarat/shared";
import { standardTerms, type TableDraft, TIME_UNITS, type TimeField, type TypedField } from "./table-draft.ts";

export interface FieldRefusal {
  field: TypedField | "name";
  /** With its limit in the unit that the field is typed in. */
  error: ErrorBody;
}

const FIELDS: Record<string, FieldRefusal["field"]> = {
  name: "name",
  seats: "seats",
  "limits.min": "min",
  "limits.max": "max",
  "sideLimits.min": "sideMin",
  "sideLimits.max": "sideMax",
};
const RATIO_UNIT = 100;
/** Times and ratios are typed to two decimal places. */
const STEPS = 100;

function placeOf(path: string, draft: TableDraft): [FieldRefusal["field"] | undefined, unit: number] {
  const [group, name = "", line] = path.split(".");
  if (group === "timing" && name in TIME_UNITS) return [name as TimeField, TIME_UNITS[name as TimeField]];
  if (group !== "pays") return [FIELDS[path], 1];
  const lines = standardTerms(draft).find(({ bet }) => bet === name)?.lines ?? [];
  const typed = lines.map(({ when }) => `${name}.${when}` as TypedField).filter((field) => field in draft.typed);
  return [typed.find((field) => field === `${name}.${line}`) ?? typed[0], RATIO_UNIT];
}

/** The field of the table form that a refusal is about, or null if it is about none. */
export function fieldRefusal(error: ErrorBody, draft: TableDraft): FieldRefusal | null {
  const { field: path, rule, limit } = error.details ?? {};
  const [field, unit] = placeOf(String(path), draft);
  if (error.code !== "invalid" || !field) return null;
  if (typeof limit !== "number") return { field, error };
  const inside = rule === "min" ? Math.ceil : Math.floor;
  return { field, error: { ...error, details: { ...error.details, limit: inside((limit * STEPS) / unit) / STEPS } } };
}
