import { andMore, fitted, type Message, oneLine } from "./message.ts";

/** Discord takes 2,000 characters, the least of those that speak Slack's format. It rewrites links, so some stay free. */
const mostCharacters = 1950;

/**
 * Slack pings on `<!channel>`, and its relatives on a plain `@channel`; some of those make a link of `[text](url)`.
 * A zero-width space keeps each from being recognised, and the text reads the same.
 */
const inert = (text: string) =>
  oneLine(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replace(/[@\]]/g, "$&\u200b");

/** Without a public URL, a link holds whatever the uploader sent as Host. */
const link = (url: string) => `<${url.replace(/[<>|\s]/g, encodeURIComponent)}|Open>`;

function textOf(message: Message): string {
  const items = message.items.map(
    ({ title, text, url }) => `• ${inert(title)}${text && `: ${inert(text)}`} ${link(url)}`,
  );
  return [`${inert(message.title)} ${link(message.url)}`, ...items, ...andMore(message)].join("\n");
}

export function asSlack(message: Message): string {
  const text = fitted(message, textOf, ({ length }) => length <= mostCharacters);
  return JSON.stringify({ text, parse: "none", link_names: false, unfurl_links: false });
}

/** The URL that Discord shows for copying reads Slack's format only with `/slack` after it. */
export const slackUrl = (url: string) =>
  url.replace(/^(https?:\/\/[^/]+\/api(?:\/v\d+)?\/webhooks\/\d{17,}\/[\w-]+)\/?(?=\?|$)/, "$1/slack");
