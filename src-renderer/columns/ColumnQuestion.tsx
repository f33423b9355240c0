import { Button } from '@mantine/core';
import type { Question } from '@shared/columns/profile';
import { CircleQuestionMark } from 'lucide-react';
import { useState } from 'react';
import { useDataset } from '../datasets/context';
import { configureColumn } from './configure';
import { Callout } from '../components/Banner';

export function ColumnQuestion({ name, question }: { name: string; question: Question }) {
  const { id } = useDataset();
  const [chosen, setChosen] = useState<string | null>(null);
  return (
    <Callout icon={CircleQuestionMark} style={{ flexWrap: 'wrap' }} role="group" aria-label={`Question about ${name}`}>
      <p style={{ flexBasis: 280 }}>
        <strong>{name}:</strong> {question.message}
      </p>
      {question.choices.map(({ label, settings, assumed }) => (
        <Button
          key={label}
          loading={chosen === label}
          disabled={chosen !== null}
          rightSection={assumed && <span className="muted">assumed</span>}
          onClick={() => {
            setChosen(label);
            void configureColumn(id, name, settings).then(() => setChosen(null));
          }}
        >
          {label}
        </Button>
      ))}
    </Callout>
  );
}
