import { Radio } from '@mantine/core';
import { levels } from '../operations/wording';
import classes from '../checks/dialog.module.css';

export function LevelField({ level, onChange }: { level: number; onChange: (level: number) => void }) {
  return (
    <Radio.Group
      size="xs"
      label="Inference level"
      description="Each level adds to those before it."
      value={String(level)}
      onChange={(chosen) => onChange(Number(chosen))}
    >
      <div className={classes.levels}>
        {levels.map((adds, each) => (
          <label key={each}>
            <Radio size="xs" value={String(each)} />
            <span>Level {each}</span>
            <span className={each > level ? 'muted' : undefined}>{adds}</span>
          </label>
        ))}
      </div>
    </Radio.Group>
  );
}
