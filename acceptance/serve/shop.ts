import { harFile, jsonEntry } from "../support/har-file.ts";

export const [LAMP, DESK, SHELF] = ["lamp", "desk", "shelf"].map((name, index) => ({ id: index + 1, name }));
export const LONG_REPORT = { rows: Array.from({ length: 3000 }, (_, row) => ({ row, text: "Some words in a row" })) };

function entry(line: string, answer: unknown, { status = 200, sent, headers = {}, content } = {}) {
  const [method, path] = line.split(" ");
  const { request, response } = jsonEntry(method, path, answer, status);
  const listed = Object.entries(headers).map(([name, value]) => ({ name, value }));
  return {
    request: { ...request, postData: sent && { mimeType: "application/json", text: JSON.stringify(sent) } },
    response: { ...response, headers: listed, content: content ?? response.content },
  };
}

/** A small app's recording, with one of each thing that serving must get right. */
export const shopHar = () =>
  harFile([
    entry("GET /items?access_token=MADEUP0123456789abcdef", [LAMP, DESK]),
    entry("GET /items/1", LAMP),
    entry("GET /items/2", DESK),
    entry("POST /items", SHELF, {
      status: 201,
      sent: { name: "shelf" },
      headers: { Location: "https://app.example/items/3" },
    }),
    entry("GET /items/3", SHELF),
    entry("GET /items", [LAMP, DESK, SHELF]),
    entry("GET /news", [], { headers: { Link: '<https://app.example/news?page=2>; rel="next"' } }),
    entry("GET /report", LONG_REPORT),
    entry("GET /counter", null, { content: { mimeType: "application/json", text: '{"count":9007199254740993}' } }),
    entry("GET /mislabelled", null, { content: { mimeType: "text/html", text: '{"a":"<script>alert(1)</script>"}' } }),
    entry("GET /backup", null, { content: { mimeType: "application/zip", encoding: "base64", text: "UEsD/wD+" } }),
    entry("GET /page", null, { content: { mimeType: "text/html", text: "<html><script>alert(1)</script></html>" } }),
  ]);
