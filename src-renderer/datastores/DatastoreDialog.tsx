import { Button, Textarea, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { datastoreKinds, type Connection, type Datastore } from '@shared/datastores/datastore';
import { useState } from 'react';
import { FieldRow, FormDialog } from '../components/FormDialog';
import { notifyFailure } from '../components/notify';
import { Segments } from '../components/Segments';
import { canChoosePlaces, choosePlace, fileNameOf } from '../files';
import { placeOfDatastore, useAdding } from './state';
import { go } from '../state/navigation';
import { refetch } from '../state/query-client';
import { call } from '../transport';
import { blankServer, ServerFields } from './ServerFields';

const sqliteFiles = { name: 'SQLite databases', extensions: ['sqlite', 'sqlite3', 'db', 'db3'] };

export function AddDatastore() {
  return useAdding() && <DatastoreDialog onClose={() => useAdding.setState(false)} />;
}

export function DatastoreDialog({ datastore, onClose }: { datastore?: Datastore; onClose: () => void }) {
  const saved = datastore?.connection;
  const [kind, setKind] = useState(saved?.kind ?? 'folder');
  const [name, setName] = useInputState(datastore?.name ?? '');
  const [path, setPath] = useInputState(saved && 'path' in saved ? saved.path : '');
  const [patterns, setPatterns] = useInputState(saved?.kind === 'folder' ? saved.patterns.join('\n') : '');
  const [server, setServer] = useState(saved?.kind === 'postgres' ? saved : blankServer);
  const [password, setPassword] = useState('');
  const defaultName = kind === 'postgres' ? server.database : fileNameOf(path);

  async function save() {
    const connections: Record<Connection['kind'], Connection> = {
      folder: { kind: 'folder', path, patterns: patterns.split('\n').filter((line) => line.trim()) },
      sqlite: { kind: 'sqlite', path },
      postgres: server,
    };
    const inVariable = server.passwordVariable !== undefined;
    const given = {
      name: name.trim() || defaultName,
      connection: connections[kind],
      password: (kind === 'postgres' && !inVariable && password) || undefined,
    };
    const { id } = await (datastore
      ? call('datastores.update', { ...given, datastoreId: datastore.id, ...(inVariable && { password: null }) })
      : call('datastores.add', given));
    await refetch('datastores.list');
    go(placeOfDatastore(id));
  }

  const choose = () =>
    void choosePlace(kind === 'sqlite' ? sqliteFiles : undefined).then(
      (chosen) => chosen && setPath(chosen),
      notifyFailure,
    );

  return (
    <FormDialog
      title={datastore ? `Edit ${datastore.name}` : 'Add a datastore'}
      action={kind === 'postgres' ? `Test and ${datastore ? 'save' : 'add'}` : datastore ? 'Save' : 'Add'}
      size={560}
      aside={<span className="muted">Assay only reads from it.</span>}
      onSubmit={save}
      onClose={onClose}
    >
      {!datastore && <Segments label="Kind" options={datastoreKinds} value={kind} onChange={setKind} />}
      {kind === 'postgres' ? (
        <ServerFields
          {...{ server, password }}
          hasPassword={datastore?.hasPassword}
          onServer={setServer}
          onPassword={setPassword}
        />
      ) : (
        <FieldRow>
          <TextInput
            flex={1}
            label="Path"
            required
            data-autofocus
            placeholder={canChoosePlaces ? undefined : 'A full path on the machine that Assay runs on'}
            value={path}
            onChange={setPath}
          />
          {canChoosePlaces && <Button onClick={choose}>Choose…</Button>}
        </FieldRow>
      )}
      {kind === 'folder' && (
        <Textarea
          rows={3}
          label="File patterns"
          description="Optional, one on each line. Files that fit a pattern make one dataset. Any other file is its own."
          placeholder="orders_*.csv"
          value={patterns}
          onChange={setPatterns}
        />
      )}
      <TextInput label="Name" maxLength={255} placeholder={defaultName} value={name} onChange={setName} />
    </FormDialog>
  );
}
