import { Button, Group, Tabs } from '@mantine/core';
import { useState } from 'react';
import { Dialog } from '../components/Dialog';
import { FailureNotice, LoadingNotice } from '../components/Notice';
import { RecipeField } from '../recipes/RecipeField';
import { useAnswer } from '../state/answers';
import { dismissAttempt, fileOf, startImports, type FileRequest } from './attempts';
import { override } from '../state/overrides';
import { closeImportDialog, useImportDraft } from './actions';
import classes from './import.module.css';
import { PreviewTable } from './PreviewTable';
import { SettingFields } from './SettingFields';
import { SourceFields } from './SourceFields';

export function ImportDialog() {
  const draft = useImportDraft();
  return (
    draft && (
      <Dialog
        size={1140}
        yOffset={24}
        title={`Import settings for ${draft.request.fileName}`}
        closeOnClickOutside={false}
        onClose={closeImportDialog}
      >
        <ImportForm key={JSON.stringify(draft)} {...draft} />
      </Dialog>
    )
  );
}

function ImportForm({ request, replaces }: { request: FileRequest; replaces?: string }) {
  const [settings, setSettings] = useState(request.settings);
  const [source, setSource] = useState(request.source);
  const [recipe, setRecipe] = useState(request.recipe);
  const { value, failure, stale } = useAnswer('imports.preview', { file: fileOf(request), settings });
  // After a failure, the fields go on showing what was detected for the last settings that worked.
  const [preview, setPreview] = useState(value);
  if (value && value !== preview) setPreview(value);

  function submit() {
    closeImportDialog();
    startImports([{ ...request, settings, source, recipe, reviewed: true }]);
    if (replaces) dismissAttempt(replaces);
  }

  return (
    <>
      <div className={classes.form}>
        <Tabs defaultValue="reading" className={classes.fields}>
          <Tabs.List mb={12}>
            <Tabs.Tab value="reading">Reading</Tabs.Tab>
            <Tabs.Tab value="source">Source details</Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="reading">
            {(preview ?? failure) && (
              <SettingFields
                fileName={request.fileName}
                applied={preview?.settings}
                current={!stale && !failure}
                settings={settings}
                onChange={(change) => setSettings(override(settings, change))}
              />
            )}
          </Tabs.Panel>
          <Tabs.Panel value="source">
            <SourceFields source={source ?? {}} onChange={setSource} />
          </Tabs.Panel>
        </Tabs>
        <div className={classes.previewPane}>
          {failure ? (
            <FailureNotice title="The file cannot be read this way" message={failure.message} />
          ) : preview ? (
            <PreviewTable preview={preview} stale={stale} />
          ) : (
            <LoadingNotice label="Reading the first rows" />
          )}
        </div>
      </div>
      <Group gap={8} mt={16}>
        <Button disabled={Object.keys(settings).length === 0} onClick={() => setSettings({})}>
          Detect everything
        </Button>
        <RecipeField
          file={recipe}
          onChange={(chosen) => {
            setRecipe(chosen);
            if (chosen) setSettings({ ...settings, ...chosen.recipe.import });
          }}
        />
        <span className="muted" style={{ flex: 1, textAlign: 'right' }}>
          {request.datasetId && 'The steps run on it. The current delivery is kept.'}
        </span>
        <Button onClick={closeImportDialog}>Cancel</Button>
        <Button variant="filled" disabled={Boolean(failure)} onClick={submit}>
          {request.kind === 'reread' ? 'Read again' : 'Import'}
        </Button>
      </Group>
    </>
  );
}
