import type { NotificationEvent } from "@driftsift/contract";
import { clip } from "@driftsift/verdict";

export interface MessageItem {
  readonly kind: string;
  readonly title: string;
  readonly text: string;
  readonly url: string;
  /** For the news of runs: the hosts that it is news on. */
  readonly hosts?: readonly string[];
  /** Of the evidence that `text` quotes. */
  readonly fingerprint?: string;
  /** For the news of runs: drift in a path or module that the project marks so. */
  readonly sensitive?: boolean;
}

/** What a webhook receives as JSON, and what the other channels put into words. */
export interface Message {
  readonly events: readonly (NotificationEvent | "test")[];
  readonly project: string;
  readonly title: string;
  readonly url: string;
  readonly items: readonly MessageItem[];
  /** How many items were left out. */
  readonly more: number;
  /** For a weekly summary. Its text is written when it is sent, so that no copy outlives a run that is deleted. */
  readonly period?: { readonly from: string; readonly to: string };
  readonly markdown?: string;
}

const itemsShown = 10;
/** As many as a receiver can be asked to take in one request. The finding has them all. */
const hostsListed = 1000;

export function shortened(message: Omit<Message, "more">): Message {
  const items = message.items.slice(0, itemsShown).map((item) => {
    return {
      ...item,
      title: clip(item.title, 300),
      text: clip(item.text, 600),
      hosts: item.hosts?.slice(0, hostsListed),
    };
  });
  return { ...message, items, more: message.items.length - items.length };
}

const andMore = ({ more }: Message) => (more ? [`…and ${more} more.`] : []);
export const oneLine = (text: string) => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ");

export function asPlainText(message: Message): string {
  if (message.markdown) return `${message.markdown}\n${message.url}\n`;
  const items = message.items.map(({ title, text, url }) => `${oneLine(title)}\n${oneLine(text)}\n${url}`);
  return `${[oneLine(message.title), ...items, ...andMore(message), message.url].join("\n\n")}\n`;
}

/**
 * Slack pings on `<!channel>`, and its relatives on a plain `@channel`; some of those make a link of `[text](url)`.
 * A zero-width space keeps each from being recognised, and the text reads the same.
 */
const inert = (text: string) =>
  oneLine(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replace(/[@\]]/g, "$&\u200b");

/** Without a public URL, a link holds whatever the uploader sent as Host. */
const link = (url: string) => `<${url.replace(/[<>|\s]/g, encodeURIComponent)}|Open>`;

export function asSlack(message: Message): object {
  const items = message.items.map(({ title, text, url }) => `• ${inert(title)}: ${inert(text)} ${link(url)}`);
  const text = [`${inert(message.title)} ${link(message.url)}`, ...items, ...andMore(message)].join("\n");
  return { text, parse: "none", link_names: false, unfurl_links: false };
}
