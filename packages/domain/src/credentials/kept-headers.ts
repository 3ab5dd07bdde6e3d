import type { NamedValue } from "../capture/index.ts";
import { suggestsCredential } from "./names.ts";

const REQUEST = /^(?:accept|content-type|(?:.*-)?(?:api)?version)$/;
const RESPONSE =
  /^(?:content-(?:type|disposition|range)|location|link|retry-after|(?:x-(?:[a-z\d]+-)*)?(?:total(?:-?(?:count|pages|items|results|records))?|(?:next|prev|previous|per|current|last)-?page|page(?:-?(?:count|size|number|token))?|(?:next-)?cursor|continuation(?:-token)?|has-?more)|(?:x-)?pagination(?:-[a-z-]+)?)$/;

const kept = (headers: readonly NamedValue[], allowed: RegExp): NamedValue[] =>
  headers.filter(({ name }) => name.length <= 100 && allowed.test(name) && !suggestsCredential(name));

export const keptRequestHeaders = (headers: readonly NamedValue[]): NamedValue[] =>
  kept(headers, REQUEST).filter(({ name }) => !name.startsWith("sec-"));

export const keptResponseHeaders = (headers: readonly NamedValue[]): NamedValue[] => kept(headers, RESPONSE);
