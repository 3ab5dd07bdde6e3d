import type { IncomingMessage, ServerResponse } from "node:http";
import type { Answer } from "@charade/domain";

const UNSENDABLE = /[^\t\x20-\x7e\x80-\xff]/g;
const HEADER_NAME = /^[\w-]+$/;
/** What a browser would render or run, given the chance. */
const LIVE_TYPE = /html|svg|script|multipart/i;
const PLAIN_JSON = /^application\/json(?:; ?charset=utf-8)?$/i;
const OWN_HEADERS = new Set(["content-type", "content-length", "set-cookie", "charade-basis"]);
const NO_CONTENT = 204;

/** Links stay inside the episode. Many clients follow a `Link` only where it is absolute. */
function linkedValue(name: string, value: string, host: string | undefined, prefix: string): string {
  if (name === "link") return value.replaceAll("</", () => `<http://${host}${prefix}/`);
  return name === "location" && value.startsWith("/") ? prefix + value : value;
}

/** The body is sent as UTF-8, whichever character set the app used. */
function labelOf({ headers, encoding }: Answer): string {
  const label = headers["content-type"] ?? "text/plain";
  if (LIVE_TYPE.test(label)) return "text/plain; charset=utf-8";
  return (encoding === "text" ? label.replace(/charset=(?!utf-8)[^;]*/i, "charset=utf-8") : label).replace(
    UNSENDABLE,
    " ",
  );
}

export function sendAnswer(request: IncomingMessage, response: ServerResponse, answer: Answer, prefix: string): void {
  const body = answer.encoding === "base64" ? Buffer.from(answer.body, "base64") : answer.body;
  const headers = ["charade-basis", answer.basis];
  for (const name in answer.headers) {
    if (OWN_HEADERS.has(name) || !HEADER_NAME.test(name)) continue;
    headers.push(
      name,
      linkedValue(name, answer.headers[name] as string, request.headers.host, prefix).replace(UNSENDABLE, " "),
    );
  }
  const bytes = Buffer.byteLength(body);
  if (answer.status !== NO_CONTENT) headers.push("content-length", String(bytes));
  const recordedLabel = answer.headers["content-type"] ?? "";
  if (PLAIN_JSON.test(recordedLabel)) {
    headers.push("content-type", recordedLabel);
  } else if (body.length > 0) {
    headers.push("content-type", labelOf(answer), "x-content-type-options", "nosniff");
    headers.push("content-security-policy", "sandbox; default-src 'none'");
  }
  // The machine's clock is not the app's, and the same calls should give the same bytes.
  response.sendDate = false;
  // `end(body)` would queue two chunks, and one costs less. ASCII is also Latin-1, which Node merely copies.
  response.writeHead(answer.status, headers).cork();
  response.write(body, bytes === body.length ? "latin1" : "utf8");
  response.uncork();
  response.end();
}

/** Lets a front end on an allowed origin call the app's routes. Says whether that was all the request wanted. */
export function allowOrigin({ method, headers }: IncomingMessage, response: ServerResponse): boolean {
  if (headers.origin === undefined) return false;
  response
    .setHeader("access-control-allow-origin", headers.origin)
    .setHeader("access-control-allow-credentials", "true");
  response.setHeader("access-control-expose-headers", "charade-basis, link, location, *");
  const wanted = headers["access-control-request-method"];
  if (method !== "OPTIONS" || wanted === undefined) return false;
  response.setHeader("access-control-allow-methods", wanted);
  response.setHeader("access-control-allow-headers", headers["access-control-request-headers"] ?? "");
  response.writeHead(NO_CONTENT).end();
  return true;
}
