import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";

export const client = { id: "driftsift", secret: "a-test-client-secret" };

/** A real OpenID provider on loopback. It takes any password, and gives each login the groups that `groups` lists. */
export async function startIdentityProvider(groups: Record<string, string[]>) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  /** Apart from starting, because each side has to know the other's port. */
  function register(redirectUri: string) {
    const provider = new Provider(issuer, {
      clients: [{ client_id: client.id, client_secret: client.secret, redirect_uris: [redirectUri] }],
      jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
      cookies: { keys: ["a-test-cookie-key"] },
      pkce: { required: () => true },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      claims: { email: ["email", "email_verified"], profile: ["name", "groups"] },
      findAccount: (_context: unknown, login: string) => ({
        accountId: login,
        claims: () => ({
          sub: login,
          name: login,
          email: `${login}@example.org`,
          email_verified: true,
          groups: groups[login],
        }),
      }),
    });
    // Its built-in sign-in page imports a web font, and tests fetch nothing from outside.
    provider.use(async (context: { body: unknown }, next: () => Promise<void>) => {
      await next();
      if (typeof context.body === "string") context.body = context.body.replace(/@import url\(.*?\);/, "");
    });
    const handle = provider.callback();
    server.on("request", (request, response) =>
      request.url === "/favicon.ico" ? response.writeHead(204).end() : handle(request, response),
    );
  }

  return { issuer, register, stop: () => server.close().closeAllConnections() };
}
