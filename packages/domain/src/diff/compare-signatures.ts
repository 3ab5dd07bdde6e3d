import type { Content, Signature } from "../signatures/signature.ts";
import { type Change, compareKeyed } from "./change.ts";
import { compareMemberNames, compareSchemas } from "./compare-schemas.ts";

const NOT_MODIFIED = 304;
const FORM = /^(?:application\/x-www-form-urlencoded|multipart\/form-data)$/;

/** A form's fields, like a query's, are all text: that one recording saw only digits there is no change. */
function compareContents(before: readonly Content[], after: readonly Content[], where: string): Change[] {
  const byType = (contents: readonly Content[]): Map<string, Content> =>
    new Map(contents.map((content) => [content.media_type, content]));
  return compareKeyed(
    byType(before),
    byType(after),
    (type) => `${where} ${type}`,
    (a, b, type) =>
      a.schema && b.schema
        ? (FORM.test(type) ? compareMemberNames : compareSchemas)(a.schema, b.schema, `${where} $`)
        : [],
  );
}

/** A call that got no answer, or got it from the browser's cache, says nothing about the app. */
function compareResponses(before: Signature, after: Signature): Change[] {
  const byStatus = ({ responses }: Signature): Map<number, readonly Content[]> =>
    new Map(responses.flatMap(({ status, contents }) => (status === NOT_MODIFIED ? [] : [[status, contents]])));
  const [old, current] = [byStatus(before), byStatus(after)];
  if (old.size === 0 || current.size === 0) return [];
  return compareKeyed(
    old,
    current,
    (status) => `status ${status}`,
    (a, b, status) => compareContents(a, b, `response ${status}`),
  );
}

export function compareSignatures(before: Signature, after: Signature): Change[] {
  const queryOf = ({ query }: Signature): Map<string, unknown> => new Map(query.map((each) => [each.name, each]));
  return [
    ...compareKeyed(queryOf(before), queryOf(after), (name) => `query ${name}`),
    ...(before.variables
      ? compareSchemas(before.variables, after.variables, "variables $")
      : compareContents(before.bodies, after.bodies, "request")),
    ...compareResponses(before, after),
  ];
}
