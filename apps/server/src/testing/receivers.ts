import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";

/** A webhook receiver on loopback. Set `status` to make it fail. */
export async function startHttpReceiver() {
  const receiver = {
    status: 200,
    url: "",
    received: [] as { path: string; headers: Record<string, string>; body: string }[],
  };
  const server = createServer(async (request, response) => {
    receiver.received.push({
      path: request.url ?? "",
      headers: request.headers as Record<string, string>,
      body: await text(request),
    });
    response.writeHead(receiver.status, { location: "/elsewhere" }).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  receiver.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(receiver, {
    at: (path: string) => receiver.received.filter((each) => each.path === path),
    close: () => server.close(),
  });
}

export async function startMailReceiver(port: number) {
  const mails: { to: string[]; raw: string }[] = [];
  const server = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    async onData(stream, session, done) {
      mails.push({ to: session.envelope.rcptTo.map(({ address }) => address), raw: await text(stream) });
      done();
    },
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { mails, close: () => new Promise((closed) => server.close(closed)) };
}
