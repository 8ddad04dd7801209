import { afterEach, expect, it, vi } from "vitest";
import { dateTextFor } from "./dates.ts";

afterEach(() => vi.unstubAllEnvs());

function written(language, reader, zone, time) {
  vi.stubEnv("TZ", zone);
  return dateTextFor(language, reader)(Date.parse(time)).replace(/\s/g, " ");
}

it.each([
  ["en", "en-US", "America/New_York", "Jul 4, 2027, 3:05 PM"],
  ["en", "en-GB", "Europe/London", "4 Jul 2027, 20:05"],
  ["en", "de-DE", "Europe/Berlin", "4 Jul 2027, 21:05"],
  ["en", "de", "Europe/Berlin", "4 Jul 2027, 21:05"],
  ["en", "pt-BR", "America/Sao_Paulo", "4 Jul 2027, 16:05"],
  ["en", "en-IN", "Asia/Kolkata", "5 Jul 2027, 12:35 am"],
  ["zh-Hant", "zh-HK", "Asia/Hong_Kong", "2027年7月5日 上午3:05"],
  ["zh-Hans", "zh-CN", "Asia/Shanghai", "2027年7月5日 03:05"],
])("writes a time in %s for a reader of %s in %s", (language, reader, zone, expected) => {
  expect(written(language, reader, zone, "2027-07-04T19:05Z")).toBe(expected);
});

it("names the zone only in the hour that comes twice", () => {
  const times = ["30T23:30", "31T00:30", "31T01:30", "31T02:30"];
  expect(times.map((time) => written("en", "de-DE", "Europe/Berlin", `2027-10-${time}Z`))).toEqual([
    "31 Oct 2027, 01:30",
    "31 Oct 2027, 02:30:00 CEST",
    "31 Oct 2027, 02:30:00 CET",
    "31 Oct 2027, 03:30",
  ]);
});
