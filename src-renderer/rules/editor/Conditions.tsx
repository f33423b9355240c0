import { SegmentedControl } from '@mantine/core';
import { expressionOf, type ConditionForm } from '@shared/rules/condition-form';
import { writeName } from '@shared/rules/expression-text';
import { CircleCheck, CircleX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { askToConfirm } from '../../components/Confirmation';
import { Select } from '../../components/Select';
import { ExpressionEditor } from '../../expression/ExpressionEditor';
import { resultLabels } from '../wording';
import classes from './editor.module.css';
import { changing, declaredIn, formOf, namesOf, newCondition, newForm, type Condition } from './edits';
import { FormGroup } from './FormGroup';
import { NameField } from './NameField';
import { OrderButtons, Section, vocabularyOf, type PartProps } from './parts';

export function Conditions(part: PartProps) {
  const { rule, edit } = part;
  const { conditions, kind } = rule;
  // A card keeps its view, its focus and its undo history as it moves.
  const [order, setOrder] = useState<number[]>([]);
  const cards = order.length === conditions.length ? order : conditions.map((_, index) => index);
  function rearrange(change: <Item>(list: Item[]) => Item[]) {
    setOrder(change(cards));
    edit(changing({ conditions: change(conditions) }));
  }
  function add() {
    setOrder([...cards, Math.max(-1, ...cards) + 1]);
    edit(changing({ conditions: [...conditions, newCondition(declaredIn(rule), conditions)] }));
  }
  const rows =
    kind === 'AGGREGATION'
      ? { lead: 'Every row gets the result of its group.', noun: 'the rows of a group' }
      : { lead: 'Each row is joined to the rows of the other dataset that share its key.', noun: 'the joined rows' };

  return (
    <Section title="Conditions" hint="The first that holds decides the row." noun="a condition" onAdd={add}>
      {conditions.map((_, index) => (
        <ConditionCard key={cards[index]} {...part} index={index}>
          <OrderButtons of={`condition ${index + 1}`} index={index} count={conditions.length} onChange={rearrange} />
        </ConditionCard>
      ))}
      <div className={classes.otherwise}>
        {conditions.length > 0 ? 'Otherwise the row is' : 'Every row is'}
        <ResultField
          label="Otherwise"
          result={rule.otherwise}
          onChange={(otherwise) => edit(changing({ otherwise }))}
        />
      </div>
      <ul className={classes.note}>
        <li>
          A comparison with a missing cell does not hold, not even “is not”. Ask for it with “is missing”, or IS NULL.
        </li>
        {kind !== 'ROW' && (
          <li>
            {rows.lead} A condition may use sum(), count() and the like over {rows.noun}. One without them holds if it
            holds for any of those rows.
          </li>
        )}
        <li>
          Arithmetic on numbers is exact to six decimal places. Add days to a date with <code>+ to_days(n)</code> or{' '}
          <code>+ INTERVAL 3 DAY</code>.
        </li>
      </ul>
    </Section>
  );
}

type Result = Condition['result'];

function ResultField(props: { label: string; result: Result; onChange: (result: Result) => void }) {
  const { label, result, onChange } = props;
  return (
    <Select
      w={106}
      flex="none"
      aria-label={label}
      leftSection={result === 'VALID' ? <CircleCheck color="var(--good)" /> : <CircleX color="var(--mismatched)" />}
      options={resultLabels}
      value={result}
      onChange={onChange}
    />
  );
}

function ConditionCard({ rule, problems, edit, index, children }: PartProps & { index: number; children: ReactNode }) {
  const { conditions } = rule;
  const condition = conditions[index]!;
  const declared = declaredIn(rule);
  const form = formOf(condition, declared);
  const [writing, setWriting] = useState(false);

  const which = `condition ${index + 1}`;
  const problem = problems.find((other) => other.part === 'conditions' && other.index === index);

  const change = (part: Partial<Condition>) =>
    edit(changing({ conditions: conditions.with(index, { ...condition, ...part }) }));
  function fill(filled: ConditionForm) {
    setWriting(false);
    change({ form: filled, when: expressionOf(filled, declared).when });
  }
  function show(view: string) {
    const showForm = () => fill(condition.form ?? newForm(declared));
    if (view === 'Expression' || form) setWriting(view === 'Expression');
    else if (!condition.when.trim()) showForm();
    else
      askToConfirm({
        title: 'Replace the expression with a form?',
        action: 'Replace',
        message: 'The form cannot show an expression that was typed, so what you typed is lost.',
        onConfirm: showForm,
      });
  }

  return (
    <div className={classes.card} role="group" aria-label={`Condition ${index + 1}`}>
      <div className={classes.line}>
        <span className={classes.place}>{index + 1}</span>
        <NameField
          flex={1}
          aria-label={`Name of ${which}`}
          name={condition.name}
          taken={namesOf(conditions)}
          onRename={(name) => change({ name })}
        />
        <ResultField label={`Result of ${which}`} result={condition.result} onChange={(result) => change({ result })} />
        {children}
      </div>
      <div className={classes.logicOf}>
        <SegmentedControl
          className={classes.view}
          aria-label={`How ${which} is written`}
          data={['Form', 'Expression']}
          value={form && !writing ? 'Form' : 'Expression'}
          onChange={show}
        />
        {form && !writing ? (
          <>
            <FormGroup form={form} rule={rule} depth={0} onChange={fill} />
            {problem && condition.when && (
              <p role="alert" className={classes.fault}>
                {problem.message}
              </p>
            )}
          </>
        ) : (
          <>
            <p className={classes.match}>When this holds</p>
            <ExpressionEditor
              {...vocabularyOf(rule)}
              label={`Expression of ${which}`}
              placeholder={`${writeName(declared[0]!.name)} IS NULL`}
              value={condition.when}
              problem={problem}
              onChange={(when) => {
                setWriting(true);
                change({ when });
              }}
            />
          </>
        )}
      </div>
    </div>
  );
}
