import { existsSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { driving, resources, runs, scratch } from '../support/assay';
import { assay as command } from '../support/cli';
import { parcels } from '../support/deliveries.mjs';

const files = scratch();
const deliveries = {
  'january.csv': parcels(1),
  'february.csv': parcels(2),
  'march.csv': parcels(3),
  'renamed.csv': parcels(4).replace('carrier', 'service'),
};
const cleansers = [
  { rule: 'cleanse_number', columns: ['kilos'] },
  { rule: 'cleanse_date', columns: ['sent'] },
  { rule: 'cleanse_email', columns: ['email'] },
  { rule: 'cleanse_text', columns: ['town'], params: { case: 'upper' } },
  { rule: 'cleanse_text', columns: ['carrier'], params: { case: 'lower' }, filter: `region = 'North'` },
  { rule: 'weigh', columns: ['kilos'] },
];
/** Its new column shows how the weights were read, and which form of the rule ran. */
const weigh = (factor) => ({
  name: 'weigh',
  inputs: [{ name: 'kilos', dataType: 'DECIMAL' }],
  conditions: [{ name: 'heavy', when: 'kilos > 9000', result: 'INVALID' }],
  outputs: [{ name: 'out_grams', expression: `kilos * ${factor}` }],
});
const settings = [
  ['kilos', { decimalMark: ',' }],
  ['kilos', { decimalMark: '.' }],
  ['kilos', { type: 'string' }],
  ['kilos', { businessImpact: 10 }],
  ['sent', { dateOrder: 'mdy' }],
  ['sent', { dateOrder: 'dmy' }],
  ['id', { type: 'string', shouldBeUnique: true }],
];
const nth = (items, choice) => items[choice % items.length];

/** Each takes the user's choice as a number. One with nothing to choose from does nothing. */
const actions = {
  async fix({ call, finish, act, datasetId }, choice) {
    await finish(call('problems.find', { datasetId }));
    const { findings } = await call('problems.get', { datasetId });
    const mendable = findings.filter(({ suspects }) => suspects.some(({ suggestion }) => suggestion !== null));
    if (mendable.length > 0) await act('problems.fix', { findingId: nth(mendable, choice).id });
  },
  'add a cleanser as a check': ({ call, datasetId }, choice) =>
    call('checks.add', { datasetId, specs: [nth(cleansers, choice)] }),
  async 'apply a cleanser'({ call, act, datasetId }, choice) {
    const [{ id }] = await call('checks.add', { datasetId, specs: [nth(cleansers, choice)] });
    await act('cleansing.apply', choice % 5 ? { checkIds: [id] } : {});
  },
  'remove duplicates': ({ act }, choice) =>
    act('duplicates.remove', { columns: nth([undefined, [1], [3, 6]], choice) }),
  async 'remove fuzzy duplicates'({ call, finish, act, datasetId }, choice) {
    await finish(call('matching.find', { datasetId, columns: [1, 2, 3, 5] }));
    const matchingId = (await call('matching.get', { datasetId })).id;
    const [group] = await call('matching.rows', { datasetId, matchingId });
    if (group) await act('matching.remove', { matchingId, survivors: [nth(group.rows, choice)] });
  },
  async 'switch a step'({ act, detail }, choice) {
    const step = nth((await detail()).steps, choice);
    if (step) await act('steps.switch', { stepId: step.id, enabled: !step.enabled });
  },
  async 'remove a step'({ act, detail }, choice) {
    const step = nth((await detail()).steps, choice);
    if (step) await act('steps.remove', { stepIds: [step.id] });
  },
  'set a column'({ act }, choice) {
    const [name, chosen] = nth(settings, choice);
    return act('columns.configure', { columns: [{ name, settings: chosen }] });
  },
  'read again': ({ act }, choice) =>
    act('imports.reread', {
      settings: nth([{}, { delimiter: ';' }, { encoding: 'windows-1252' }, { headerRows: 0 }], choice),
    }),
  async 'republish the rule'({ call, ruleId }, choice) {
    await call('rules.save', { ruleId, definition: weigh(2 + choice) });
    await call('rules.publish', { ruleId });
  },
  deliver({ act }, choice) {
    const [name, text] = nth(Object.entries(deliveries), choice);
    return act('imports.start', { path: files.write(text, name) });
  },
  async 'go back'({ act, detail }, choice) {
    await act('datasets.useDelivery', { versionId: nth((await detail()).versions, choice).deliveryId });
  },
  restart: ({ restart }) => restart(),
};
const often = ['fix', 'apply a cleanser', 'apply a cleanser', 'set a column'];

test(
  'after any actions, the saved recipe makes of the original file just what the workspace exports',
  { timeout: runs(8).numRuns * 60_000 },
  async () => {
    const action = fc.tuple(fc.constantFrom(...Object.keys(actions), ...often), fc.nat(83));
    const series = fc.noBias(fc.array(action, { minLength: 1, maxLength: 16, size: 'max' }));
    const replays = fc.asyncProperty(
      series,
      fc.constantFrom('recipe.yaml', 'recipe.json'),
      async (taken, recipeName) => {
        const folder = files.path('workspace');
        let assay = await openAssay({ folder, resources });
        const { call, ended, finish, load } = driving(() => assay, files);
        try {
          const { id: ruleId } = await call('rules.save', { definition: weigh(1000) });
          await call('rules.publish', { ruleId });
          const { id: datasetId } = await load(deliveries['january.csv'], { name: 'january.csv' });
          const detail = () => call('datasets.get', { datasetId });
          const act = (name, input) => finish(call(name, { datasetId, ...input }));
          const restart = async () => {
            await assay.close();
            assay = await openAssay({ folder, resources });
          };
          for (const [name, choice] of taken)
            await actions[name]({ call, finish, act, detail, restart, datasetId, ruleId }, choice).catch((error) => {
              // The user may ask for what does not fit, such as a cleanser for a column that is gone.
              if (!['invalid_input', 'conflict'].includes(error.code)) throw error;
            });
          for (const job of await call('jobs.list')) await ended(job);

          const [recipe, exported, cleaned] = [recipeName, 'exported.csv', 'cleaned.csv'].map((name) =>
            files.path(name),
          );
          await call('recipes.save', { datasetId, path: recipe });
          await act('exports.table', { path: exported });
          const { version, misfit } = await detail();
          const original = files.write(deliveries[version.fileName], version.fileName);
          const { status, stderr } = command(['clean', original, '--recipe', recipe, '--out', cleaned]);
          expect([status, existsSync(cleaned)], stderr).toEqual(misfit ? [2, false] : [0, true]);
          if (misfit) expect(stderr).toContain(misfit.cause);
          else expect(readFileSync(cleaned, 'latin1')).toBe(readFileSync(exported, 'latin1'));
        } finally {
          await assay.close();
        }
      },
    );
    await fc.assert(replays, { ...runs(8), endOnFailure: !process.env.ASSAY_SHRINK });
  },
);
