import { Button } from '@mantine/core';
import { toFailure } from '@shared/errors';
import type { Breakage } from '@shared/rules/procedures';
import type { Rule, RuleDefinition } from '@shared/rules/rule';
import { ChevronRight, CircleAlert, Trash2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { Banner } from '../../components/Banner';
import { askToConfirm } from '../../components/Confirmation';
import { LinkButton } from '../../components/LinkButton';
import { ActionsMenu } from '../../components/Menus';
import { ScreenHeader } from '../../components/Screen';
import { go } from '../../state/navigation';
import { RuleState } from '../RuleState';
import { breakagesOfDraft, deleteRule, discardDraft, publishDraft, saveQuietly, type Draft } from './drafts';
import classes from './editor.module.css';
import { UseInCheck } from './UseInCheck';

const confirmBreakages = (ruleId: string, breakages: Breakage[]) =>
  askToConfirm({
    title: 'Publishing would break these',
    action: 'Publish anyway',
    message: (
      <>
        <ul className={classes.breakages} tabIndex={0}>
          {breakages.map(({ title, message }, place) => (
            <li key={place}>
              {title}
              <p className="muted">{message}</p>
            </li>
          ))}
        </ul>
        <p>They cannot run until you edit them.</p>
      </>
    ),
    onConfirm: () => publishDraft(ruleId, true),
  });

export function EditorHeader({ stored, draft }: { stored: Rule; draft: Draft }) {
  const [publishing, setPublishing] = useState(false);
  const [refusal, setRefusal] = useState<{ of: RuleDefinition; message: string } | null>(null);

  const { id, published } = stored;
  const hasDraft = draft.unsaved || draft.basedOn > stored.updatedAt || stored.draft !== null;

  function publish() {
    setPublishing(true);
    setRefusal(null);
    void breakagesOfDraft(id)
      .then((found) => (found.length > 0 ? confirmBreakages(id, found) : publishDraft(id)))
      .catch((error) => setRefusal({ of: draft.rule, message: toFailure(error).message }))
      .finally(() => setPublishing(false));
  }
  const discard = () =>
    askToConfirm({
      title: 'Discard the draft?',
      action: 'Discard',
      message: 'The rule and its examples go back to how they were published. This cannot be undone.',
      onConfirm: () => discardDraft(id),
    });
  const remove = () =>
    askToConfirm({
      title: `Delete ${stored.name}?`,
      message: 'The rule is removed from Assay, with its draft and examples. This cannot be undone.',
      onConfirm: () => deleteRule(id).then(() => go({ screen: 'rules' })),
    });

  return (
    <>
      <div className={classes.top}>
        <ScreenHeader>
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
            <Button variant="filled" loading={publishing} onClick={publish}>
              Publish
            </Button>
          )}
          <ActionsMenu
            label="Rule actions"
            items={[
              published && hasDraft && { label: 'Discard draft…', icon: Undo2, onClick: discard },
              { label: 'Delete…', icon: Trash2, destructive: true, onClick: remove },
            ]}
          />
        </ScreenHeader>
      </div>
      {(draft.failure || refusal?.of === draft.rule) && (
        <Banner role="alert" tone="poor" icon={CircleAlert}>
          <p>
            <strong>{draft.failure ? 'The draft is not saved.' : 'Not published.'}</strong>{' '}
            {draft.failure ?? refusal?.message}
          </p>
          {draft.failure && <LinkButton onClick={() => saveQuietly(id)}>Try again</LinkButton>}
        </Banner>
      )}
    </>
  );
}
