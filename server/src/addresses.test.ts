import { expect, it } from "vitest";
import { localOrigin, sharedOrigin } from "./addresses.ts";

const ipv4 = (address, internal = false) => [{ address, family: "IPv4", internal }];
const interfaces = {
  lo: ipv4("127.0.0.1", true),
  docker0: ipv4("172.17.0.1"),
  en1: ipv4("169.254.3.4"),
  wlan0: ipv4("192.168.1.20"),
};

it.each([
  ["127.0.0.1", "http://127.0.0.1:80", null],
  ["::1", "http://[::1]:80", null],
  ["0.0.0.0", "http://127.0.0.1:80", "http://192.168.1.20:80"],
  ["::", "http://127.0.0.1:80", "http://192.168.1.20:80"],
  ["10.1.2.3", "http://10.1.2.3:80", "http://10.1.2.3:80"],
])("listening on %s is found at %s here, and at %s by guests", (address, local, shared) => {
  expect([localOrigin({ address, port: 80 }), sharedOrigin({ address, port: 80 }, interfaces)]).toEqual([
    local,
    shared,
  ]);
});
