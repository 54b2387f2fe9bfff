import { type Configuration, fetchProtectedResource } from "openid-client";
import { z } from "zod";
import type { SsoSettings } from "../settings.ts";
import type { Identity } from "./sso-account.ts";

const memberships = z.object({ value: z.array(z.string()) });
const isObjectId = (group: string) => z.guid().safeParse(group).success;

/** Past 200 groups, Entra ID sends a pointer in their place. */
function areLeftOut(name: string, claims: Identity["claims"]): boolean {
  const pointers = z.record(z.string(), z.unknown()).safeParse(claims._claim_names).data;
  return Boolean(pointers?.[name]) || (name === "groups" && Boolean(claims.hasgroups));
}

/**
 * Entra ID's userinfo endpoint is part of Microsoft Graph, in each of its clouds. So the access token goes nowhere that
 * it has not been already, which could not be said of the pointer.
 */
async function askGraph(config: Configuration, accessToken: string): Promise<string[] | null> {
  const { userinfo_endpoint: userinfo } = config.serverMetadata();
  if (!userinfo) return null;
  const url = new URL("/v1.0/me/getMemberObjects", userinfo);
  const body = JSON.stringify({ securityEnabledOnly: false });
  const headers = new Headers({ "content-type": "application/json" });
  const response = await fetchProtectedResource(config, accessToken, url, "POST", body, headers);
  return memberships.parse(await response.json()).value;
}

/** Null when the provider has groups that it would not name. */
export async function groupsOf(
  { groupsClaim, roles }: SsoSettings,
  claims: Identity["claims"],
  config: Configuration,
  accessToken: string,
): Promise<Identity["groups"]> {
  const mapped = Object.keys(roles);
  if (claims[groupsClaim] || !mapped.length || !areLeftOut(groupsClaim, claims)) return [claims[groupsClaim]].flat();
  // Graph answers with ids, which say nothing about a group that is mapped by its name.
  return mapped.every(isObjectId) ? askGraph(config, accessToken).catch(() => null) : null;
}
