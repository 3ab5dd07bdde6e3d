import type { Tool } from "../manifest/manifest.ts";
import { matchTemplate, parseTemplate } from "../routes/template.ts";
import { textType } from "../signatures/text-fields.ts";
import { type Change, compareChoices } from "./change.ts";

const VERSION = /^v\d+(?:\.\d+)*(?:(?:alpha|beta)\d*)?$/;

const typesOf = (values: readonly string[]): string[] => [...new Set(values.map(textType))].sort();

function compareValues(before: readonly string[], after: readonly string[], where: string): Change[] {
  if ([...before, ...after].every((value) => VERSION.test(value))) return compareChoices(before, after, where);
  // One value says nothing about a type, and a name may happen to be all digits.
  if (before.length < 2 || after.length < 2) return [];
  return compareChoices(typesOf(before), typesOf(after), where).filter(({ verdict }) => verdict === "changed");
}

/** Other ids are no change. Ids of another type are one, and so is a version that a rule took for a parameter. */
export function comparePathValues(tool: Tool, before: readonly string[], after: readonly string[]): Change[] {
  const template = parseTemplate(tool.path_template);
  const valuesIn = (paths: readonly string[]): ((name: string) => string[]) => {
    const matches = [...new Set(paths)].map((path) => matchTemplate(template, path));
    return (name) => [...new Set(matches.flatMap((match) => match?.get(name) ?? []))].sort();
  };
  const [old, current] = [valuesIn(before), valuesIn(after)];
  return template.names.flatMap((name) => compareValues(old(name), current(name), `path {${name}}`));
}
