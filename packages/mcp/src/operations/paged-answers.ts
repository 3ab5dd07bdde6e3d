import { CharadeError, canonicalJson, type JsonObject, PAGE_CHARACTERS, type Page, pagesOf } from "@charade/domain";

export type AnswerPage = (request: unknown, number: number, compute: () => Promise<object>) => Promise<JsonObject>;

/** Page 1 is always worked out afresh. Later pages come from the last long answer where the request is the same. */
export function pagedAnswers(): AnswerPage {
  let last: { readonly key: string; readonly pages: readonly Page[] } | undefined;

  return async (request, number, compute) => {
    const isRemembered = number > 1 && last?.key === canonicalJson(request);
    const pages = isRemembered && last ? last.pages : pagesOf((await compute()) as JsonObject, PAGE_CHARACTERS);
    if (pages.length > 1 && !isRemembered) last = { key: canonicalJson(request), pages };

    const page = pages[number - 1];
    if (!page) {
      throw new CharadeError("invalid_request", "page_out_of_range", `Ask for a page from 1 to ${pages.length}.`);
    }
    if (pages.length === 1) return page.content;
    const next = number < pages.length ? `Call again with the same arguments and "page": ${number + 1}.` : null;
    return { page: { number, of: pages.length, starts_at: page.startsAt, next }, ...page.content };
  };
}
