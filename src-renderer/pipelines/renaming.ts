import type { Field, Shape } from '@shared/pipelines/record-schema';
import type { Draft } from './draft';

/** The path of each single value, by its place in the schema, which a new name leaves as it is. */
function pathsByPlace(schema: Field[]): Map<string, string> {
  const paths = new Map<string, string>();
  const visit = ({ items, fields }: Shape, place: string, path: string): void => {
    if (items) visit(items, `${place}[]`, `${path}[]`);
    else if (fields) fields.forEach((field, index) => visit(field, `${place}.${index}`, `${path}.${field.name}`));
    else paths.set(place, path);
  };
  schema.forEach((field, index) => visit(field, String(index), field.name));
  return paths;
}

/**
 * A draft with another schema. Where only names have changed, the steps and the request identifier follow their fields.
 * They follow from the draft as it was before the typing began, since a half-typed name may be blank or another field's.
 */
export function withSchema(draft: Draft, schema: Field[]): Draft {
  const { beforeRenaming: before = draft } = draft;
  const [was, now] = [pathsByPlace(before.schema), pathsByPlace(schema)];
  if ([...was.keys()].join() !== [...now.keys()].join()) return { ...draft, schema, beforeRenaming: undefined };
  const renamed = new Map([...was].map(([place, path]) => [path, now.get(place)!]));
  const follow = (path: string) => path && (renamed.get(path) ?? path);
  return {
    ...draft,
    schema,
    steps: before.steps.map((step) => ({ ...step, fields: step.fields.map(follow) })),
    requestIdField: before.requestIdField && follow(before.requestIdField),
    beforeRenaming: before,
  };
}
