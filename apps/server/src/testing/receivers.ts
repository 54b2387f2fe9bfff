import { once } from "node:events";
import { createServer, request as httpRequest, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";

/** A webhook receiver on loopback. Set `status` to make it fail, and `headers` and `answer` to make it say why. */
export async function startHttpReceiver() {
  const receiver = {
    status: 200,
    headers: {} as Record<string, string>,
    answer: "",
    url: "",
    received: [] as { path: string; headers: Record<string, string>; body: string }[],
  };
  const server = createServer(async (request, response) => {
    receiver.received.push({
      path: request.url ?? "",
      headers: request.headers as Record<string, string>,
      body: await text(request),
    });
    response.writeHead(receiver.status, { location: "/elsewhere", ...receiver.headers }).end(receiver.answer);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  receiver.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(receiver, {
    at: (path: string) => receiver.received.filter((each) => each.path === path),
    close: () => server.close(),
  });
}

/** A relay on loopback. It rejects each address in `rejections` with that code. */
export async function startMailReceiver(port: number, rejections: Record<string, number> = {}) {
  const mails: { to: string[]; raw: string }[] = [];
  const server = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    onRcptTo({ address }, _session, done) {
      const responseCode = rejections[address];
      done(responseCode ? Object.assign(new Error("Not here"), { responseCode }) : undefined);
    },
    async onData(stream, session, done) {
      mails.push({ to: session.envelope.rcptTo.map(({ address }) => address), raw: await text(stream) });
      done();
    },
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { mails, close: () => new Promise((closed) => server.close(closed)) };
}

/** A proxy on loopback that notes what it is asked for. It passes plain HTTP on to `port`, and opens no tunnel. */
export async function startProxy(port: string) {
  const asked: { line: string; authorization?: string }[] = [];
  const note = ({ method, url, headers }: IncomingMessage) =>
    asked.push({ line: `${method} ${url}`, authorization: headers["proxy-authorization"] });
  const server = createServer((request, response) => {
    note(request);
    const { pathname, search } = new URL(request.url ?? "");
    const onward = {
      host: "127.0.0.1",
      port,
      path: pathname + search,
      method: request.method,
      headers: request.headers,
    };
    request.pipe(
      httpRequest(onward, (answer) => answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers))),
    );
  });
  server.on("connect", (request, socket) => {
    note(request);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { asked, host: `127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}
