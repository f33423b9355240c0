import { Button } from '@mantine/core';
import { ChevronDown, Table2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { CheckDialog } from '../../checks/CheckDialog';
import { DropdownMenu } from '../../components/Menus';
import { showDataset } from '../../state/views';
import { useDatasets } from '../../state/workspace';
import { host } from '../../transport';

/** Adds a check with the published rule to a dataset, and then shows that dataset's checks. */
export function UseInCheck({ name, prominent }: { name: string; prominent: boolean }) {
  const datasets = useDatasets();
  const [datasetId, setDatasetId] = useState<string | null>(null);
  useEffect(() => {
    if (datasetId === null) return;
    return host.listen((event) => {
      if (event.type === 'checks' && event.datasetId === datasetId) showDataset(datasetId, { tab: 'checks' });
    });
  }, [datasetId]);

  return (
    <>
      <DropdownMenu
        heading={datasets.length > 0 ? 'On which dataset?' : 'Import a file first.'}
        items={datasets.map(({ id, name }) => ({ label: name, icon: Table2, onClick: () => setDatasetId(id) }))}
      >
        <Button variant={prominent ? 'filled' : 'default'} rightSection={<ChevronDown />}>
          Use in a check
        </Button>
      </DropdownMenu>
      {datasetId && <CheckDialog datasetId={datasetId} initial={{ rule: name }} onClose={() => setDatasetId(null)} />}
    </>
  );
}
