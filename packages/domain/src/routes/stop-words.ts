/** Words that name a route and never an item. docs/manifest.md lists them. */
export const STOP_WORDS: ReadonlySet<string> = new Set([
  "batch",
  "bulk",
  "count",
  "create",
  "current",
  "delete",
  "errors",
  "export",
  "health",
  "import",
  "list",
  "me",
  "members",
  "new",
  "query",
  "search",
  "self",
  "settings",
  "uid",
  "update",
  "usage",
  "versions",
]);

export const isStopWord = (text: string): boolean => STOP_WORDS.has(text.toLowerCase());

/** The empty literal is a trailing slash. */
export const mayBeTemplated = (text: string): boolean => text !== "" && !isStopWord(text);
