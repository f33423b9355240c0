import { Modal } from '@mantine/core';
import type { RuleSummary } from '@shared/rule';
import { useState } from 'react';
import { blankSheet, type Shape } from './sample/sheet';
import { SamplePane } from './sample/SamplePane';
import { useTrial } from './sample/useTrial';

export const canTry = ({ parameters }: RuleSummary): boolean => !parameters.some(({ kind }) => kind === 'dataset');

export function TryDialog({ rule, onClose }: { rule: RuleSummary; onClose: () => void }) {
  const [sheet, setSheet] = useState(blankSheet);
  const trial = useTrial(rule.name, sheet);
  const shape: Shape = {
    inputs: rule.inputs,
    joinedInputs: rule.joinedInputs,
    parameters: rule.parameters.map((parameter) => ({ ...parameter, default: parameter.default?.toString() })),
    outputs: rule.outputs,
    conditions: [],
  };
  return (
    <Modal opened title={rule.title} size={820} onClose={onClose}>
      <p className="muted" style={{ marginBottom: 14 }}>
        {rule.description}
      </p>
      <SamplePane shape={shape} sheet={sheet} trial={trial} onChange={setSheet} />
    </Modal>
  );
}
