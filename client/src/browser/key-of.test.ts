import { expect, it } from "vitest";
import { keyOf } from "./key-of.ts";

it.each([
  ["Russian", "и", "KeyB", "b"],
  ["French", "&", "Digit1", "1"],
  ["French", ",", "KeyM", ","],
  ["Dvorak", "B", "KeyN", "b"],
  ["any", "Enter", "Enter", "Enter"],
])("reads the %s layout's %s on %s as %s", (_, key, code, expected) => {
  expect(keyOf({ key, code })).toBe(expected);
});
