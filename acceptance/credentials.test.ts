import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { charade, charadeJson, scratchFolder } from "./support/charade.ts";
import { harFile, jsonEntry } from "./support/har-file.ts";

const SECRETS = {
  password: "Lantern-4471-moss",
  session: "c81e728d9d4c2f636f067f89cc14862c",
  usedKey: "Zk4q9Xw2Lm7Rt5Vb8Nc3Hd6J",
  unusedKey: "Pa1s5Df9Gh3Jk7Lz2Xc6Vb0N",
};

function recording() {
  const { password, session, usedKey, unusedKey } = SECRETS;
  const login = jsonEntry("POST", "/api/login", { ok: true });
  const items = jsonEntry("GET", "/api/items", { items: ["tulip", "aster"], next_page_token: "b2Zmc2V0PTIwMDAw" });
  return harFile([
    jsonEntry("GET", "/api/robots", [{ digest: usedKey }, { digest: unusedKey }]),
    jsonEntry("GET", `/api/feeds/${unusedKey}`, { error: `Session ${session} has ended` }, 403),
    {
      request: {
        ...login.request,
        postData: { mimeType: "application/x-www-form-urlencoded", params: [{ name: "password", value: password }] },
      },
      response: { ...login.response, cookies: [{ name: "sid", value: session }] },
    },
    { ...items, request: { ...items.request, headers: [{ name: "X-Acme-Key", value: usedKey }] } },
  ]);
}

test("no credential reaches the manifest, the Evidence or the store", () => {
  const [path, folder] = [recording(), scratchFolder()];
  const env = { CHARADE_STORE: join(folder, "evidence.db") };
  const evidence = charadeJson(["inspect-web-network-capture", path], { env });
  const exported = charade(["evidence", "export", evidence.evidence_id], { env }).stdout;
  const manifest = charade(["manifest", path, "--json"]).stdout;
  const stored = readdirSync(folder).map((file) => readFileSync(join(folder, file), "latin1"));

  for (const secret of Object.values(SECRETS)) expect([exported, manifest, ...stored].join()).not.toContain(secret);
  expect(manifest).toContain("/api/items");
  expect(exported).toContain("b2Zmc2V0PTIwMDAw");
  expect(evidence.parameters).toEqual({ format: "har", sensitive_value_count: 0 });
  expect(evidence.result.credentials.removed).toBe(4);
});

test.each([";jsessionid=", "#access_token="])("a credential after %s in a URL is traced too", (opening) => {
  const path = harFile([jsonEntry("GET", `/api/items${opening}${SECRETS.session}`, { seen: SECRETS.session })]);
  const { evidence_id } = charadeJson(["inspect-web-network-capture", path]);
  const exported = charade(["evidence", "export", evidence_id]).stdout;

  expect(exported).toContain("redacted0000001");
  expect(exported).not.toContain(SECRETS.session);
});

test("each list of sensitive values gives its own capture, which keeps only their count", () => {
  const path = recording();
  const inspect = (value: string) => charadeJson(["inspect-web-network-capture", path, "--sensitive-value", value]);
  const [first, second] = [inspect("tulip"), inspect("aster")];
  const exported = charade(["evidence", "export", second.evidence_id]).stdout;

  expect(second.evidence_id).not.toBe(first.evidence_id);
  expect(inspect("aster")).toEqual(second);
  expect(second.parameters.sensitive_value_count).toBe(1);
  expect(exported).toContain("tulip");
  expect(exported).not.toContain("aster");
});
