import type { Recipe } from '@shared/recipes/recipe';
import { cleanseStepOf, sentenceOf, type Step } from '@shared/steps/step';
import { Abridged } from '../components/Abridged';
import { useRuleCatalog } from '../rules/catalog';
import classes from './steps.module.css';

/** Release 0.1.0 saved a fix as a check of this rule. */
const describe = (step: Step) =>
  step.step === 'cleanse' && step.rule === 'cleanse_cells'
    ? `Apply saved fixes to ${step.columns[0]}`
    : sentenceOf(step);

/** The steps that a recipe brings: its own, and then one for each check that also cleanses. */
export function RecipeSteps({ recipe: { steps, checks, rules } }: { recipe: Recipe }) {
  const known = [...rules, ...(useRuleCatalog() ?? [])];
  const cleanses = (rule: string) =>
    known.find(({ name }) => name.toLowerCase() === rule.toLowerCase())?.outputs.length;
  const all: Recipe['steps'] = [
    ...steps,
    ...checks.filter(({ rule, apply }) => apply !== false && cleanses(rule)).map(cleanseStepOf),
  ];
  if (all.length === 0) return <p>It has no steps, so it changes no cell.</p>;
  return (
    <div>
      <p>The dataset keeps its own steps, and gets those of these that it lacks:</p>
      <Abridged items={all} first={8}>
        {(shown) => (
          <ol className={classes.brought} aria-label="Steps of the recipe" tabIndex={0}>
            {shown.map((step, index) => (
              <li key={index}>
                {describe(step)}
                {step.dataset !== undefined && <span className="muted"> (for {step.dataset})</span>}
                {step.enabled === false && <span className="muted"> (switched off)</span>}
              </li>
            ))}
          </ol>
        )}
      </Abridged>
    </div>
  );
}
