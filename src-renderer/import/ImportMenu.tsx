import { Button, Menu } from '@mantine/core';
import { Database, FolderOpen, Plus, SlidersHorizontal, Table2 } from 'lucide-react';
import { addDatastore } from '../state/datastores';
import { chooseAndImport, chooseAndSetUp, importSample } from './actions';

export function ImportMenu() {
  return (
    <Menu position="bottom-start">
      <Menu.Target>
        <Button variant="default" size="compact-sm" leftSection={<Plus size={14} />}>
          Import
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item leftSection={<FolderOpen size={14} />} onClick={chooseAndImport}>
          Choose files…
        </Menu.Item>
        <Menu.Item leftSection={<SlidersHorizontal size={14} />} onClick={chooseAndSetUp}>
          Open with settings…
        </Menu.Item>
        <Menu.Item leftSection={<Table2 size={14} />} onClick={importSample}>
          Try a sample
        </Menu.Item>
        <Menu.Divider />
        <Menu.Item leftSection={<Database size={14} />} onClick={addDatastore}>
          Add a datastore…
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
