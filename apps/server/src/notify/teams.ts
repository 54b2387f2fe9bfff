// An Adaptive Card, which both a Workflows webhook and the older connectors take.
import { andMore, fitted, type Message, oneLine } from "./message.ts";

/** Teams takes 28 KB, and counts them in UTF-16. */
const fits = (json: string) => Math.max(Buffer.byteLength(json), json.length * 2) <= 27_000;

/** A TextRun reads no Markdown, unlike a TextBlock. It does read `{{DATE(…)}}`, which a zero-width space prevents. */
const run = (text: string, style: object = {}) => ({
  type: "TextRun",
  text: oneLine(text).replace(/\{(?=\{)/g, "{\u200b"),
  ...style,
});
const paragraph = (inlines: object[], style: object = {}) => ({ type: "RichTextBlock", inlines, ...style });
const opening = (url: string) => ({ type: "Action.OpenUrl", title: "Open", url });

function cardOf(message: Message): string {
  const items = message.items.flatMap(({ title, text, url }) => [
    paragraph([run(title, { color: "Accent", selectAction: opening(url) })], { separator: true }),
    ...(text ? [paragraph([run(text)], { spacing: "None" })] : []),
  ]);
  const content = {
    $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
    type: "AdaptiveCard",
    version: "1.2",
    msteams: { width: "Full" },
    body: [
      paragraph([run(message.title, { weight: "Bolder", size: "Medium" })]),
      ...items,
      ...andMore(message).map((text) => paragraph([run(text)])),
    ],
    actions: [opening(message.url)],
  };
  const card = { contentType: "application/vnd.microsoft.card.adaptive", contentUrl: null, content };
  return JSON.stringify({ type: "message", attachments: [card] });
}

export const asTeams = (message: Message) => fitted(message, cardOf, fits);

/** A connector answers 200 even to a message that Teams throttled or refused. */
export const statusInTeamsAnswer = (answer: string) =>
  Number(/Microsoft Teams endpoint returned HTTP error (\d{3})/.exec(answer)?.[1]) || undefined;
