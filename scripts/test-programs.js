// Installs the programs that the tests need where it may, and otherwise says how to.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { condaPrefix, findProgram, PROGRAMS } from "./programs.js";

const has = (command) => which.sync(command, { nothrow: true }) !== null;
const missing = () => Object.keys(PROGRAMS).filter((name) => !findProgram(name));
const aptPackages = (names) => names.flatMap((name) => PROGRAMS[name].apt ?? []);
const awaitsConda = (name) => PROGRAMS[name].conda && !existsSync(join(condaPrefix(name), "bin"));

/** A failure does not end the run, since what is still missing is reported below. */
function attempt(command, args) {
  spawnSync(command, args, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}

/** Those that an install would bring. One that a setting names is the user's to provide. */
const installable = () => missing().filter((name) => !process.env[PROGRAMS[name].setting]);

if (has("micromamba")) {
  for (const name of installable().filter(awaitsConda)) {
    const { conda } = PROGRAMS[name];
    console.error(`Installing ${conda} from conda-forge…`);
    const source = ["--override-channels", "--channel", "conda-forge"];
    attempt("micromamba", ["create", "--quiet", "--yes", "--prefix", condaPrefix(name), ...source, conda]);
  }
}

if (process.getuid?.() === 0 && has("apt-get")) {
  const packages = aptPackages(installable().filter((name) => !awaitsConda(name)));
  if (packages.length > 0) {
    attempt("apt-get", ["update", "-qq"]);
    attempt("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...packages]);
  }
}

const absent = missing();
if (absent.length > 0) {
  const inCi = process.env.CI === "true";
  console.error(`Not found: ${absent.join(", ")}. ${inCi ? "CI may not skip" : "Skipping"} the suites that need them.`);
  const wanted = installable();
  const packages = aptPackages(wanted);
  const fromConda = wanted.filter(awaitsConda);
  if (packages.length > 0) console.error(`To install: sudo apt-get install -y ${packages.join(" ")}`);
  if (fromConda.length > 0) console.error(`With micromamba, npm test gets from conda-forge: ${fromConda.join(", ")}`);
  console.error(`To use a copy of your own, set: ${absent.map((name) => PROGRAMS[name].setting).join(", ")}`);
  if (inCi) process.exit(1);
}
