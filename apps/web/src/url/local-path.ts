/** Where to go after signing in: only ever a path on this site, whatever the link said. */
export function localPath(wanted = "/"): string {
  const site = "https://driftsift.invalid";
  if (!URL.canParse(wanted, site)) return "/";
  const { origin, pathname, search, hash } = new URL(wanted, site);
  return origin === site && !pathname.startsWith("//") ? pathname + search + hash : "/";
}
