// Installs the programs that the tests need where it may, and otherwise says how to.
import { execSync } from "node:child_process";
import which from "which";
import { findProgram, PROGRAMS } from "./programs.js";

const missing = () => Object.keys(PROGRAMS).filter((name) => !findProgram(name));
const installLine = () =>
  `apt-get install -y ${missing()
    .map((name) => PROGRAMS[name].apt)
    .join(" ")}`;

if (missing().length > 0 && process.getuid?.() === 0 && which.sync("apt-get", { nothrow: true })) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  execSync(`apt-get update -qq && ${installLine()} -qq --no-install-recommends`, { stdio: "inherit", env });
}

if (missing().length > 0) {
  const inCi = process.env.CI === "true";
  console.error(
    `Not found: ${missing().join(", ")}. ${inCi ? "CI may not skip" : "Skipping"} the suites that need them.`,
  );
  console.error(`To install: sudo ${installLine()}`);
  if (inCi) process.exit(1);
}
