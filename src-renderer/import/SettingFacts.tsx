import type { AppliedSettings, ImportSettings } from '@shared/import/import';
import { Fact } from '../components/Facts';
import { formatFileKind, formatSetting, settingLabel, settingsIn } from './wording';

export function SettingFacts({ applied, given }: { applied: AppliedSettings; given: ImportSettings }) {
  return (
    <>
      <Fact label="Format">{formatFileKind(applied)}</Fact>
      {settingsIn(applied).map((name) => (
        <Fact key={name} label={settingLabel(name)}>
          {formatSetting(name, applied[name]!)}
          {given[name] !== undefined && <span className="muted"> (your choice)</span>}
        </Fact>
      ))}
    </>
  );
}
