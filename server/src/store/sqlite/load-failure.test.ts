import { expect, it } from "vitest";
import { loadFailure } from "./load-failure.ts";

const NO_RUNTIME = "The specified module could not be found.\r\n\\\\?\\C:\\app\\@libsql\\win32-x64-msvc\\index.node";
const NO_GLIBC = "/lib/libc.so.6: version `GLIBC_2.18' not found (required by /app/@libsql/linux-x64-gnu/index.node)";

// biome-ignore format: one row a case
it.each([
  ["the Visual C++ runtime", "win32 x64", "ERR_DLOPEN_FAILED", NO_RUNTIME, /Visual C\+\+ Redistributable/],
  ["a system library", "linux x64", "ERR_DLOPEN_FAILED", NO_GLIBC, /GLIBC_2.18/],
  ["the package", "win32 x64", "MODULE_NOT_FOUND", "Cannot find module '@libsql/win32-x64-msvc'", /install again/],
  ["a build", "win32 arm64", "MODULE_NOT_FOUND", "Cannot find module '@libsql/win32-arm64-msvc'", /x64 build of Node/],
])("names the cause when SQLite lacks %s, on %s", (_, machine, code, message, advice) => {
  const [platform, arch] = machine.split(" ");
  const failure = loadFailure({ code, message }, { platform, arch }).message;
  expect(failure).toMatch(advice);
  expect(failure.includes("x64 build of Node")).toBe(arch !== "x64");
});

it("leaves other errors as they are", () => {
  expect(loadFailure(new SyntaxError("Unexpected token"), process)).toBeNull();
});
