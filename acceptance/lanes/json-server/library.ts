import { once } from "node:events";
import { createRequire } from "node:module";

const jsonServer = createRequire(import.meta.url)("json-server");

export const GENRES = ["poetry", "history", "travel"];
export const WORDS = ["Harbour", "Lantern", "Orchard", "Meadow", "Compass", "Thistle", "Quarry"];

const numbered = (count, make) => Array.from({ length: count }, (_, index) => ({ ...make(index), id: index + 1 }));

const startingData = () => ({
  books: numbered(12, (index) => ({
    title: `${WORDS[(index * 3) % 7]} ${WORDS[(index * 2 + 1) % 5]} ${String.fromCharCode(65 + ((index * 5) % 12))}`,
    genre: GENRES[(index * index + (index >> 2)) % 3],
    pages: 100 + ((index * 137) % 401),
    lent: index % 4 === 1,
  })),
  reviews: numbered(15, (index) => ({
    bookId: 1 + ((index * 5) % 9),
    stars: 1 + ((index * 3) % 5),
    text: `About the ${WORDS[index % 7].toLowerCase()}`,
  })),
  settings: { name: "Corner library", loanDays: 21 },
});

/** The real json-server, on loopback, holding a small library's data as it was at the start. */
export async function startLibrary() {
  const app = jsonServer.create();
  app.get("/", (_request, response) => response.send("<!doctype html><title>Library</title>"));
  app.use(jsonServer.defaults({ logger: false }), jsonServer.router(startingData()));
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  async function stop() {
    server.close().closeAllConnections();
    await once(server, "close");
  }
  return { url: `http://127.0.0.1:${server.address().port}`, stop };
}
