// Installs and builds whatever is missing or stale. It runs before any dependency exists.
import { root } from "./fingerprint.js";
import { installIfStale } from "./install.js";

installIfStale(root);
await import("./build.js");
