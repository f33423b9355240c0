import { Radio } from '@mantine/core';
import { levels } from '../operations/wording';
import classes from './inference.module.css';

export function LevelField({ level, onChange }: { level: number; onChange: (level: number) => void }) {
  return (
    <Radio.Group
      size="xs"
      label="Inference level"
      description="Each level adds to those before it."
      value={String(level)}
      onChange={(chosen) => onChange(Number(chosen))}
    >
      {levels.map((adds, each) => (
        <label key={each} className={classes.level}>
          <Radio size="xs" value={String(each)} />
          <span>Level {each}</span>
          <span className={each > level ? 'muted' : undefined}>{adds}</span>
        </label>
      ))}
    </Radio.Group>
  );
}
