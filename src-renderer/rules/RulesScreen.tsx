import { Button } from '@mantine/core';
import { AnswerNotice, FailureNotice } from '../components/Notice';
import { Page } from '../components/Page';
import { useAnswer } from '../state/answers';
import { go } from '../state/navigation';
import { BuiltInRules } from './BuiltInRules';
import { RuleEditor } from './editor/RuleEditor';
import { ImportRules } from './ImportRules';
import { OwnRules } from './OwnRules';

/** With an `id`, the editor of that rule. */
export function RulesScreen({ id }: { id: string }) {
  const { value: rules, ...answer } = useAnswer('rules.list', {});
  if (!rules) return <AnswerNotice of="rules" answer={answer} />;
  if (!id) {
    return (
      <Page title="Rules" width={1200}>
        <OwnRules rules={rules} />
        <ImportRules />
        <BuiltInRules />
      </Page>
    );
  }
  const rule = rules.find((other) => other.id === id);
  if (rule) return <RuleEditor rule={rule} />;
  return (
    <FailureNotice title="This rule is no longer in the workspace">
      <Button onClick={() => go({ screen: 'rules' })}>Show all rules</Button>
    </FailureNotice>
  );
}
