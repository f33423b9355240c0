import { Button, CloseButton, Group } from '@mantine/core';
import { ScrollText } from 'lucide-react';
import { notifyFailure } from '../components/notify';
import { chooseRecipe, describeRecipe, type RecipeFile } from './actions';

export function RecipeField({ file, onChange }: { file?: RecipeFile; onChange: (file?: RecipeFile) => void }) {
  const icon = <ScrollText size={14} />;
  if (!file) {
    const choose = () => void chooseRecipe().then((chosen) => chosen && onChange(chosen), notifyFailure);
    return (
      <Button variant="default" leftSection={icon} onClick={choose}>
        Use a recipe…
      </Button>
    );
  }
  return (
    <Group gap={6} maw={420} ml={4} wrap="nowrap">
      {icon}
      <span className="truncate">
        {file.fileName}: {describeRecipe(file.recipe)}
      </span>
      <CloseButton size="sm" aria-label="Do not use the recipe" onClick={() => onChange()} />
    </Group>
  );
}
