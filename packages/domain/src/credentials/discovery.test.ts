import { describe, expect, test } from "@jest/globals";
import { raw, redact } from "./testing/recording.ts";

const S = "Zk4q9Xw2Lm7Rt5Vb8Nc3Hd6J";
const OTHER = "Pa1s5Df9Gh3Jk7Lz2Xc6Vb0N";
const UUID = "3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c";
const COMMIT = "9fceb02d0ae598e95dc970b74767f19372d61af8";

const sends = (sent: unknown, request = "POST /things") => raw(request, { sent });
const answers = (got: unknown, request = "GET /things") => raw(request, { got });
const header = (name: string, value: string) => raw("GET /things", { headers: { [name]: value } });
const answerHeader = (name: string, value: string) => raw("GET /things", { answerHeaders: { [name]: value } });

describe("a credential is found, and removed from an earlier record too", () => {
  test.each(
    Object.entries({
      "bearer token": header("authorization", `Bearer ${S}`),
      "authorization without a scheme": header("authorization", S),
      "Basic password": header("authorization", `Basic ${btoa(`maria:${S}`)}`),
      "key as a Basic user": header("authorization", `Basic ${btoa(`${S}:`)}`),
      "key as a Basic user with a filler": header("authorization", `Basic ${btoa(`${S}:x-oauth-basic`)}`),
      "authorization field": header("x-media-authorization", `Media Client="web", Token="${S}"`),
      "request signature": header("authorization", `AWS4-HMAC-SHA256 SignedHeaders=host, Signature=${S}`),
      "vendor's key header": header("x-acme-key", S),
      "vendor's session header": header("x-acme-session", S),
      "CSRF header with an instance's suffix": header("x-csrf-token-k2m9", S),
      "token in a referer": header("referer", `https://app.example/?access_token=${S}`),
      "session cookie": header("cookie", `theme=dark; PHPSESSID=${S}`),
      "cookie of any name": header("cookie", `acme=${S}`),
      "cookie named for its app": header("cookie", `my_project=${S}`),
      "signed cookie": answerHeader("set-cookie", `connect.sid=s%3A${S}.${OTHER}; Path=/`),
      "second of two joined cookies": answerHeader("set-cookie", `a=1; Path=/\nb="${S}"; HttpOnly`),
      "token in a fragment": answerHeader("location", `/app#access_token=${S}&state=1`),
      "OAuth code": answerHeader("location", `https://app.example/done?code=${S}&state=1`),
      userinfo: raw("GET /things", { userinfo: `maria:${S}` }),
      "query key": raw(`GET /things?key=${S}`),
      "query within a query": raw(`GET /go?next=${encodeURIComponent(`/x?a=1&token=${S}`)}`),
      "JSON within a query": raw(`GET /graphql?variables=${encodeURIComponent(`{"password":"${S}"}`)}`),
      "reset link": raw(`GET /reset-password/${S}`),
      "form field": sends(`user%5Bname%5D=maria&user%5Bpassword%5D=${S}`),
      "multipart field": sends(`--b\r\nContent-Disposition: form-data; name="api_key"\r\n\r\n${S}\r\n--b--`),
      "XML element": sends(`<login><Password>${S}</Password></login>`),
      "GraphQL argument": sends({ query: `mutation { login(name: "m", password: "${S}") { id } }` }),
      "GraphQL variable": sends({ query: "mutation($p: String!) { login(password: $p) }", variables: { p: S } }),
      "nested member": answers({ data: [{ smtp: { authPassword: S } }] }),
      "JSON within a string": answers({ config: JSON.stringify({ inner: JSON.stringify({ clientSecret: S }) }) }),
      "NDJSON line": answers(`{"a":1}\n{"refresh_token":"${S}"}\n`),
      "cut-off JSON": answers(`{"token": "${S}", "na`),
      "name and value": answers([{ value: S, name: "DB_PASSWORD" }]),
      "value flagged as secret": answers({ name: "X", value: S, sensitive: true }),
      "pair in an array": answers({ headers: [["X-Api-Key", S]] }),
      "value of a token object": answers({ token: { value: S, id: 4 } }),
      "map of secrets": answers({ secrets: { DEPLOY: S } }),
      "list of recovery codes": answers({ recovery_codes: [OTHER, S] }),
      "key of a map of tokens": answers({ api_keys: { [S]: { scope: "all" } } }),
      "key on a route that hands out keys": answers({ id: 1, key: S }, "POST /api-keys"),
      "bare answer of a token route": answers(S, "POST /token"),
      "environment file": answers({ content: `PORT=80\nSECRET_KEY=${S}\n` }),
      YAML: answers({ content: `db:\n  password: ${S}\n` }),
      "HTML input": answers({ html: `<input name="_csrf" type="hidden" value="${S}">` }),
      "connection URL": answers({ dsn: `postgres://app:${S}@db/app` }),
      "connection string": answers({ dsn: `Server=db;Password=${S};Pooling=true` }),
      "key as a URL's user": answers(`{"dsn":"https:\\/\\/${S}@errors.example\\/4"}`),
      "signed URL": answers(`{"url":"https://files.example/a?Expires=1\\u0026X-Amz-Signature=${S}"}`),
      "webhook URL": answers({ url: `https://chat.example/api/webhooks/12/${S}` }),
      "secret half of a token": header("authorization", `Bearer 12|${S}`),
      "secret half of an encoded key": header("authorization", `ApiKey ${btoa(`id7:${S}`)}`),
      "anti-forgery header": header("x-antiforgery", S),
      "token pair from a login": raw("POST /login", { sent: { password: "x" }, got: { access: OTHER, refresh: S } }),
      "only member of a login's answer": raw("POST /session", { sent: { password: "x" }, got: { id: S } }),
      "result of an RPC login": raw("POST /rpc", { sent: { method: "user.login", password: "x" }, got: { result: S } }),
      "secret's id in a login": sends({ role: "ci", secret_id: S }, "POST /login"),
      CDATA: sends(`<Password>\n  <![CDATA[${S}]]>\n</Password>`),
      SQL: sends({ query: `CREATE USER ann WITH PASSWORD '${S}'` }),
      "option of a command": answers({ hint: `agent join --token ${S}` }),
      "curl's login": answers({ hint: `curl -u ann:${S} /things` }),
      "private part of a web key": answers({ kty: "EC", x: OTHER, d: S }),
      "prefixed name and value": answers([{ ParameterKey: "DbPassword", ParameterValue: S }]),
      "JSON Patch": sends([{ op: "replace", path: "/password", value: S }]),
      "command line": answers({ hint: `curl -H 'Authorization: Bearer ${S}' /things` }),
    }),
  )("%s", (_kind, record) => {
    const { text, exchanges } = redact([answers({ error: `No access for ${S}.` }, `GET /feed/${S}`), record]);
    expect(text).not.toContain(S);
    expect(exchanges[0]?.path).toMatch(/^\/feed\/redacted\d{7}$/);
  });
});

test.each([
  ["JWT", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl"],
  ["private key", `-----BEGIN RSA PRIVATE KEY-----\n${S}\n${OTHER}==\n-----END RSA PRIVATE KEY-----`],
  ["bcrypt hash", `$2b$12$${S}${OTHER}./abc`],
  ["argon2 hash", `$argon2id$v=19$m=65536,t=3,p=4$${S}$${OTHER}`],
  ["PBKDF2 hash", `pbkdf2_sha256$600000$${S}$${OTHER}=`],
  ["prefixed key", `ghp_${S}${OTHER}`],
])("a %s is known by its shape", (_kind, value) => {
  expect(redact([answers({ note: `see ${value} here` })]).exchanges[0]?.response_body).toBe(
    '{"note":"see redacted0000001 here"}',
  );
});

test.each(["supersecret", "Sunshine", "my_secret_password", "correct horse battery staple", "Blue Horse 42!"])(
  "the password %s is removed even if only an answer holds it",
  (password) => expect(redact([answers({ password })]).text).not.toContain(password),
);

test.each([{ value: "Sunshine" }, { old: "Sunshine", new: "Sunshine2" }, '"Sunshine"'])(
  "a path that ends in a secret's name gives that name to the body %j",
  (sent) => expect(redact([sends(sent, "PUT /users/7/password")]).text).not.toContain("Sunshine"),
);

describe("a member that held a known credential", () => {
  const use = header("authorization", `token ${S}`);

  test("is a credential member in earlier and later answers of its route", () => {
    const { text } = redact([
      answers({ digest: OTHER, hint: OTHER.slice(-8) }, "GET /users/ann/robots/7"),
      answers({ digest: S }, "GET /users/bob/robots/8"),
      use,
      raw(`GET /feed/${OTHER}`),
    ]);
    expect(text).not.toContain(OTHER.slice(-8));
  });

  test("is one for like items under the same parent", () => {
    const [first, second] = [answers({ pad: S }, "GET /hooks/chat"), answers({ pad: OTHER }, "GET /hooks/mail")];
    expect(redact([use, first, second]).text).not.toContain(OTHER);
  });

  test("leaves ordinary values, and other routes, alone", () => {
    const settings = answers([{ digest: S }, { digest: "dark" }], "GET /settings");
    const { text } = redact([use, settings, answers({ digest: COMMIT }, "GET /commits")]);
    expect(text).toContain("dark");
    expect(text).toContain(COMMIT);
  });
});

describe("data stays as it is", () => {
  const login = sends({ user: "admin", password: "admin" }, "POST /login");

  test.each(
    Object.entries({
      "paging tokens": [answers({ next_page_token: S, nextToken: OTHER }), raw(`GET /things?pageToken=${S}`)],
      counts: [answers({ token_count: 123456, max_tokens: 4096, tokens: 12345, pass: 1200, pin: 13 })],
      "ids and hashes": [answers({ id: UUID, sha: COMMIT, hash: COMMIT, token_id: S, secret_name: "db-login-2" })],
      flags: [answers({ has_password: true, password: null, token: "", secret: "********", api_key: "{{key}}" })],
      methods: [answers({ auth: "oauth2", token_type: "Bearer", credentials: "same-origin" }, "GET /oauth2/info")],
      "words as tokens": [answers([{ token: "ETH" }, { token: "color.primary" }, { app_key: "issue-tracker" }])],
      "keys and sessions of resources": [answers({ key: S, session_id: OTHER, code: COMMIT, public_key: S })],
      "a key that the app shows as an id": [answers([{ id: S }]), raw(`GET /thing?key=${S}`)],
      "a session that is a resource": [answers({ session_id: S }, `GET /chat?session_id=${S}`)],
      "preference cookies": [header("cookie", "theme=dark; lang=en-US"), answers({ theme: "dark", lang: "en-US" })],
      "a cookie named for an id": [header("cookie", `ajs_user_id=${UUID}`), answers({ owner: UUID })],
      "a cookie that holds an id": [header("cookie", `last=${UUID}`), answers({ id: UUID }, `GET /orgs/${UUID}`)],
      "ids in headers": [header("x-request-id", UUID), header("idempotency-key", S), answers([UUID, S])],
      "keys of requests and owners": [
        header("x-request-key", S),
        header("x-org-key", UUID),
        answers({ id: UUID, at: S }),
      ],
      "a cookie that remembers a choice": [header("cookie", `lastActiveOrg=${UUID}`), raw(`GET /orgs/${UUID}`)],
      "a session's preferences": [header("cookie", "session_tz=Europe/Berlin"), answers(["Europe/Berlin"])],
      "who is logged in": [answers({ auth: { org: S, sub: OTHER } }), answers([UUID], "GET /auth/groups")],
      "tokens of text and design": [answers([{ token: "hello," }, { token: "blue-500" }, { token: `0x${COMMIT}` }])],
      "a file's key": [raw("GET /object?key=reports/2024/Q3x7-report.pdf")],
      schemas: [answers({ password: { type: "string", title: "Password", minLength: 1000 }, secret: "string" })],
      "form descriptions": [answers([{ name: "password", type: "password", label: "Your password", value: "" }])],
      translations: [answers({ password: "Passwort", new_password: "Mot de passe", secret: "密钥", pin: "Anheften" })],
      "a catalogue of translations": [answers({ secret: "Geheimnis" }, "GET /locales/de.json")],
      "validation errors": [answers({ password: ["is too short"], token: "errors.token.expired" })],
      "source code": [answers({ code: "token = tokenizer.encode(text)\nlogin(password=password)\npassword: str" })],
      "GraphQL declarations": [sends({ query: "mutation($password: String!) { login(password: $password) }" })],
      "random ids as keys": [answers({ a7Kq2Zx9Rt4Pw: "hello" })],
    }),
  )("%s", (_kind, records) => {
    const { exchanges } = redact(records);
    for (const [index, { line, request_body, response_body }] of records.entries()) {
      expect(exchanges[index]).toMatchObject({ path: line.path, query: line.query, request_body, response_body });
    }
  });

  test("a password that is an ordinary word is removed only where it is a password", () => {
    const { exchanges } = redact([login, answers({ role: "admin" }, "GET /admin/users")]);
    expect(exchanges[0]?.request_body).toBe('{"user":"admin","password":"redacted0000001"}');
    expect(exchanges[1]).toMatchObject({ path: "/admin/users", response_body: '{"role":"admin"}' });
  });

  test.each([
    ["POST /users", { id: UUID }],
    ["POST /login", { userId: UUID }],
  ])("the user's id that %s answers with is no token", (request, got) => {
    expect(redact([raw(request, { sent: { password: S }, got })]).text).toContain(UUID);
  });

  test("nor is a login's only member, when other answers show it as an id", () => {
    const entry = raw("POST /login", { sent: { password: S }, got: { id: UUID } });
    expect(redact([entry, answers({ id: UUID }, "GET /me")]).exchanges[0]?.response_body).toContain(UUID);
  });

  test("but an error answer that quotes it loses it", () => {
    const refusal = raw("POST /login", { sent: { password: "sunshine" }, got: ["Not 'sunshine'"], status: 401 });
    const { exchanges } = redact([refusal, answers({ weather: "sunshine" })]);
    expect(exchanges.map((each) => each.response_body)).toEqual([
      `["Not 'redacted0000001'"]`,
      '{"weather":"sunshine"}',
    ]);
  });

  test("a password that equals the user's name stays where it is the name", () => {
    const basic = header("authorization", `Basic ${btoa("tester01:tester01")}`);
    expect(redact([basic, raw("GET /users/tester01")]).exchanges[1]?.path).toBe("/users/tester01");
  });
});

test("the report counts distinct values by place, and names none", () => {
  const records = Array.from({ length: 9 }, () => header("authorization", `Bearer ${S}`));
  expect(redact([answers({ token: S }), ...records]).report).toEqual({
    removed: 1,
    places: [
      { where: "response body token", values: 1, record_ordinals: [0] },
      { where: "request header authorization", values: 1, record_ordinals: [1, 2, 3, 4, 5] },
    ],
  });
});

describe("credentials with a weak name", () => {
  const KEY_MATERIAL = "q83vEjRWeJq8+3vEjRWeJCrze8SNFZ4mrze8SNFZ4k0=";

  test.each([
    ["a short nonce in a form", sends("action=save&_nonce=4be19c07d2"), "4be19c07d2"],
    ["a short nonce in a query", raw("GET /things?ajax_nonce=4be19c07d2"), "4be19c07d2"],
    ["a salt", answers({ name: "maria", salt: S }), S],
    ["the hash beside a salt", answers({ salt: OTHER, hash: S }), S],
    ["a derived key", answers({ derived_key: COMMIT }), COMMIT],
    ["key material under `key`", answers({ id: "transfer", key: KEY_MATERIAL }), KEY_MATERIAL],
  ])("%s is removed", (_, record, value) => {
    expect(redact([record]).text).not.toContain(value);
  });

  test("a recipe's salt, a file's hash, a counting nonce and a long hex key stay", () => {
    const kept = [{ salt: "2 pinches" }, { hash: COMMIT }, { nonce: 7 }, { key: COMMIT + COMMIT }];
    expect(redact(kept.map((got) => answers(got))).report.removed).toBe(0);
  });
});
