import { writeName } from '@shared/rules/expression-text';
import { Select } from '../../components/Select';
import { ExpressionEditor } from '../../expression/ExpressionEditor';
import { freeName } from '../wording';
import classes from './editor.module.css';
import { changing, impliedInput, namesOf, renamingOutput } from './edits';
import { NameField } from './NameField';
import { RemoveButton, Section, vocabularyOf, type PartProps } from './parts';

export function Outputs({ rule, problems, edit }: PartProps) {
  const { outputs, inputs } = rule;
  function add() {
    const { name, dataType } =
      inputs.find((input) => !outputs.some(({ replaces }) => replaces === input.name)) ?? inputs[0]!;
    const expression = dataType === 'STRING' ? `trim(${writeName(name)})` : writeName(name);
    const output = { name: freeName(`out_${name.slice(0, 190)}`, namesOf(outputs)), expression, replaces: name };
    edit(changing({ outputs: [...outputs, output] }));
  }
  return (
    <Section
      title="Cleansed outputs"
      hint="New values for each row, to export or to keep."
      noun="an output"
      onAdd={add}
    >
      {outputs.map((output, index) => {
        const which = `output ${index + 1}`;
        const implied = impliedInput(output.name, rule);
        const change = (part: Partial<typeof output>) =>
          edit(changing({ outputs: outputs.with(index, { ...output, ...part }) }));
        return (
          <div key={index} className={classes.card}>
            <div className={classes.line}>
              <NameField
                flex={1}
                aria-label={`Name of ${which}`}
                prefix="out_"
                name={output.name}
                taken={namesOf(outputs)}
                onRename={(name) => edit(renamingOutput(index, name))}
              />
              <Select
                w={190}
                aria-label={`What ${which} replaces`}
                data={[
                  { value: '', label: 'Is a new column', disabled: implied !== undefined },
                  ...inputs.map(({ name }) => ({ value: name, label: `Replaces ${name}` })),
                ]}
                value={output.replaces ?? implied ?? ''}
                onChange={(value) => change({ replaces: value || undefined })}
              />
              <RemoveButton of={which} onClick={() => edit(renamingOutput(index, null))} />
            </div>
            <ExpressionEditor
              {...vocabularyOf(rule)}
              label={`Expression of ${which}`}
              value={output.expression}
              problem={problems.find((problem) => problem.part === 'outputs' && problem.index === index)}
              onChange={(expression) => change({ expression })}
            />
          </div>
        );
      })}
    </Section>
  );
}
