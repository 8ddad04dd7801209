import { refuse } from "@baccarat/shared";
import { expect, it } from "vitest";
import english from "../../../languages/en/play.json";
import { noAnswer } from "../../connection/api.ts";
import { addEnglish } from "../../i18n/languages.ts";
import { outageText } from "./errors.ts";

it("blames the connection only when the server did not answer", () => {
  addEnglish("common", english.common);
  expect(outageText(noAnswer().error)).toBe("Connection lost. Reconnecting…");
  expect(outageText(refuse("unavailable").error)).toBe("The tables are unavailable for a moment. Trying again…");
});
