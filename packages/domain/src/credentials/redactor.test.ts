import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { isCredentialName, isPlaceholder } from "./index.ts";
import { raw, redact } from "./testing/recording.ts";

const TOKEN = "Zk4q9Xw2Lm7Rt5Vb8Nc3Hd6J";
const PASSWORD = 'p@ss/w&rd "é" +9';
const login = raw("POST /login", { sent: { password: PASSWORD }, got: { token: TOKEN } });

const answerAfterLogin = (got: string) => redact([login, raw("GET /echo", { got })]).exchanges[1]?.response_body;
const unicodeEscaped = (text: string) =>
  text.replace(/\W/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

describe("a known value is removed in any spelling", () => {
  test.each(
    Object.entries({
      "JSON escapes": JSON.stringify(PASSWORD).slice(1, -1).replaceAll("/", "\\/"),
      "Unicode escapes": unicodeEscaped(PASSWORD),
      "percent-encoded": encodeURIComponent(PASSWORD),
      "in lower case": encodeURIComponent(PASSWORD).toLowerCase(),
      "twice over": encodeURIComponent(encodeURIComponent(PASSWORD)),
      "plus for space": new URLSearchParams({ "": PASSWORD }).toString().slice(1),
      "HTML entities": PASSWORD.replace("&", "&amp;").replaceAll('"', "&quot;"),
    }),
  )("%s", (_kind, spelling) => {
    expect(answerAfterLogin(`{"error":"\\u00e9 ${spelling}\\n"}`)).toBe('{"error":"\\u00e9 redacted0000001\\n"}');
  });

  test.each(["", "a", "ab"])("inside base64, after %j", (before) => {
    const { content } = JSON.parse(answerAfterLogin(`{"content":"${btoa(`${before}${TOKEN}!`)}"}`) ?? "");
    expect(atob(content)).toBe(`${before}redacted0000002!`);
  });

  test("inside a binary answer", () => {
    const binary = raw("GET /blob", { got: btoa(`\x00\xff${TOKEN}\x01`), encoding: "base64" });
    expect(atob(redact([login, binary]).exchanges[1]?.response_body ?? "")).toBe("\x00\xffredacted0000002\x01");
  });
});

test("a value that was recorded still encoded is removed in its plain spelling too", () => {
  const sent = { password: encodeURIComponent(PASSWORD) };
  const { exchanges } = redact([raw("POST /users", { sent, got: [PASSWORD] })]);
  expect(exchanges[0]?.response_body).toBe('["redacted0000001"]');
});

test("every other byte stays, and a number stays a number", () => {
  const body = (pin: string, key: string) =>
    `{ "pin" : ${pin},\n "n": 12345678901234567890, "f": 1.50, "${key}": 4821 }`;
  expect(answerAfterLogin(body("4821", TOKEN))).toBe(body("-990000003", "redacted0000002"));
});

test("a token from a login still matches its later use", () => {
  const link = (token: string) => `</items?page=2&token=${token}>; rel="next"`;
  const later = raw(`GET /items?token=${TOKEN}`, { answerHeaders: { link: link(TOKEN) } });
  const [first, second] = redact([login, later]).exchanges;
  const { token } = JSON.parse(first?.response_body ?? "");
  expect(second).toMatchObject({ query: `token=${token}`, response_headers: { link: link(token) } });
});

test("only the headers that replay needs are kept", () => {
  const headers = { accept: "*/*", "x-github-api-version": "1", "user-agent": "x", authorization: "Bearer x" };
  const answerHeaders = {
    "x-total-count": "9",
    "x-next-page": "2",
    "retry-after": "1",
    etag: "1",
    "set-cookie": "a=b",
  };
  const [kept] = redact([raw("GET /items", { headers, answerHeaders })]).exchanges;
  expect(Object.keys(kept?.request_headers ?? {})).toEqual(["accept", "x-github-api-version"]);
  expect(Object.keys(kept?.response_headers ?? {})).toEqual(["x-total-count", "x-next-page", "retry-after"]);
});

test("auth names each way in which a request proved itself", () => {
  const headers = { authorization: `Bearer ${TOKEN}`, "x-api-key": TOKEN, cookie: `theme=dark; sid=${TOKEN}` };
  expect(redact([raw(`GET /items?page=1&api_key=${TOKEN}`, { headers })]).exchanges[0]?.auth).toEqual([
    { kind: "http", name: "bearer" },
    { kind: "header", name: "x-api-key" },
    { kind: "cookie", name: "sid" },
    { kind: "query", name: "api_key" },
  ]);
});

test("an authorization's first word is not taken for a scheme when it is the credential", () => {
  const { text } = redact([raw("GET /items", { headers: { authorization: `${TOKEN} 17` } })]);
  expect(text.toLowerCase()).not.toContain(TOKEN.toLowerCase());
});

test("sensitive values leave origins, paths, names, headers and numbers, even inside words", () => {
  const record = raw("GET /Appendix?App=1", {
    got: { myApp: 1555123, password_App: TOKEN },
    headers: { "x-app-version": "App 2" },
  });
  const { text, exchanges } = redact([record], ["App", "555"]);
  expect(text).not.toMatch(/App|555|app\.example|x-app/);
  expect(Object.values(JSON.parse(exchanges[0]?.response_body ?? "")).every(isPlaceholder)).toBe(true);
});

test("a credential inside a large base64 file does not overflow the stack", () => {
  const file = btoa(`{"a":"${TOKEN}${"x".repeat(9_000_000)}`);
  expect(atob(JSON.parse(answerAfterLogin(`"${file}"`) ?? "")).slice(0, 22)).toBe('{"a":"redacted0000002x');
});

test("deep nesting and long runs of escapes do not overflow the stack", () => {
  const deep = `${'{"a":['.repeat(50_000)}{"token":"${TOKEN}"}${"]}".repeat(50_000)}`;
  expect(answerAfterLogin(deep)).not.toContain(TOKEN);
  expect(answerAfterLogin(`%${"25".repeat(50_000)} ${TOKEN}`)).not.toContain(TOKEN);
});

test.each([
  ["X-CSRFToken", true],
  ["csrfmiddlewaretoken", true],
  ["user[password_confirmation]", true],
  ["apikey", true],
  ["next_page_token", false],
  ["token_count", false],
  ["author", false],
  ["key", false],
])("isCredentialName(%s) is %s", (name, expected) => expect(isCredentialName(name)).toBe(expected));

describe("for any JSON", () => {
  const outline = (value: unknown): unknown =>
    typeof value === "object" && value !== null ? Object.values(value).map(outline) : typeof value;
  const secret = fc.string({ unit: "grapheme", minLength: 4 }).map((text) => `Q7z${text}9x`);

  test("a planted password is gone, and the types around it stay", () => {
    fc.assert(
      fc.property(fc.jsonValue(), secret, fc.string(), (data, password, around) => {
        const echo = (value: string) => [`${around} ${value} `, encodeURIComponent(value), JSON.stringify({ value })];
        const got = JSON.stringify([data, echo(password)]);
        const { exchanges } = redact([raw("GET /echo", { got }), raw("POST /users", { sent: { password } })]);
        const answer = JSON.parse(exchanges[0]?.response_body ?? "");
        expect(answer[1]).toEqual(echo(JSON.parse(exchanges[1]?.request_body ?? "").password));
        expect(outline(answer)).toEqual(outline(JSON.parse(got)));
      }),
    );
  });

  test("no sensitive value breaks the syntax", () => {
    fc.assert(
      fc.property(fc.json(), fc.nat(), fc.integer({ min: 1, max: 4 }), (json, at, length) => {
        const got = `[${json}]`;
        const value = got.slice(at % got.length).slice(0, length);
        const { exchanges } = redact([raw("GET /data", { got })], [value]);
        expect(() => JSON.parse(exchanges[0]?.response_body ?? "")).not.toThrow();
      }),
    );
  });

  test("a payload is the same in whatever order it is asked for", () => {
    fc.assert(
      fc.property(fc.array(secret, { minLength: 2 }), (secrets) => {
        const all = secrets.map((password) => raw("POST /users", { sent: { password }, got: secrets }));
        const { records, redactor, exchanges } = redact(all);
        expect(exchanges).toMatchObject(records.toReversed().map(redactor.payload).reverse());
      }),
    );
  });
});
