// A run that arrives before an earlier one is judged twice, so every client sends a backlog in order of start.

/** Each format gives a time near its top, though a job's log may come before it. */
const mostRead = 2 ** 20;
const firstTime = /"(?:start|created|time|_timestamp)": ?"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d(?:\.\d{1,6})?)/;

async function startIn(file: Blob): Promise<string | null> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const bytes =
    first === 0x1f && second === 0x8b ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const reader = bytes.getReader();
  const decoder = new TextDecoder();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += decoder.decode(part.value, { stream: true });
    if (text.length > mostRead || firstTime.test(text)) break;
  }
  await reader.cancel();
  return firstTime.exec(text)?.slice(1).join("T") ?? null;
}

/** Files that show no time come last, in the order given. So does one that cannot be read: sending it will say why. */
export async function oldestFirst<Item>(items: readonly Item[], open: (item: Item) => Promise<Blob>): Promise<Item[]> {
  if (items.length < 2) return [...items];
  const dated: [start: string, Item][] = [];
  for (const item of items)
    dated.push([
      (await open(item)
        .then(startIn)
        .catch(() => null)) ?? "unknown",
      item,
    ]);
  return dated.sort(([one], [other]) => Number(one > other) - Number(one < other)).map(([, item]) => item);
}
