import type { AppliedSettings, ImportSettings } from '@shared/import/import';
import { Fact } from '../components/Facts';
import { formatFileKind, formatSetting, settingLabel, settingNames } from './wording';

export function SettingFacts({ applied, given }: { applied: AppliedSettings; given: ImportSettings }) {
  return (
    <>
      <Fact label="Format">{formatFileKind(applied)}</Fact>
      {settingNames.map((name) => {
        const value = applied[name];
        if (value === undefined) return null;
        return (
          <Fact key={name} label={settingLabel(name)}>
            {formatSetting(name, value)}
            {given[name] !== undefined && <span className="muted"> (your choice)</span>}
          </Fact>
        );
      })}
    </>
  );
}
