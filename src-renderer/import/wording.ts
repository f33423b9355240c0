import { fileFormats } from '@shared/import/formats';
import { delimiters, quotes, type AppliedSettings, type ImportSettings } from '@shared/import/import';
import { formatCount } from '@shared/wording';

export type SettingName = keyof ImportSettings;
export type SettingValue = NonNullable<ImportSettings[SettingName]>;

const yesOrNo = { true: 'Yes', false: 'No' };

const wording: Record<SettingName, { label: string; values?: Record<string, string> }> = {
  sheet: { label: 'Sheet' },
  encoding: { label: 'Encoding' },
  delimiter: { label: 'Delimiter', values: delimiters },
  quote: { label: 'Quote', values: quotes },
  escape: { label: 'Quotes in a cell', values: { doubled: 'Doubled', backslash: 'Backslash' } },
  skipSpaces: { label: 'Skip spaces', values: yesOrNo },
  skipLines: { label: 'Lines to skip' },
  headerRows: { label: 'Header rows', values: { 0: 'None' } },
  keepFooter: { label: 'Keep footer', values: yesOrNo },
};

export const settingNames = Object.keys(wording) as SettingName[];

/** The settings that a file was read with. Parquet has none. */
export const settingsIn = (applied: AppliedSettings): SettingName[] =>
  settingNames.filter((name) => applied[name] !== undefined);

export const settingLabel = (name: SettingName): string => wording[name].label;

export const formatSetting = (name: SettingName, value: SettingValue): string =>
  wording[name].values?.[String(value)] ?? (typeof value === 'number' ? formatCount(value) : String(value));

export const formatFileKind = ({ format, gzip, zstd }: AppliedSettings): string =>
  [fileFormats[format].label, gzip && 'gzip', zstd && 'zstd'].filter(Boolean).join(', ');
