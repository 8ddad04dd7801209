import type { Person } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { useDebounced } from "../../browser/use-settled.ts";
import { t } from "../../i18n/text.ts";
import { TextField } from "../../ui/field.tsx";

const TYPING_MS = 250;
/** A shorter list needs no search field. */
export const SEARCH_FROM = 8;

/** A field for finding a guest. `sought` follows what is typed once the typing has paused. */
export function useGuestSearch(): { typed: string; sought: string; field: ReactElement } {
  const [typed, setTyped] = useState("");
  const field = <TextField label={t("host:find")} type="search" maxLength={100} value={typed} onChange={setTyped} />;
  return { typed, sought: useDebounced(typed.trim(), TYPING_MS), field };
}

/** An order that holds still while the standings move. */
export function byName(a: Person, b: Person): number {
  return a.name.localeCompare(b.name) || a.id.localeCompare(b.id);
}
