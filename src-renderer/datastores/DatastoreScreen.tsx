import { Button } from '@mantine/core';
import { datastoreKinds, type Datastore } from '@shared/datastores/datastore';
import { operationSettings } from '@shared/operations/operation';
import { Database, ListChecks, Pencil, Play, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { askToConfirm } from '../components/Confirmation';
import { ActionsMenu } from '../components/Menus';
import { Page } from '../components/Page';
import { ScreenHeader, ScreenTabs } from '../components/Screen';
import { Runs } from '../operations/Runs';
import { Schedules } from '../schedules/Schedules';
import { EmptyNotice } from '../components/Notice';
import { importedName, useDatastores } from './state';
import { goHome } from '../state/workspace';
import { call } from '../transport';
import { addressOf } from '../operations/wording';
import { DatastoreDialog } from './DatastoreDialog';
import { RunDialog } from '../operations/RunDialog';
import { TableList } from './TableList';

const remove = ({ id, name }: Datastore) =>
  askToConfirm({
    title: `Delete ${name}?`,
    message: `Its runs and schedules are deleted. Its datasets move to ${importedName}, and the source itself is not touched.`,
    onConfirm: () => call('datastores.delete', { datastoreId: id }).then(goHome),
  });

export function DatastoreScreen({ id }: { id: string }) {
  const datastoreId = Number(id) || null;
  const datastore = useDatastores().find((other) => other.id === datastoreId);
  const [shown, setShown] = useState('datasets');
  const [started, setStarted] = useState<number>();
  const [dialog, setDialog] = useState<'profile' | 'scan' | 'edit' | null>(null);
  const close = () => setDialog(null);
  if (datastoreId !== null && !datastore) return <EmptyNotice icon={Database} title="This datastore was deleted" />;

  const name = datastore?.name ?? importedName;
  const about = datastore
    ? `${datastoreKinds[datastore.connection.kind]} · ${addressOf(datastore.connection)}`
    : 'Runs take the version of each that is in use.';
  const tabs = [
    { id: 'datasets', label: 'Datasets', content: <TableList datastoreId={datastoreId} /> },
    { id: 'runs', label: 'Runs', content: <Runs key={started} datastoreId={datastoreId} opened={started} /> },
    { id: 'schedules', label: 'Schedules', content: <Schedules datastoreId={datastoreId} /> },
  ];
  return (
    <>
      <ScreenHeader>
        <h1 className="truncate" title={name}>
          {name}
        </h1>
        <p className="muted truncate" title={about}>
          {about}
        </p>
        <Button leftSection={<ListChecks />} onClick={() => setDialog('scan')}>
          Run a scan…
        </Button>
        <Button variant="filled" leftSection={<Play />} onClick={() => setDialog('profile')}>
          Run a profile…
        </Button>
        {datastore && (
          <ActionsMenu
            label="Datastore actions"
            items={[
              { label: 'Edit…', icon: Pencil, onClick: () => setDialog('edit') },
              { label: 'Delete…', icon: Trash2, destructive: true, onClick: () => remove(datastore) },
            ]}
          />
        )}
      </ScreenHeader>
      <ScreenTabs tabs={tabs} shown={shown} onShow={setShown}>
        <Page>{tabs.find((tab) => tab.id === shown)?.content}</Page>
      </ScreenTabs>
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
    </>
  );
}
