import { createSign, generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** With the characters that the library escapes for Basic. */
export const client = { id: "1234-abc.apps.example.org", secret: "SECRET-a_b~c" };

const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
function signed(claims: object): string {
  const parts = [{ alg: "RS256" }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"));
  return `${parts.join(".")}.${createSign("sha256").update(parts.join(".")).sign(privateKey, "base64url")}`;
}

/** How each kind of provider reads a client's credentials. */
export const readers = {
  body: (_basic: string[], form: URLSearchParams) => [form.get("client_id"), form.get("client_secret")],
  basic: (basic: string[]) => basic.map(decodeURIComponent),
  /** As Google is reported to. */
  bodyOrRawBasic: (basic: string[], form: URLSearchParams) => (basic.length ? basic : readers.body(basic, form)),
};

/** A provider on loopback, with Microsoft Graph's `getMemberObjects`. A code is the ID token's claims, as JSON. */
export async function startIdentityProvider(methods: string[] | undefined, read = readers.bodyOrRawBasic) {
  const provider = { issuer: "", asked: [] as string[], graphGroups: null as string[] | null, sub: "" };

  function answerTo({ url, method, headers }: IncomingMessage, body: string): [number, object] {
    const { issuer, graphGroups } = provider;
    if (url === "/.well-known/openid-configuration") {
      const endpoints = { authorization_endpoint: `${issuer}/authorize`, token_endpoint: `${issuer}/token` };
      const userinfo_endpoint = `${issuer}/oidc/userinfo`;
      return [200, { issuer, ...endpoints, userinfo_endpoint, token_endpoint_auth_methods_supported: methods }];
    }
    if (url === "/token") {
      const form = new URLSearchParams(body);
      const basic = headers.authorization ? atob(headers.authorization.slice("Basic ".length)).split(":") : [];
      provider.asked.push(basic.length ? "basic" : "post");
      if (read(basic, form).join() !== `${client.id},${client.secret}`) return [401, { error: "invalid_client" }];
      const claims = JSON.parse(form.get("code") ?? "");
      provider.sub = claims.sub;
      const iat = Math.floor(Date.now() / 1000);
      const id_token = signed({ iss: issuer, aud: client.id, iat, exp: iat + 600, ...claims });
      return [200, { token_type: "Bearer", access_token: "access", id_token }];
    }
    if (headers.authorization !== "Bearer access") return [401, {}];
    if (url === "/oidc/userinfo") return [200, { sub: provider.sub }];
    if (`${method} ${url}` !== "POST /v1.0/me/getMemberObjects" || !body.includes("securityEnabledOnly"))
      return [400, { error: { code: "BadRequest" } }];
    return graphGroups ? [200, { value: graphGroups }] : [403, { error: { code: "Authorization_RequestDenied" } }];
  }

  const server = createServer(async (request, response) => {
    const [status, answer] = answerTo(request, await text(request));
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  provider.issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(provider, { close: () => server.close().closeAllConnections() });
}
