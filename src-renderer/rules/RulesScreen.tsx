import { Button } from '@mantine/core';
import { FailureNotice, LoadingNotice } from '../components/Notice';
import { Page } from '../components/Page';
import { useAnswer } from '../state/answers';
import { go } from '../state/navigation';
import { BuiltInRules } from './BuiltInRules';
import { RuleEditor } from './editor/RuleEditor';
import { ImportRules } from './ImportRules';
import { OwnRules } from './OwnRules';
import classes from './rules.module.css';

/** With an `id`, the editor of that rule. */
export function RulesScreen({ id }: { id: string }) {
  const { value: rules, failure, retry } = useAnswer('rules.list', {});
  if (failure) {
    return <FailureNotice title="The rules could not be opened" message={failure.message} onRetry={retry} />;
  }
  if (!rules) return <LoadingNotice label="Opening the rules" />;
  if (!id) {
    return (
      <Page title="Rules">
        <div className={classes.panels}>
          <OwnRules rules={rules} />
          <ImportRules />
          <BuiltInRules />
        </div>
      </Page>
    );
  }
  const rule = rules.find((other) => other.id === id);
  if (rule) return <RuleEditor rule={rule} />;
  return (
    <FailureNotice title="This rule is no longer in the workspace">
      <Button variant="default" onClick={() => go({ screen: 'rules' })}>
        Show all rules
      </Button>
    </FailureNotice>
  );
}
