import type { Configuration } from "openid-client";
import { beginSession, cookieOptions } from "../accounts/sessions.ts";
import { signOnAccount } from "../accounts/sso-account.ts";
import { Problem } from "../problem.ts";
import { seal, unseal } from "../secrets.ts";
import type { Services } from "../services.ts";
import { minute } from "../time.ts";
import type { Call, Router } from "./router.ts";

/** Sealed into a cookie, so the answer may come back to any replica. */
const pendingCookie = "driftsift_sign_on";
type Pending = Readonly<Record<"verifier" | "state" | "nonce" | "next", string>>;

export function ssoRoutes(route: Router, { store, settings, secretKey }: Services): void {
  let discovered: Configuration | undefined;

  async function provider() {
    const { sso } = settings;
    if (!sso)
      throw new Problem(404, "Single sign-on is not set up. The server's operator can set DRIFTSIFT_OIDC_ISSUER.");
    const oidc = await import("openid-client");
    const issuer = new URL(sso.issuer);
    const authentication = sso.clientSecret ? oidc.ClientSecretBasic(sso.clientSecret) : oidc.None();
    const execute = ["localhost", "127.0.0.1", "[::1]"].includes(issuer.hostname) ? [oidc.allowInsecureRequests] : [];
    discovered ??= await oidc.discovery(issuer, sso.clientId, undefined, authentication, { execute, timeout: 10 });
    return { sso, oidc, config: discovered };
  }

  /** A person is in the middle of a chain of redirects, so a failure goes back to the sign-in page. */
  async function redirecting(
    { request, reply, origin }: Omit<Call<"GET /sso/callback">, "query">,
    findTarget: () => Promise<string>,
  ) {
    const target = await findTarget().catch((error: Error) => {
      request.log.warn({ reason: error.message }, "single sign-on failed");
      const detail = error instanceof Problem ? error.message : `Single sign-on failed (${error.message}). Try again.`;
      return `${origin}/sign-in?${new URLSearchParams({ error: detail })}`;
    });
    return reply.redirect(target);
  }

  route("GET /sso/start", (call) =>
    redirecting(call, async () => {
      const { sso, oidc, config } = await provider();
      const wanted = URL.parse(call.query.next ?? "/", call.origin);
      const next = wanted?.origin === new URL(call.origin).origin ? wanted.href : call.origin;
      const pending: Pending = {
        verifier: oidc.randomPKCECodeVerifier(),
        state: oidc.randomState(),
        nonce: oidc.randomNonce(),
        next,
      };
      call.reply.setCookie(pendingCookie, seal(secretKey, pending), cookieOptions(call.origin, 15 * minute));
      return oidc.buildAuthorizationUrl(config, {
        redirect_uri: `${call.origin}/api/v1/sso/callback`,
        scope: sso.scopes,
        state: pending.state,
        nonce: pending.nonce,
        code_challenge: await oidc.calculatePKCECodeChallenge(pending.verifier),
        code_challenge_method: "S256",
      }).href;
    }),
  );

  route("GET /sso/callback", (call) =>
    redirecting(call, async () => {
      const { request, reply, origin } = call;
      const { sso, oidc, config } = await provider();
      const cookie = request.cookies[pendingCookie];
      if (!cookie) throw new Problem(400, "The sign-on took too long, or began in another browser. Try again.");
      reply.clearCookie(pendingCookie, { path: "/" });
      const { verifier, state, nonce, next } = unseal<Pending>(secretKey, cookie);
      const checks = { pkceCodeVerifier: verifier, expectedState: state, expectedNonce: nonce, idTokenExpected: true };
      const tokens = await oidc.authorizationCodeGrant(config, new URL(request.url, origin), checks);
      const identity = tokens.claims();
      // Many providers keep the address and the groups out of the ID token.
      const lacking = !identity?.email || !identity[sso.groupsClaim];
      const more =
        identity && lacking && config.serverMetadata().userinfo_endpoint
          ? await oidc.fetchUserInfo(config, tokens.access_token, identity.sub)
          : {};
      await store.write(async (db) =>
        beginSession(db, await signOnAccount(db, sso, { ...more, ...identity }), reply, origin, "by single sign-on"),
      );
      return next;
    }),
  );
}
