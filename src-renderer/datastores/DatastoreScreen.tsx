import { ActionIcon, Button, Menu } from '@mantine/core';
import { datastoreKinds } from '@shared/datastores/datastore';
import { operationSettings } from '@shared/operations/operation';
import { Database, Ellipsis, ListChecks, Pencil, Play, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Runs } from '../operations/Runs';
import { Schedules } from '../schedules/Schedules';
import { Sections } from '../activity/Sections';
import { FormDialog } from '../components/FormDialog';
import { EmptyNotice } from '../components/Notice';
import classes from '../datasets/dataset.module.css';
import { importedName, useDatastores } from '../state/datastores';
import { goHome } from '../state/workspace';
import { call } from '../transport';
import { addressOf } from '../wording/operations';
import { DatastoreDialog } from './DatastoreDialog';
import { RunDialog } from '../operations/RunDialog';
import { TableList } from './TableList';

export function DatastoreScreen({ id }: { id: string }) {
  const datastoreId = Number(id) || null;
  const datastore = useDatastores().find((other) => other.id === datastoreId);
  const [shown, setShown] = useState('datasets');
  const [started, setStarted] = useState<number>();
  const [dialog, setDialog] = useState<'profile' | 'scan' | 'edit' | 'delete' | null>(null);
  const close = () => setDialog(null);
  if (datastoreId !== null && !datastore) return <EmptyNotice icon={Database} title="This datastore was deleted" />;

  const name = datastore?.name ?? importedName;
  const about = datastore
    ? `${datastoreKinds[datastore.connection.kind]} · ${addressOf(datastore.connection)}`
    : 'Runs take the version of each that is in use.';
  const sections = [
    { id: 'datasets', label: 'Datasets', content: <TableList datastoreId={datastoreId} /> },
    { id: 'runs', label: 'Runs', content: <Runs key={started} datastoreId={datastoreId} opened={started} /> },
    { id: 'schedules', label: 'Schedules', content: <Schedules datastoreId={datastoreId} /> },
  ];
  return (
    <>
      <header className={classes.header}>
        <h1 className="truncate" title={name}>
          {name}
        </h1>
        <p className="muted truncate" title={about}>
          {about}
        </p>
        <Button variant="default" leftSection={<ListChecks size={14} />} onClick={() => setDialog('scan')}>
          Run a scan…
        </Button>
        <Button leftSection={<Play size={14} />} onClick={() => setDialog('profile')}>
          Run a profile…
        </Button>
        {datastore && (
          <Menu position="bottom-end" returnFocus={dialog === null}>
            <Menu.Target>
              <ActionIcon variant="default" size={30} aria-label="Datastore actions">
                <Ellipsis size={16} />
              </ActionIcon>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item leftSection={<Pencil size={14} />} onClick={() => setDialog('edit')}>
                Edit…
              </Menu.Item>
              <Menu.Item c="var(--mismatched)" leftSection={<Trash2 size={14} />} onClick={() => setDialog('delete')}>
                Delete…
              </Menu.Item>
            </Menu.Dropdown>
          </Menu>
        )}
      </header>
      <Sections sections={sections} shown={shown} onShow={setShown} />
      {(dialog === 'profile' || dialog === 'scan') && (
        <RunDialog
          initial={operationSettings.parse({ type: dialog, datastoreId })}
          datastoreName={name}
          onDone={(operationId) => {
            setStarted(operationId);
            setShown(operationId ? 'runs' : 'schedules');
          }}
          onClose={close}
        />
      )}
      {dialog === 'edit' && <DatastoreDialog datastore={datastore} onClose={close} />}
      {dialog === 'delete' && datastore && (
        <FormDialog
          title={`Delete ${name}?`}
          action="Delete"
          destructive
          onSubmit={() => call('datastores.delete', { datastoreId: datastore.id }).then(goHome)}
          onClose={close}
        >
          <p>
            Its runs and schedules are deleted. Its datasets move to {importedName}, and the source itself is not
            touched.
          </p>
        </FormDialog>
      )}
    </>
  );
}
