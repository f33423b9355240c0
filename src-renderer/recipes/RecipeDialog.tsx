import { FormDialog } from '../components/FormDialog';
import { Select } from '../components/Select';
import { runJob } from '../state/jobs';
import { openChecksOf } from '../activity/notifications';
import { useDatasets } from '../state/workspace';
import { RecipeSteps } from '../steps/RecipeSteps';
import { describeRecipe, useOfferedRecipe } from './actions';

export function RecipeDialog() {
  const offered = useOfferedRecipe();
  const datasets = useDatasets();
  if (!offered) return null;
  const { fileName, recipe, datasetId } = offered;

  async function apply() {
    await runJob('recipes.apply', { datasetId, recipe });
    openChecksOf(datasetId);
  }

  return (
    <FormDialog
      title={`Apply the recipe ${fileName}`}
      action="Apply and run"
      onSubmit={apply}
      onClose={() => useOfferedRecipe.setState(null, true)}
    >
      <Select
        label="Dataset"
        data-autofocus
        data={datasets.map(({ id, name }) => ({ value: id, label: name }))}
        value={datasetId}
        onChange={(datasetId) => useOfferedRecipe.setState({ datasetId })}
      />
      <p>
        The recipe has {describeRecipe(recipe)}
        {recipe.columns.length > 0 && ', and column settings'}.{' '}
        {Object.keys(recipe.import).length > 0 && 'If its import settings differ, the file is read again with them.'}
      </p>
      <RecipeSteps recipe={recipe} />
    </FormDialog>
  );
}
