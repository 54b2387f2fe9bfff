import dns from "node:dns";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { proxyFor } from "../outbound-proxy.ts";
import { readSettings } from "../settings.ts";
import { startHttpReceiver, startProxy } from "../testing/receivers.ts";
import { post } from "./post.ts";

const publicAddress = "93.184.216.34";
const names: Record<string, string[]> = {
  "public.test": [publicAddress],
  "inside.test": ["127.0.0.1"],
  "both.test": [publicAddress, "127.0.0.1"],
};
let receiver: Awaited<ReturnType<typeof startHttpReceiver>>;
let proxy: Awaited<ReturnType<typeof startProxy>>;

beforeEach(async () => {
  receiver = await startHttpReceiver();
  proxy = await startProxy(new URL(receiver.url).port);
  vi.spyOn(dns.promises, "lookup").mockImplementation(async (name) => {
    if (!names[name]) throw new Error("ENOTFOUND");
    return names[name].map((address) => ({ address, family: 4 }));
  });
  // A socket that looks a name up for itself gets loopback, as after a change in DNS. So nothing can leave this machine.
  vi.spyOn(dns, "lookup").mockImplementation((_name, { all }, done) =>
    all ? done(null, [{ address: "127.0.0.1", family: 4 }]) : done(null, "127.0.0.1", 4),
  );
});
afterEach(() => {
  vi.restoreAllMocks();
  receiver.close();
  proxy.close();
});

const send = (url: string, environment = {}) =>
  post(readSettings({ HTTP_PROXY: `http://${proxy.host}`, ...environment }), { url, body: "{}" });
const lines = () => proxy.asked.map(({ line }) => line);

it("posts through the proxy to the address that it checked, with each side's own credentials", async () => {
  await send("http://hook:p%40ss@public.test/in?a=1", { http_proxy: `me:secret@${proxy.host}` });
  expect(proxy.asked).toEqual([
    { line: `POST http://${publicAddress}/in?a=1`, authorization: `Basic ${btoa("me:secret")}` },
  ]);
  expect(receiver.received).toMatchObject([
    { body: "{}", headers: { host: "public.test", authorization: `Basic ${btoa("hook:p@ss")}` } },
  ]);
});

it("asks for a tunnel by name, and names the proxy that refuses it, without its password", async () => {
  const sent = send("https://public.test/in", { HTTP_PROXY: "", HTTPS_PROXY: `http://me:secret@${proxy.host}` });
  await expect(sent).rejects.toThrow(new RegExp(`^Through the proxy ${proxy.host}: .*403`));
  expect(lines()).toEqual(["CONNECT public.test:443"]);
});

it("asks the proxy for no private address, and for no name that it could not check", async () => {
  for (const scheme of ["http", "https"]) {
    for (const host of ["127.0.0.1", "[::1]", "inside.test", "both.test"])
      await expect(send(`${scheme}://${host}:${new URL(receiver.url).port}/`)).rejects.toThrow(/PRIVATE_TARGETS/);
    await expect(send(`${scheme}://unknown.test/`)).rejects.toThrow(/PUBLIC_HOSTS/);
  }
  await expect(send("http://inside.test/", { DRIFTSIFT_NOTIFY_PUBLIC_HOSTS: "inside.test" })).rejects.toThrow(
    /PRIVATE_TARGETS/,
  );
  expect(lines()).toEqual([]);

  await send("http://hooks.unknown.test/", { DRIFTSIFT_NOTIFY_PUBLIC_HOSTS: "other.test, unknown.test" });
  await send("http://inside.test/", { DRIFTSIFT_NOTIFY_PRIVATE_TARGETS: "true" });
  expect(lines()).toEqual(["POST http://hooks.unknown.test/", "POST http://inside.test/"]);
});

it("goes straight to what NO_PROXY lists, under the same guard", async () => {
  const url = `http://public.test:${new URL(receiver.url).port}/`;
  await expect(send(url, { NO_PROXY: "public.test" })).rejects.toThrow(/PRIVATE_TARGETS/);
  await send(url, { no_proxy: "public.test", DRIFTSIFT_NOTIFY_PRIVATE_TARGETS: "true" });
  expect([lines(), receiver.received.length]).toEqual([[], 1]);
});

it.each([
  ["*", "https://a.test", true],
  ["b.test, .A.test", "https://x.a.test", true],
  ["*.a.test", "https://a.test", true],
  ["a.test", "https://nota.test", false],
  ["a.test:443", "https://a.test", true],
  ["a.test:8443", "https://a.test", false],
  ["10.0.0.0/8 fd00::/8", "http://10.1.2.3", true],
  ["10.0.0.0/8", "http://[::1]", false],
  ["::1", "http://[::1]:81", true],
  ["[::1]:81", "http://[::1]:81", true],
])("reads NO_PROXY=%s for %s", (NO_PROXY, url, isStraight) => {
  expect(proxyFor(readSettings({ HTTP_PROXY: "proxy.test:3128", NO_PROXY }).proxy, new URL(url)) === null).toBe(
    isStraight,
  );
});

it("sends nothing past a proxy that it cannot use", async () => {
  const environment = { HTTP_PROXY: "socks4://me:secret@proxy.test", DRIFTSIFT_NOTIFY_PRIVATE_TARGETS: "true" };
  await expect(send(receiver.url, environment)).rejects.toThrow(/HTTP_PROXY must be a URL/);
  expect(receiver.received).toEqual([]);
});
