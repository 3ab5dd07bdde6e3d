import { type NamedValue, percentDecode, type RawExchange, type RequestLine } from "../capture/index.ts";
import { createCredentialMembers } from "./credential-members.ts";
import { cookieSightings, headerSightings, loginSightings } from "./header-sightings.ts";
import { createLedger, type Tally } from "./ledger.ts";
import { speaksOfLogin } from "./names.ts";
import { spotsIn } from "./spots.ts";
import { type Setting, type Sighting, settingsOf } from "./verdict.ts";

export interface Findings extends Tally {
  /** The records whose URL or bodies have a telling name or shape. The rest need no second search for one. */
  readonly spotted: ReadonlySet<number>;
}

/** Some records must be seen again, in the light of what later ones showed. */
export interface Review {
  readonly ordinals: readonly number[];
  visit(exchange: RawExchange): void;
}

export interface Discovery {
  observe(exchange: RawExchange): void;
  /** After every record was observed. Each review must be done before the next is asked for. */
  reviews(lines: readonly RequestLine[]): Iterable<Review>;
  findings(): Findings;
}

interface Repeated {
  readonly value: string;
  readonly sightings: readonly Sighting[];
  times: number;
}

/** The report names only the first few records, so a header that repeats further adds nothing. */
const REPORTED_REPEATS = 5;
const MAX_HEADER_NAMES = 1000;

const CALL_HEAD = 200;

/** A GraphQL or RPC call says so in its body, not in its path. */
const isLogin = ({ line, request_body }: RawExchange, sent: readonly Sighting[]): boolean =>
  sent.some((each) => each.verdict === "credential") &&
  (speaksOfLogin(line.path) ||
    (/graphql|rpc/i.test(line.path) && speaksOfLogin(request_body?.slice(0, CALL_HEAD) ?? "")));

export function createDiscovery(): Discovery {
  const ledger = createLedger();
  const members = createCredentialMembers(ledger);
  const repeats = { request: new Map<string, Repeated>(), response: new Map<string, Repeated>(), cookie: new Map() };
  const spotted = new Set<number>();
  /** The last record that sent a credential which no answer was known to have handed out. */
  let lastSurprise = 0;

  function note(sightings: readonly Sighting[], area: string, { line }: RawExchange): void {
    for (const sighting of sightings) {
      if (ledger.note(sighting, area, line.ordinal) && !area.startsWith("response")) lastSurprise = line.ordinal;
    }
  }

  function noteText(text: string | null, setting: Setting, area: string, exchange: RawExchange): Sighting[] {
    const spots = text ? spotsIn(text, setting) : [];
    if (spots.length > 0) spotted.add(exchange.line.ordinal);
    note(spots, area, exchange);
    return spots;
  }

  function noteEach(
    pairs: readonly NamedValue[],
    side: keyof typeof repeats,
    read: (pair: NamedValue) => Sighting[],
    exchange: RawExchange,
  ): void {
    const seen: Map<string, Repeated> = repeats[side];
    for (const pair of pairs) {
      let last = seen.get(pair.name);
      if (last?.value !== pair.value) {
        last = { value: pair.value, sightings: read(pair).filter((each) => each.verdict !== "innocent"), times: 0 };
        if (seen.size > MAX_HEADER_NAMES) seen.clear();
        seen.set(pair.name, last);
      }
      if (last.sightings.length === 0 || last.times++ >= REPORTED_REPEATS) continue;
      const area = side === "cookie" ? side : `${side} ${pair.name.endsWith("cookie") ? "cookie" : "header"}`;
      note(last.sightings, area, exchange);
    }
  }

  return {
    observe(exchange) {
      const { line, userinfo, request_body, response_body } = exchange;
      const { request, response } = settingsOf(line.path);
      if (userinfo) note(loginSightings("userinfo", percentDecode(userinfo)), "request URL", exchange);
      noteText(line.path, request, "request path", exchange);
      noteText(line.query, request, "request query", exchange);
      noteEach(exchange.request_headers, "request", headerSightings, exchange);
      const sent = noteText(request_body, request, "request body", exchange);
      noteEach(exchange.response_headers, "response", headerSightings, exchange);
      const answered = isLogin(exchange, sent) ? { ...response, access: true, login: true } : response;
      if (exchange.response_encoding === "text") noteText(response_body, answered, "response body", exchange);
      noteEach(exchange.cookies, "cookie", cookieSightings, exchange);
      members.learn(exchange);
    },
    *reviews(lines) {
      const answers = lines.filter((line) => line.answer === "json");
      const ordinalsOf = (wanted: (line: RequestLine) => boolean): number[] =>
        answers.filter(wanted).map((line) => line.ordinal);
      yield { ordinals: ordinalsOf((line) => line.ordinal < lastSurprise), visit: members.learn };
      yield { ordinals: ordinalsOf(members.mayReturnOne), visit: members.harvest };
    },
    findings: () => ({ ...ledger.tally(), spotted }),
  };
}
