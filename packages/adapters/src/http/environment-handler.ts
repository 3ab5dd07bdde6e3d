import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { CharadeError, canonicalPath, DEFAULT_EPISODE, type Environment, type HeaderMap } from "@charade/domain";
import { agentCard, answerDataPlane, CARD_PATH, DATA_PATH, MCP_PATH } from "./agentenv.ts";
import { allowOrigin, sendAnswer } from "./app-routes.ts";
import { readText, sendFailure, sendJson, sendRefusal } from "./messages.ts";
import { hasBearer, type RequestGuard } from "./request-guard.ts";

export const LARGEST_REQUEST = 16 * 2 ** 20;

const OWN_PREFIX = "/_charade/";
const EPISODE_PREFIX = /^\/_charade\/episodes\/(\w[\w.-]{0,127})(?=\/|$)/;
const STATUS_BY_REASON = new Map(Object.entries({ body_size: 413, episode_count: 429, token: 401, method: 405 }));
const STATUS_BY_CODE = new Map(Object.entries({ invalid_request: 400, not_found: 404, resource_constraint: 507 }));

export interface HandlerOptions {
  readonly guard: RequestGuard;
  /** A bearer token for the control paths: the data plane, and dropping an episode. */
  readonly token?: string;
  /** agentenv wants its token everywhere but on MCP and the card. */
  readonly tokenGuardsAppRoutes?: boolean;
  /** Where `data/add` may read `file:` URIs. By default, nowhere. */
  readonly seedFolder?: string;
  handleMcp(request: IncomingMessage, response: ServerResponse, body: string, episodeName: string): Promise<void>;
}

/** What a URL asks for. The prefix is empty, or names an episode; the path is what follows it. */
interface Target {
  readonly episodeName: string;
  readonly prefix: string;
  readonly path: string;
  readonly query: string;
}

function targetOf(url: string): Target {
  const mark = url.indexOf("?");
  const [path, query] = mark < 0 ? [url, ""] : [url.slice(0, mark), url.slice(mark + 1)];
  if (!path.startsWith("/"))
    throw new CharadeError("invalid_request", "not_a_proxy", "This is no proxy. Use its URL as the app's.");
  if (!path.startsWith(OWN_PREFIX)) return { episodeName: DEFAULT_EPISODE, prefix: "", path, query };
  const [prefix, episodeName] = EPISODE_PREFIX.exec(path) ?? [];
  if (prefix && episodeName) return { episodeName, prefix, path: path.slice(prefix.length), query };
  const message = "An episode lives at /_charade/episodes/<name>. A name has up to 128 letters, digits, _, . and -.";
  throw new CharadeError("not_found", "unknown_path", message);
}

function requireMethod(request: IncomingMessage, response: ServerResponse, method: string): void {
  if (request.method === method) return;
  response.setHeader("allow", method);
  throw new CharadeError("invalid_request", "method", `This path takes only ${method}.`);
}

function fail(response: ServerResponse, cause: unknown): void {
  if (response.headersSent) return void response.destroy();
  const error = CharadeError.from(cause);
  sendFailure(response, STATUS_BY_REASON.get(error.reason) ?? STATUS_BY_CODE.get(error.code) ?? 500, error);
}

const hasBody = ({ headers }: IncomingMessage): boolean =>
  headers["content-length"] !== undefined || headers["transfer-encoding"] !== undefined;

/** Serves MCP, the agentenv paths and the app's own routes, each also under an episode's prefix. */
export function environmentHandler(environment: Environment, options: HandlerOptions): RequestListener {
  const { guard, token, tokenGuardsAppRoutes, seedFolder, handleMcp } = options;

  function requireToken(request: IncomingMessage, response: ServerResponse): void {
    if (token === undefined || hasBearer(request.headers, token)) return;
    response.setHeader("www-authenticate", "Bearer");
    throw new CharadeError(
      "invalid_request",
      "token",
      "This path needs the control token, as `Authorization: Bearer …`.",
    );
  }

  function serveAppRoute(request: IncomingMessage, response: ServerResponse, target: Target): Promise<void> | void {
    if (allowOrigin(request, response)) return;
    if (tokenGuardsAppRoutes) requireToken(request, response);
    const answer = (body: string): void => {
      const [method, headers] = [request.method as string, request.headers as HeaderMap];
      const call = { method, path: canonicalPath(target.path), query: target.query, headers, body: body || null };
      sendAnswer(request, response, environment.episode(target.episodeName).request(call), target.prefix);
    };
    // Most calls have no body, and are answered without a turn of the event loop.
    return hasBody(request) ? readText(request, LARGEST_REQUEST).then(answer) : answer("");
  }

  function serve(request: IncomingMessage, response: ServerResponse): Promise<void> | void {
    const refusal = guard(request.headers);
    if (refusal) return sendRefusal(response, refusal);
    const target = targetOf(request.url ?? "");
    const { episodeName, prefix } = target;
    switch (target.path) {
      case MCP_PATH:
        return readText(request, LARGEST_REQUEST).then((body) => handleMcp(request, response, body, episodeName));
      case CARD_PATH:
        requireMethod(request, response, "GET");
        return sendJson(response, 200, agentCard(environment, prefix));
      case DATA_PATH:
        requireToken(request, response);
        requireMethod(request, response, "POST");
        return readText(request, LARGEST_REQUEST).then((body) =>
          sendJson(response, 200, answerDataPlane(body, { environment, episodeName, seedFolder })),
        );
      case "":
        requireToken(request, response);
        requireMethod(request, response, "DELETE");
        environment.drop(episodeName);
        return void response.writeHead(204).end();
      default:
        return serveAppRoute(request, response, target);
    }
  }

  return (request, response) => {
    try {
      serve(request, response)?.catch((error) => fail(response, error));
    } catch (error) {
      fail(response, error);
    }
  };
}
