import { NumberInput } from '@mantine/core';
import { delimiters, encodings, quotes, type AppliedSettings, type ImportSettings } from '@shared/import/import';
import { formatNamed } from '@shared/import/formats';
import { Select } from '../components/Select';
import { formatSetting, settingLabel, settingNames, settingsIn, type SettingName, type SettingValue } from './wording';
import classes from './import.module.css';

const rarerDelimiters = [...':~^!#$%&*+-./=?@\\_'];

const choices: Record<Exclude<SettingName, 'skipLines' | 'sheet'>, SettingValue[]> = {
  encoding: Object.keys(encodings),
  delimiter: [...Object.keys(delimiters), ...rarerDelimiters],
  quote: Object.keys(quotes),
  escape: ['doubled', 'backslash'],
  skipSpaces: [true, false],
  headerRows: [0, 1, 2, 3, 4, 5],
  keepFooter: [true, false],
};

/** For a file that no settings have read yet, only its name tells the format. */
function likelySettings(fileName: string): SettingName[] {
  const format = formatNamed(fileName);
  if (format === 'parquet') return [];
  if (format === 'xlsx') return ['skipLines', 'headerRows', 'keepFooter'];
  if (format === 'json') return ['encoding'];
  return settingNames.filter((setting) => setting !== 'sheet');
}

interface Props {
  fileName: string;
  applied?: AppliedSettings;
  /** Whether `applied` came from `settings`, and so tells what is detected. */
  current: boolean;
  settings: ImportSettings;
  onChange: (change: ImportSettings) => void;
}

export function SettingFields({ fileName, applied, current, settings, onChange }: Props) {
  const offered = applied ? settingsIn(applied) : likelySettings(fileName);
  // One that was given is always shown, since it may be what keeps the file from being read.
  const names = settingNames.filter((name) => offered.includes(name) || settings[name] !== undefined);
  if (names.length === 0) return <p className="muted">This kind of file has nothing to set.</p>;

  function field(name: SettingName) {
    const given = settings[name];
    const detected = current && given === undefined ? applied?.[name] : undefined;
    const automatic = detected === undefined ? 'Detect' : `${formatSetting(name, detected)} (detected)`;
    const common = { label: settingLabel(name), 'data-given': given !== undefined || undefined };

    if (name === 'skipLines') {
      return (
        <NumberInput
          key={name}
          {...common}
          placeholder={automatic}
          min={0}
          max={1000}
          clampBehavior="strict"
          allowDecimal={false}
          allowNegative={false}
          value={settings.skipLines ?? ''}
          onChange={(lines) => onChange({ skipLines: lines === '' ? undefined : Number(lines) })}
        />
      );
    }

    const known = name === 'sheet' ? (applied?.sheets ?? []) : choices[name];
    const values = given === undefined || known.includes(given) ? known : [...known, given];
    return (
      <Select
        key={name}
        {...common}
        data={[
          { value: '-1', label: automatic },
          ...values.map((value, index) => ({ value: String(index), label: formatSetting(name, value) })),
        ]}
        value={String(given === undefined ? -1 : values.indexOf(given))}
        onChange={(value) => onChange({ [name]: values[Number(value)] })}
      />
    );
  }

  return <div className={classes.settings}>{names.map(field)}</div>;
}
