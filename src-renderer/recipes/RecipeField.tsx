import { Button, CloseButton } from '@mantine/core';
import { ScrollText } from 'lucide-react';
import { notifyFailure } from '../components/notify';
import { chooseRecipe, describeRecipe, type RecipeFile } from './actions';

export function RecipeField({ file, onChange }: { file?: RecipeFile; onChange: (file?: RecipeFile) => void }) {
  const icon = <ScrollText />;
  if (!file) {
    const choose = () => void chooseRecipe().then((chosen) => chosen && onChange(chosen), notifyFailure);
    return (
      <Button leftSection={icon} onClick={choose}>
        Use a recipe…
      </Button>
    );
  }
  return (
    <div className="line" style={{ maxWidth: 420 }}>
      {icon}
      <span className="truncate">
        {file.fileName}: {describeRecipe(file.recipe)}
      </span>
      <CloseButton size="sm" aria-label="Do not use the recipe" onClick={() => onChange()} />
    </div>
  );
}
