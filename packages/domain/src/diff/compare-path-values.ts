import { member } from "../json/json.ts";
import type { Tool } from "../manifest/manifest.ts";
import { matchTemplate, parseTemplate } from "../routes/template.ts";
import { textSchema } from "../signatures/text-fields.ts";
import type { Change } from "./change.ts";

const VERSION = /^v\d+(?:\.\d+)*(?:(?:alpha|beta)\d*)?$/;

/** What a parameter's values say about the API: its versions, or their type. One value says nothing about a type. */
function describe(values: readonly string[]): { versions?: string; type?: string } {
  if (values.length > 0 && values.every((value) => VERSION.test(value)))
    return { versions: values.toSorted().join(" | ") };
  return values.length > 1 ? { type: String(member(textSchema(values), "type")) } : {};
}

/** Other ids are no change. Ids of another type are one, and so is a version that a rule took for a parameter. */
export function comparePathValues(tool: Tool, before: readonly string[], after: readonly string[]): Change[] {
  const template = parseTemplate(tool.path_template);
  const [old = [], current = []] = [before, after].map((paths) => paths.map((path) => matchTemplate(template, path)));
  return template.names.flatMap((name) => {
    const [a, b] = [old, current].map((matches) =>
      describe([...new Set(matches.flatMap((each) => each?.get(name) ?? []))]),
    );
    return (["versions", "type"] as const).flatMap((aspect): Change[] => {
      const [was, is] = [a?.[aspect], b?.[aspect]];
      return was && is && was !== is ? [{ verdict: "changed", where: `path {${name}}`, before: was, after: is }] : [];
    });
  });
}
