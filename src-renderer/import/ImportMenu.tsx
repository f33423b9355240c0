import { Button } from '@mantine/core';
import { Database, FolderOpen, Plus, SlidersHorizontal, Table2 } from 'lucide-react';
import { DropdownMenu } from '../components/Menus';
import { addDatastore } from '../datastores/state';
import { chooseAndImport, chooseAndSetUp, importSample } from './actions';

export function ImportMenu() {
  return (
    <DropdownMenu
      position="bottom-start"
      items={[
        { label: 'Choose files…', icon: FolderOpen, onClick: chooseAndImport },
        { label: 'Open with settings…', icon: SlidersHorizontal, onClick: chooseAndSetUp },
        { label: 'Try a sample', icon: Table2, onClick: importSample },
        'divider',
        { label: 'Add a datastore…', icon: Database, onClick: addDatastore },
      ]}
    >
      <Button size="compact-sm" leftSection={<Plus />}>
        Import
      </Button>
    </DropdownMenu>
  );
}
