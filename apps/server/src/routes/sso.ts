import type { Challenge, Provider } from "../accounts/identity-provider.ts";
import { beginSession, cookieOptions } from "../accounts/sessions.ts";
import { checkPassword } from "../accounts/sign-in.ts";
import { signOnAccount } from "../accounts/sso-account.ts";
import { Problem } from "../problem.ts";
import { seal, unseal } from "../secrets.ts";
import type { Services } from "../services.ts";
import { minute } from "../time.ts";
import type { Call, Router } from "./router.ts";

/** Sealed into a cookie, so the answer may come back to any replica. */
const pendingCookie = "driftsift_sign_on";
interface Errand {
  readonly next: string;
  /** The account that the sign-on is to be connected to. */
  readonly userId?: number;
}

export function ssoRoutes(route: Router, services: Services): void {
  const { store, settings, secretKey } = services;
  let opened: Provider | undefined;

  async function provider() {
    const { sso } = settings;
    if (!sso)
      throw new Problem(404, "Single sign-on is not set up. The server's operator can set DRIFTSIFT_OIDC_ISSUER.");
    const { openProvider } = await import("../accounts/identity-provider.ts");
    opened ??= await openProvider(sso).catch((error: Error) => {
      throw new Problem(502, `The identity provider cannot be used (${error.message}). Try again.`);
    });
    return { sso, ...opened };
  }

  async function begin({ reply, origin }: Pick<Call<"GET /sso/start">, "reply" | "origin">, errand: Errand) {
    const { url, challenge } = await (await provider()).begin(`${origin}/api/v1/sso/callback`);
    reply.setCookie(pendingCookie, seal(secretKey, { ...challenge, ...errand }), cookieOptions(origin, 15 * minute));
    return url;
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
    redirecting(call, () => {
      const wanted = URL.parse(call.query.next ?? "/", call.origin);
      return begin(call, { next: wanted?.origin === new URL(call.origin).origin ? wanted.href : call.origin });
    }),
  );

  route("POST /sso/connect", async (call) => {
    const { user, body, request, origin } = call;
    // Or whoever finds a browser signed in could make the account theirs.
    if (!(await checkPassword(services, user.email, body.password, request.ip)))
      throw new Problem(400, "The password is wrong.");
    return { url: await begin(call, { next: origin, userId: user.id }) };
  });

  route("GET /sso/callback", (call) =>
    redirecting(call, async () => {
      const { request, reply, origin, principal } = call;
      const { sso, identify } = await provider();
      const cookie = request.cookies[pendingCookie];
      if (!cookie) throw new Problem(400, "The sign-on took too long, or began in another browser. Try again.");
      reply.clearCookie(pendingCookie, { path: "/" });
      const { next, userId, ...challenge } = unseal<Challenge & Errand>(secretKey, cookie);
      const connecting = principal.kind === "user" && principal.user.id === userId ? principal.user : undefined;
      if (userId && !connecting) throw new Problem(401, "You were signed out meanwhile. Sign in, and connect again.");
      const identity = await identify(new URL(request.url, origin), challenge);
      await store.write(async (db) =>
        beginSession(db, await signOnAccount(db, sso, identity, connecting), reply, origin, "by single sign-on"),
      );
      return next;
    }),
  );
}
