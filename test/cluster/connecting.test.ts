import { join } from "node:path";
import { afterEach, describe, expect, it } from "vitest";
import which from "which";
import { withStore } from "../../server/src/store/open.ts";
import { badLinkTo } from "../support/bad-link.ts";
import { embedServer } from "../support/embedded-server.ts";
import { baccarat, cleanUp, freePort, ROOT, run, tempDir } from "../support/processes.ts";
import { DURABLE, REDIS_SERVER, startRedis } from "../support/redis.ts";
import { startCluster } from "../support/redis-cluster.ts";
import { eventually } from "../support/stock-client.ts";

afterEach(cleanUp);

describe.skipIf(!REDIS_SERVER)("a Redis Cluster", () => {
  it("is reached at every start though one of its seeds is silent", async () => {
    const cluster = await startCluster();
    const silent = await badLinkTo(cluster.nodes[0]);
    silent.goSilent();
    const redisCluster = `redis://127.0.0.1:${silent.port},${cluster.nodes[1].url}`;
    for (let start = 0; start < 8; start++)
      expect(await withStore({ redisCluster }, "write", (store) => store.warnings)).toEqual([]);
  });

  /** A cluster of one node, which announces 127.0.0.1 and has a certificate for `names`. */
  async function importOverTls(names) {
    const [key, cert] = ["key.pem", "cert.pem"].map((file) => join(tempDir(), file));
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=${names}`;
    await run("openssl", [...request.split(" "), "-keyout", key, "-out", cert]);
    const [port, bus] = [await freePort(), await freePort()];
    const settings = `--cluster-enabled yes --cluster-port ${bus} --cluster-announce-ip 127.0.0.1 --tls-cluster yes --tls-port ${port} --tls-auth-clients no`;
    const files = ["--tls-key-file", key, "--tls-cert-file", cert, "--tls-ca-cert-file", cert];
    const node = await startRedis([...DURABLE, ...settings.split(" "), ...files]);
    await node.command("CLUSTER", "ADDSLOTSRANGE", "0", "16383");
    await eventually(async () => expect(await node.command("CLUSTER", "INFO")).toContain("cluster_state:ok"));
    const backup = join(ROOT, "test/fixtures/format-2/backup.jsonl");
    return baccarat(["import", backup, "--redis-cluster", `rediss://localhost:${port}`], {
      env: { NODE_EXTRA_CA_CERTS: cert },
    });
  }

  it.skipIf(!which.sync("openssl", { nothrow: true }))(
    "whose nodes announce IP addresses has their certificates checked against the host that was named",
    async () => {
      const [named, other] = await Promise.all(["DNS:localhost", "DNS:other.example"].map(importOverTls));
      expect([named.code, named.stderr]).toEqual([0, ""]);
      expect([other.code, other.stderr]).toEqual([1, expect.stringContaining("does not match certificate")]);
    },
  );
});

it("keeps an idle connection for longer than the two minutes in which Caddy reuses one", async () => {
  const { headers } = await (await embedServer()).call("GET", "/healthz");
  expect(Number(/timeout=(\d+)/.exec(headers.get("keep-alive"))[1])).toBeGreaterThan(120);
});
