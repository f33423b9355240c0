import { ActionIcon, Button, Menu } from '@mantine/core';
import { toFailure } from '@shared/errors';
import type { Breakage } from '@shared/rules/procedures';
import type { Rule, RuleDefinition } from '@shared/rules/rule';
import { ChevronRight, CircleAlert, Ellipsis, Trash2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { FormDialog } from '../../components/FormDialog';
import { go } from '../../state/navigation';
import { RuleState } from '../RuleState';
import { breakagesOfDraft, deleteRule, discardDraft, publishDraft, saveQuietly, type Draft } from './drafts';
import classes from './editor.module.css';
import { UseInCheck } from './UseInCheck';

export function EditorHeader({ stored, draft }: { stored: Rule; draft: Draft }) {
  const [dialog, setDialog] = useState<'discard' | 'delete' | null>(null);
  const [publishing, setPublishing] = useState(false);
  const [refusal, setRefusal] = useState<{ of: RuleDefinition; message: string } | null>(null);
  const [breakages, setBreakages] = useState<Breakage[]>([]);
  const { id, published } = stored;
  const hasDraft = draft.unsaved || draft.basedOn > stored.updatedAt || stored.draft !== null;
  const asking = { destructive: true, onClose: () => setDialog(null) };

  function publish() {
    setPublishing(true);
    setRefusal(null);
    void breakagesOfDraft(id)
      .then((found) => (found.length > 0 ? setBreakages(found) : publishDraft(id)))
      .catch((error) => setRefusal({ of: draft.rule, message: toFailure(error).message }))
      .finally(() => setPublishing(false));
  }
  const remove = () => deleteRule(id).then(() => go({ screen: 'rules' }));

  return (
    <>
      <header className={classes.header}>
        <button type="button" className={classes.back} aria-label="All rules" onClick={() => go({ screen: 'rules' })}>
          Rules
        </button>
        <ChevronRight size={15} color="var(--faint)" />
        <h1 className="truncate" title={draft.rule.name}>
          {draft.rule.name}
        </h1>
        <RuleState rule={{ ...stored, draft: hasDraft ? draft.rule : null }} />
        <p className="muted truncate">
          {hasDraft && !draft.failure && (draft.unsaved ? 'Saving…' : 'Draft saved')}
          {hasDraft && !draft.failure && published && ' · Checks use the published form'}
        </p>
        {published && <UseInCheck name={published.name} prominent={!hasDraft} />}
        {hasDraft && (
          <Button loading={publishing} onClick={publish}>
            Publish
          </Button>
        )}
        <Menu position="bottom-end" returnFocus={dialog === null}>
          <Menu.Target>
            <ActionIcon variant="default" size={30} aria-label="Rule actions">
              <Ellipsis size={16} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            {published && hasDraft && (
              <Menu.Item leftSection={<Undo2 size={14} />} onClick={() => setDialog('discard')}>
                Discard draft…
              </Menu.Item>
            )}
            <Menu.Item c="var(--mismatched)" leftSection={<Trash2 size={14} />} onClick={() => setDialog('delete')}>
              Delete…
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </header>
      {(draft.failure || refusal?.of === draft.rule) && (
        <div role="alert" className={classes.refusal}>
          <CircleAlert size={15} color="var(--mismatched)" />
          <p>
            <strong>{draft.failure ? 'The draft is not saved.' : 'Not published.'}</strong>{' '}
            {draft.failure ?? refusal?.message}
          </p>
          {draft.failure && (
            <button type="button" className="link" onClick={() => saveQuietly(id)}>
              Try again
            </button>
          )}
        </div>
      )}
      {breakages.length > 0 && (
        <FormDialog
          destructive
          title="Publishing would break these"
          action="Publish anyway"
          onSubmit={() => publishDraft(id, true)}
          onClose={() => setBreakages([])}
        >
          <ul className={classes.breakages} tabIndex={0}>
            {breakages.map(({ title, message }, place) => (
              <li key={place}>
                {title}
                <p className="muted">{message}</p>
              </li>
            ))}
          </ul>
          <p>They cannot run until you edit them.</p>
        </FormDialog>
      )}
      {dialog === 'discard' && (
        <FormDialog {...asking} title="Discard the draft?" action="Discard" onSubmit={() => discardDraft(id)}>
          <p>The rule and its examples go back to how they were published. This cannot be undone.</p>
        </FormDialog>
      )}
      {dialog === 'delete' && (
        <FormDialog {...asking} title={`Delete ${stored.name}?`} action="Delete" onSubmit={remove}>
          <p>The rule is removed from Assay, with its draft and examples. This cannot be undone.</p>
        </FormDialog>
      )}
    </>
  );
}
