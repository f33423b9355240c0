import { Checkbox, Loader } from '@mantine/core';
import {
  businessImpacts,
  columnSettings,
  dateOrders,
  type ColumnSettings,
  type ReadingSetting,
  type Variable,
} from '@shared/columns/profile';
import { useState } from 'react';
import { optionsOf, Select } from '../components/Select';
import { useDataset } from '../datasets/context';
import { configureColumn } from './configure';
import { override } from '../state/overrides';
import { typeTraits } from './column-types';
import classes from './columns.module.css';

const typeLabels = Object.fromEntries(
  columnSettings.shape.type.unwrap().options.map((type) => [type, typeTraits[type].label]),
);
const decimalMarks = { '.': 'Point: 1.5', ',': 'Comma: 1,5' };
const lastYears = [1999, 2009, 2019, 2029, 2039, 2049, 2068, 2099];
const centuriesWith = (own: number) =>
  Object.fromEntries([...lastYears, own].map((year) => [year, `${year - 99} to ${year}`]));
const impactsWith = (own: number) =>
  [...new Set([10, 5, 1, own])]
    .sort((a, b) => b - a)
    .map((weight) => ({ value: String(weight), label: businessImpacts[weight] ?? String(weight) }));

export function ColumnSettingsForm({ variable, column }: { variable: Variable; column: number }) {
  const dataset = useDataset();
  const saved = dataset.columnSettings[column] ?? {};
  // Shown at once, while the profile catches up.
  const [pending, setPending] = useState<ColumnSettings[]>([]);
  const settings = pending.reduce(override, saved);
  const { reading, type } = variable;
  const { family, label: typeLabel } = typeTraits[type];
  const declared = dataset.version.declaredTypes?.find((other) => other.column === variable.name);
  const irregular = !reading.plain || variable.countMismatched > 0;

  function change(to: ColumnSettings) {
    setPending((changes) => [...changes, to]);
    void configureColumn(dataset.id, variable.name, to).then(() => setPending((changes) => changes.slice(1)));
  }

  function detectable(name: ReadingSetting, label: string, labels: Record<string, string>) {
    const inUse = name === 'type' ? typeLabel : labels[reading[name] ?? ''];
    const origin = name === 'type' && declared?.type ? 'declared' : 'detected';
    const automatic = inUse && !saved[name] ? `${inUse} (${origin})` : 'Detect';
    return (
      <Select
        label={label}
        w={200}
        data={[{ value: '', label: automatic }, ...optionsOf(labels)]}
        value={String(settings[name] ?? '')}
        onChange={(value) => change({ [name]: (name === 'lastYear' ? Number(value) : value) || undefined })}
      />
    );
  }

  return (
    <div className={classes.settings} role="group" aria-label="Column settings">
      {detectable('type', 'Type', typeLabels)}
      {(type === 'number' || (family === 'number' && irregular) || settings.decimalMark) &&
        detectable('decimalMark', 'Decimal mark', decimalMarks)}
      {((family === 'time' && irregular) || settings.dateOrder) && detectable('dateOrder', 'Date order', dateOrders)}
      {reading.lastYear && detectable('lastYear', 'Two-digit years', centuriesWith(reading.lastYear))}
      <Select
        label="Business impact"
        w={120}
        data={impactsWith(settings.businessImpact ?? variable.businessImpact)}
        value={String(settings.businessImpact ?? variable.businessImpact)}
        onChange={(value) => change(columnSettings.parse({ businessImpact: Number(value) }))}
      />
      <div className={classes.switches}>
        <Checkbox
          label="Allow missing"
          checked={settings.allowNull ?? variable.allowNull}
          onChange={(event) => change({ allowNull: event.currentTarget.checked })}
        />
        <Checkbox
          label="Should be unique"
          checked={settings.shouldBeUnique ?? variable.shouldBeUnique}
          onChange={(event) => change({ shouldBeUnique: event.currentTarget.checked })}
        />
        {pending.length > 0 && <Loader size={14} color="gray" role="status" aria-label="Updating the profile" />}
      </div>
    </div>
  );
}
