import { expect, it } from "vitest";
import { clientAddressReader, localOrigin, sharedOrigins } from "./addresses.ts";
import { commandToShare } from "./public-address.ts";

const ipv4 = (address, internal = false, mac = "3c:22:fb:01:02:03") => [{ address, mac, family: "IPv4", internal }];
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
  expect([
    localOrigin({ address, port: 80 }),
    sharedOrigins({ address, port: 80 }, interfaces)[0]?.url ?? null,
  ]).toEqual([local, shared]);
});

it("puts a Windows laptop's real network before its virtual ones, whatever they are called", () => {
  const windows = {
    "Ethernet 2": ipv4("192.168.99.1", false, "0a:00:27:00:00:0c"),
    "Ethernet 3": ipv4("192.168.56.1"),
    "VMware Network Adapter VMnet8": ipv4("192.168.80.1"),
    "Unknown adapter": ipv4("100.101.5.9"),
    "vEthernet (WSL)": ipv4("172.20.0.1"),
    Ethernet: ipv4("10.0.0.8"),
    "Wi-Fi": ipv4("192.168.1.20"),
  };
  const names = sharedOrigins({ address: "0.0.0.0", port: 80 }, windows).map(({ name }) => name);
  expect([names.slice(0, 2), names.length]).toEqual([["Wi-Fi", "Ethernet"], 7]);
});

it.each([
  ["203.0.113.7", "203.0.113.7"],
  ["203.0.113.7:51234", "203.0.113.7"],
  ["::ffff:203.0.113.7", "203.0.113.7"],
  ["203.0.113.7:1, 10.0.0.2:443", "203.0.113.7"],
  ["2001:db8:1:2:aaaa::1", "2001:db8:1:2::/64"],
  ["[2001:DB8:1:2::bbbb]:4711", "2001:db8:1:2::/64"],
  ["unknown", "unknown"],
])("counts a request forwarded for %s against %s", (forwarded, counted) => {
  const request = { socket: { remoteAddress: "10.0.0.1" }, headers: { "x-forwarded-for": forwarded } };
  expect(clientAddressReader(["10.0.0.0/8"])(request)).toBe(counted);
});

it("keeps the flags in use, but no password, in the command that opens a server to the network", () => {
  const typed = ["--host", "127.0.0.1", "--data", "My games", "--port=81", "--redis", "redis://ann:s3cret@db:6379"];
  expect(commandToShare(typed)).toBe(
    'npx baccarat serve --data "My games" --port=81 --redis "redis://ann:PASSWORD@db:6379" --host 0.0.0.0',
  );
});

it.each([
  [["--turn-secret", "s3cret"], "--turn-secret SECRET"],
  [["--turn-secret=s3 cret"], "--turn-secret=SECRET"],
  [["--ice-servers", "turn:a:1,TURN:ann:s3:cret@b"], '--ice-servers "turn:a:1,TURN:ann:PASSWORD@b"'],
  [["--redis", "redis://:s3,cret@db"], '--redis "redis://:PASSWORD@db"'],
])("keeps the secret in %j out of that command", (typed, shown) => {
  expect(commandToShare(typed)).toBe(`npx baccarat serve ${shown} --host 0.0.0.0`);
});
