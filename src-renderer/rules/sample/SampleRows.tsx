import { Button, Textarea } from '@mantine/core';
import type { Misfit } from '@shared/rules/rule';
import { ClipboardPaste, Eraser, Plus, Table2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { FormDialog } from '../../components/FormDialog';
import { notifyFailure } from '../../components/notify';
import { useDatasets } from '../../state/workspace';
import { DrawDialog } from './DrawDialog';
import { requireRoom, rowsIn } from './paste';
import type { Finding } from './ResultCells';
import classes from './sample.module.css';
import { SampleTable } from './SampleTable';
import { fieldsOf, labelOf, mostRows, withExpected, withoutRow, withRows } from './sheet';
import type { Cells, Field, Part, Shape, Sheet } from './sheet';

interface Props {
  part: Part;
  shape: Shape;
  sheet: Sheet;
  misfits: Misfit[];
  heads?: ReactNode;
  findings?: Finding[];
  onChange: (sheet: Sheet) => void;
}

const quiet = { variant: 'subtle', color: 'gray', size: 'compact-xs' };

/** One table of the sheet, with the ways to fill it. */
export function SampleRows({ part, shape, sheet, onChange, ...table }: Props) {
  const [dialog, setDialog] = useState<'paste' | 'draw' | null>(null);
  const hasDatasets = useDatasets().length > 0;
  const noun = part === 'records' ? 'Sample row' : 'Joined row';
  const fields = fieldsOf(shape, sheet, part);
  const rows = sheet[part];
  const full = rows.length >= mostRows;

  const add = () => void (full || onChange({ ...sheet, [part]: [...rows, {}] }));
  const clear = () => onChange({ ...sheet, [part]: [], ...(part === 'records' && { expected: [], like: undefined }) });
  function edit(row: number, cells: Cells) {
    const edited = { ...sheet, [part]: rows.with(row, cells) };
    // The outputs that were expected were those of the old values.
    const expected = part === 'records' && sheet.expected[row];
    onChange(expected ? withExpected(edited, row, { result: expected.result }) : edited);
  }
  const paste = (text: string) =>
    Promise.resolve().then(() => {
      const longer = withRows(sheet, part, rowsIn(text, fields));
      requireRoom(longer[part]);
      onChange(longer);
    });

  return (
    <section aria-label={`${noun}s`}>
      <header className={classes.header}>
        <h2>{noun}s</h2>
        <Button {...quiet} leftSection={<ClipboardPaste />} onClick={() => setDialog('paste')}>
          Paste…
        </Button>
        {hasDatasets && (
          <Button {...quiet} leftSection={<Table2 />} onClick={() => setDialog('draw')}>
            From a dataset…
          </Button>
        )}
        {rows.length > 0 && (
          <Button {...quiet} leftSection={<Eraser />} onClick={clear}>
            Clear
          </Button>
        )}
      </header>
      <SampleTable
        {...table}
        noun={noun}
        fields={fields}
        rows={rows}
        onEdit={edit}
        onAdd={add}
        onExpect={(row, expected) => onChange(withExpected(sheet, row, expected))}
        onRemove={(row) => onChange(withoutRow(sheet, part, row))}
        onPaste={(text) => void paste(text).catch((error) => notifyFailure(error, 'Nothing was pasted'))}
      />
      <Button {...quiet} mt={6} leftSection={<Plus />} disabled={full} onClick={add}>
        Add a row
      </Button>
      {dialog === 'paste' && <PasteDialog fields={fields} onPaste={paste} onClose={() => setDialog(null)} />}
      {dialog === 'draw' && (
        <DrawDialog part={part} fields={fields} sheet={sheet} onChange={onChange} onClose={() => setDialog(null)} />
      )}
    </section>
  );
}

function PasteDialog(props: { fields: Field[]; onPaste: (text: string) => Promise<void>; onClose: () => void }) {
  const { fields, onPaste, onClose } = props;
  const [text, setText] = useState('');
  return (
    <FormDialog title="Paste rows" action="Add rows" disabled={!text} onSubmit={() => onPaste(text)} onClose={onClose}>
      <Textarea
        label="Rows"
        description={`Separated by tabs or commas. Without a header, the order is ${fields.map(labelOf).join(', ')}.`}
        data-autofocus
        rows={9}
        wrap="off"
        classNames={{ input: 'code' }}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
