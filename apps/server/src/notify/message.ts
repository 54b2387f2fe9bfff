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

export const andMore = ({ more }: Message) => (more ? [`…and ${more} more.`] : []);
export const oneLine = (text: string) => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ");

export function asPlainText(message: Message): string {
  if (message.markdown) return `${message.markdown}\n${message.url}\n`;
  const items = message.items.map(({ title, text, url }) => `${oneLine(title)}\n${oneLine(text)}\n${url}`);
  return `${[oneLine(message.title), ...items, ...andMore(message), message.url].join("\n\n")}\n`;
}

/** Ever shorter forms. Quotes go before items do, since an item that is left out is drift that nobody hears of. */
function* abridgements(message: Message): Generator<Message> {
  yield message;
  for (const length of [300, 150, 80])
    yield { ...message, items: message.items.map((item) => ({ ...item, text: clip(item.text, length) })) };
  const titles = message.items.map((item) => ({ ...item, title: clip(item.title, 150), text: "" }));
  for (let kept = titles.length; kept >= 0; kept--) {
    const more = message.more + titles.length - kept;
    yield { ...message, title: clip(message.title, 250), items: titles.slice(0, kept), more };
  }
}

/** The fullest form of a message that a chat service takes. */
export function fitted(
  message: Message,
  render: (message: Message) => string,
  fits: (text: string) => boolean,
): string {
  let text = "";
  for (const form of abridgements(message)) {
    text = render(form);
    if (fits(text)) break;
  }
  return text;
}
