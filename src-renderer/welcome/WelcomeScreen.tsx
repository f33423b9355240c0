import { Button, Group } from '@mantine/core';
import { FileUp, ShieldCheck } from 'lucide-react';
import { LinkButton } from '../components/LinkButton';
import { chooseAndImport, chooseAndSetUp, importSample } from '../import/actions';
import { addDatastore } from '../datastores/state';
import classes from './welcome.module.css';

export function WelcomeScreen() {
  return (
    <div className={classes.welcome}>
      <div className={classes.zone}>
        <span className={classes.badge}>
          <FileUp size={26} />
        </span>
        <h1>Drop a file to see what is wrong with it</h1>
        <p className="muted">
          Assay reads every row and profiles every column.
          <br />
          CSV and other delimited text, Excel, Parquet or JSON, plain or compressed.
        </p>
        <Group gap={8} mt={12}>
          <Button variant="filled" size="sm" onClick={chooseAndImport}>
            Choose files
          </Button>
          <Button size="sm" onClick={importSample}>
            Try a sample
          </Button>
        </Group>
        <Group gap={20}>
          <LinkButton onClick={chooseAndSetUp}>Open with settings…</LinkButton>
          <LinkButton onClick={addDatastore}>Add a folder or database…</LinkButton>
        </Group>
      </div>
      <p className={classes.promise}>
        <ShieldCheck size={16} color="var(--good)" />
        Your data stays on this computer. Nothing is uploaded, and your files are never changed.
      </p>
    </div>
  );
}
