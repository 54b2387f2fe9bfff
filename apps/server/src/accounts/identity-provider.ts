// Everything that is said to an OpenID Connect provider.
import * as oidc from "openid-client";
import { Problem } from "../problem.ts";
import type { SsoSettings } from "../settings.ts";
import type { Identity } from "./sso-account.ts";
import { groupsOf } from "./sso-groups.ts";

export type Challenge = Readonly<Record<"verifier" | "state" | "nonce", string>>;

const authentications = { client_secret_basic: oidc.ClientSecretBasic, client_secret_post: oidc.ClientSecretPost };
type Method = keyof typeof authentications;

/** In the provider's order: Google and Entra ID name the body first. Without a list, the standard says Basic. */
function methodsOf({ authMethod }: SsoSettings, metadata: oidc.ServerMetadata): [Method, ...Method[]] {
  if (authMethod) return [authMethod];
  const offered = metadata.token_endpoint_auth_methods_supported ?? [];
  const [first = "client_secret_basic", ...rest] = offered.filter((name): name is Method =>
    Object.hasOwn(authentications, name),
  );
  return [first, ...rest];
}

const refusesClient = (error: unknown) =>
  error instanceof oidc.WWWAuthenticateChallengeError ||
  (error instanceof oidc.ResponseBodyError && ["invalid_client", "unauthorized_client"].includes(error.error));

function discover({ issuer, clientId, clientSecret }: SsoSettings, method: Method) {
  const url = new URL(issuer);
  const execute = ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname) ? [oidc.allowInsecureRequests] : [];
  const authentication = clientSecret ? authentications[method](clientSecret) : oidc.None();
  return oidc.discovery(url, clientId, undefined, authentication, { execute, timeout: 10 });
}

export async function openProvider(sso: SsoSettings) {
  const config = await discover(sso, "client_secret_basic");
  const methods = methodsOf(sso, config.serverMetadata());
  const configs = new Map<Method, oidc.Configuration>([["client_secret_basic", config]]);
  let lastAccepted = methods[0];

  /** Some providers offer both ways, and hold each client to the one that it was registered with. */
  async function redeem(callback: URL, { verifier, state, nonce }: Challenge) {
    const checks = { pkceCodeVerifier: verifier, expectedState: state, expectedNonce: nonce, idTokenExpected: true };
    for (const method of new Set([lastAccepted, ...methods])) {
      const withMethod = configs.get(method) ?? (await discover(sso, method));
      configs.set(method, withMethod);
      try {
        const tokens = await oidc.authorizationCodeGrant(withMethod, callback, checks);
        lastAccepted = method;
        return tokens;
      } catch (error) {
        if (!refusesClient(error)) throw error;
      }
    }
    throw new Problem(
      502,
      "The identity provider refused driftsift's own credentials. The server's operator can check DRIFTSIFT_OIDC_CLIENT_ID, DRIFTSIFT_OIDC_CLIENT_SECRET and DRIFTSIFT_OIDC_AUTH_METHOD.",
    );
  }

  return {
    /** Where to send somebody, and what their answer must match. */
    async begin(redirectUri: string): Promise<{ url: string; challenge: Challenge }> {
      const challenge = {
        verifier: oidc.randomPKCECodeVerifier(),
        state: oidc.randomState(),
        nonce: oidc.randomNonce(),
      };
      const { href } = oidc.buildAuthorizationUrl(config, {
        redirect_uri: redirectUri,
        scope: sso.scopes,
        state: challenge.state,
        nonce: challenge.nonce,
        code_challenge: await oidc.calculatePKCECodeChallenge(challenge.verifier),
        code_challenge_method: "S256",
      });
      return { url: href, challenge };
    },

    async identify(callback: URL, challenge: Challenge): Promise<Identity> {
      const tokens = await redeem(callback, challenge);
      const idToken = tokens.claims();
      // Many providers keep the address and the groups out of the ID token.
      const lacking = !idToken?.email || !idToken[sso.groupsClaim];
      const more =
        idToken && lacking && config.serverMetadata().userinfo_endpoint
          ? await oidc.fetchUserInfo(config, tokens.access_token, idToken.sub)
          : {};
      const claims = { ...more, ...idToken };
      return { claims, groups: await groupsOf(sso, claims, config, tokens.access_token) };
    },
  };
}
export type Provider = Awaited<ReturnType<typeof openProvider>>;
