import { Failure } from "../../failure.ts";

type Machine = Pick<NodeJS.Process, "platform" | "arch">;

/** Why SQLite's native library did not load. Null for an error that is not about it. */
export function loadFailure({ code, message }: NodeJS.ErrnoException, { platform, arch }: Machine): Failure | null {
  if (code !== "ERR_DLOPEN_FAILED" && !/@libsql|\.node\b/.test(message)) return null;
  const reason = message.split(/\r?\n/)[0];
  if (code === "MODULE_NOT_FOUND") {
    return new Failure(
      arch === "x64" || (arch === "arm64" && platform !== "win32")
        ? `The embedded store's library for ${platform} ${arch} is not installed (${reason}); install again on this machine, with optional dependencies, or use --redis`
        : `The embedded store has no build that runs on ${platform} ${arch}; use --redis, or the x64 build of Node`,
    );
  }
  // Windows names the library that it was asked for, in the user's language, and not the one that this needs.
  const advice =
    platform === "win32"
      ? "it needs the Microsoft Visual C++ Redistributable, so install https://aka.ms/vs/17/release/vc_redist.x64.exe, or use --redis"
      : "mend that, or use --redis";
  return new Failure(`The embedded store's library did not load (${reason}); ${advice}`);
}
