import { AssayError } from '@shared/errors';
import type { ImportSettings } from '@shared/import/import';
import { previewTable, type FileToRead } from '../../engine/import/read-table';
import { listed } from '../../engine/rules/built-in';
import type { Session } from '../../engine/sql/session';
import type { Context } from '../context';

/**
 * The settings for a dataset's next file: those that the user chose for the version in use, unless the file comes with
 * others. Throws if what was chosen then would misread this file.
 */
export async function carrySettings(
  { datasets, results }: Context,
  session: Session,
  datasetId: string,
  file: FileToRead,
): Promise<ImportSettings> {
  const { name, version } = datasets.get(datasetId);
  const settings = { ...version.settings, ...file.settings };
  const carried = (Object.keys(version.settings) as (keyof ImportSettings)[]).filter(
    (key) => settings[key] === version.settings[key],
  );
  if (carried.length === 0) return settings;

  const misfit = (cause: string) => {
    const chosen = listed(
      carried.map((key) => `${key} ${JSON.stringify(settings[key])}`),
      'and',
    );
    const message = `${file.fileName} does not fit the settings that were chosen for ${name} (${chosen}). ${cause} Import it with other settings.`;
    return new AssayError('invalid_input', message);
  };
  const previewWithout = (keys: string[]) => {
    const rest = Object.fromEntries(Object.entries(settings).filter(([key]) => !keys.includes(key)));
    return previewTable(session, { ...file, settings: rest }).catch((error: unknown) => {
      if (error instanceof AssayError) return error;
      throw error;
    });
  };

  const preview = await previewWithout([]);
  if (preview instanceof AssayError) {
    // A file that no settings can read is refused for its own fault.
    throw (await previewWithout(carried)) instanceof AssayError ? preview : misfit(preview.message);
  }
  const unicode = preview.notes.find(({ kind }) => kind === 'wrong_encoding')?.choices?.at(-1);
  if (unicode && carried.includes('encoding')) throw misfit(`It is in ${unicode.encoding}.`);

  // A column may truly be gone, which is for the checks to say. The settings are to blame only if detection finds it.
  const { variables } = await results.profileOf(datasets.deliveryOf(version));
  const lacking = (columns: string[]) => {
    const present = new Set(columns);
    return variables.flatMap((variable) => (present.has(variable.name) || variable.overflow ? [] : [variable.name]));
  };
  const lost = lacking(preview.columns);
  if (lost.length === 0) return settings;
  for (const keys of [carried.filter((key) => key !== 'sheet'), carried]) {
    const detected = await previewWithout(keys);
    if (!(detected instanceof AssayError) && lacking(detected.columns).length < lost.length)
      throw misfit(`Read that way, it lacks ${listed(lost, 'and', 10)}.`);
  }
  return settings;
}
