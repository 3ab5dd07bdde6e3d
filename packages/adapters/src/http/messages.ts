import type { IncomingMessage, ServerResponse } from "node:http";
import { CharadeError, stringifyJson } from "@charade/domain";

const MIB = 2 ** 20;

export function sendJson(response: ServerResponse, status: number, document: unknown): void {
  const body = stringifyJson(document);
  response
    .writeHead(status, { "content-type": "application/json", "content-length": Buffer.byteLength(body) })
    .end(body);
}

export const sendFailure = (response: ServerResponse, status: number, error: CharadeError): void =>
  sendJson(response, status, { error });

/** Answers 403 with a guard's reason. */
export const sendRefusal = (response: ServerResponse, reason: string): void =>
  sendFailure(response, 403, new CharadeError("invalid_request", "forbidden", reason));

/** Rejects with `resource_constraint` as soon as the limit is passed, and keeps nothing of what follows. */
export function readText(request: IncomingMessage, mostBytes: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    const refuse = (): void => {
      request.off("data", keep).resume();
      const message = `The request's body is over the limit of ${mostBytes / MIB} MiB. Send less at a time.`;
      reject(new CharadeError("resource_constraint", "body_size", message));
    };
    const keep = (chunk: Buffer): void => {
      bytes += chunk.length;
      if (bytes > mostBytes) refuse();
      else chunks.push(chunk);
    };
    request.on("data", keep).on("error", reject);
    request.on("end", () => resolve(Buffer.concat(chunks).toString()));
    if (Number(request.headers["content-length"]) > mostBytes) refuse();
  });
}
