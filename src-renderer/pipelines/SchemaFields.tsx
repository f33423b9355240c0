import { Checkbox, TextInput } from '@mantine/core';
import { fieldTypes, type Field, type Shape } from '@shared/pipelines/record-schema';
import { Select } from '../components/Select';
import { AddButton, RemoveButton } from '../rules/editor/parts';
import classes from './pipelines.module.css';

export const newField: Field = { name: '', type: 'string' };

const shapeOf = (type: Shape['type']): Shape => ({
  type,
  items: type === 'array' ? { type: 'string' } : undefined,
  fields: type === 'object' ? [newField] : undefined,
});

interface ShapeProps {
  shape: Shape;
  /** Such as "field 2.1". */
  of: string;
  onChange: (shape: Shape) => void;
}

/** One choice, and one more for the items of each array. */
function Type({ shape, of, onChange }: ShapeProps) {
  return (
    <>
      <Select
        aria-label={`Type of ${of}`}
        w={110}
        data={fieldTypes}
        value={shape.type}
        onChange={(value) => onChange(shapeOf(value))}
      />
      {shape.items && (
        <>
          <span className="muted">of</span>
          <Type shape={shape.items} of={`the items of ${of}`} onChange={(items) => onChange({ ...shape, items })} />
        </>
      )}
    </>
  );
}

/** The fields of an object, however many arrays it is in. */
function Members({ shape, number, onChange }: Omit<ShapeProps, 'of'> & { number: string }) {
  const { items, fields } = shape;
  if (items) return <Members shape={items} number={number} onChange={(to) => onChange({ ...shape, items: to })} />;
  if (!fields) return null;
  const change = (to: Field[]) => onChange({ ...shape, fields: to });
  return (
    <div className={classes.members}>
      <SchemaFields fields={fields} within={`${number}.`} onChange={change} />
      <div>
        <AddButton label={`Add a field to field ${number}`} onClick={() => change([...fields, newField])}>
          Add a field
        </AddButton>
      </div>
    </div>
  );
}

interface Props {
  fields: Field[];
  within?: string;
  onChange: (fields: Field[]) => void;
}

export function SchemaFields({ fields, within = '', onChange }: Props) {
  return fields.map((field, index) => {
    const number = `${within}${index + 1}`;
    const of = `field ${number}`;
    const change = (part: Partial<Field>) => onChange(fields.with(index, { ...field, ...part }));
    return (
      <div key={index}>
        <div className={classes.field}>
          <TextInput
            aria-label={`Name of ${of}`}
            placeholder="Name"
            required
            w={220}
            value={field.name}
            onChange={(event) => change({ name: event.currentTarget.value })}
          />
          <Type shape={field} of={of} onChange={change} />
          <Checkbox
            ml="auto"
            label="Required"
            aria-label={`Require ${of}`}
            checked={field.required ?? false}
            onChange={(event) => change({ required: event.currentTarget.checked })}
          />
          <RemoveButton of={of} disabled={fields.length === 1} onClick={() => onChange(fields.toSpliced(index, 1))} />
        </div>
        <Members shape={field} number={number} onChange={change} />
      </div>
    );
  });
}
