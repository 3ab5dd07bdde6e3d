import { compareText } from "../json/json.ts";
import { isName } from "../operations/is-name.ts";
import type { Body } from "./read-body.ts";
import { addValue, emptyShape, MOST_MEMBERS, type Shape } from "./shape.ts";
import { objectKeywords, schemaOf } from "./shape-schema.ts";
import type { Content, Schema } from "./signature.ts";
import { addFields, argumentsOf, emptyFields, type TextFields } from "./text-fields.ts";

interface ContentShape {
  bodies: number;
  readonly values: Shape;
  readonly form: TextFields;
}

/** The bodies seen at one place, by media type. */
export type Contents = Map<string, ContentShape>;

export function addBody(contents: Contents, { media_type, value, fields }: Body): void {
  const content = contents.get(media_type) ?? { bodies: 0, values: emptyShape(), form: emptyFields() };
  if (content.bodies++ === 0) contents.set(media_type, content);
  if (value !== undefined) addValue(content.values, value);
  if (fields) addFields(content.form, fields, (name) => content.form.fields.size <= MOST_MEMBERS && isName(name));
}

function formSchema(form: TextFields): Schema {
  const fields = form.fields.size > MOST_MEMBERS ? [] : argumentsOf(form);
  return { type: "object", ...objectKeywords(fields, null) };
}

function contentSchema({ values, form }: ContentShape): Schema | null {
  const schemas = [...(values.values > 0 ? [schemaOf(values)] : []), ...(form.requests > 0 ? [formSchema(form)] : [])];
  return schemas.length > 1 ? { anyOf: schemas } : (schemas[0] ?? null);
}

/** The most used first. */
export const contentsOf = (contents: Contents): Content[] =>
  [...contents]
    .sort(([typeA, a], [typeB, b]) => b.bodies - a.bodies || compareText(typeA, typeB))
    .map(([media_type, content]) => ({ media_type, schema: contentSchema(content) }));
