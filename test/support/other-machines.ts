/** Node's arguments that run this code before the server, to stand in for another machine. */
const before = (code) => ["--import", `data:text/javascript,${encodeURIComponent(code)}`];

export const ON_WINDOWS_ARM = before(`
  import Module from "node:module";
  const load = Module._load;
  Module._load = (name, ...rest) => {
    if (!name.startsWith("@libsql/")) return load(name, ...rest);
    Object.defineProperties(process, { platform: { value: "win32" }, arch: { value: "arm64" } });
    return load("@libsql/win32-arm64-msvc", ...rest);
  };
`);

export const ON_TWO_NETWORKS = before(`
  import { syncBuiltinESMExports } from "node:module";
  import os from "node:os";
  const on = (address) => [{ address, family: "IPv4", internal: false, mac: "3c:22:fb:01:02:03" }];
  os.networkInterfaces = () => ({ Ethernet: on("192.0.2.8"), "Wi-Fi": on("198.51.100.20") });
  syncBuiltinESMExports();
`);
