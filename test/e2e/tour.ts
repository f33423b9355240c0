import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type App } from './app';

/** Calls a procedure as the page does, and waits for its job if it starts one. */
export async function ask(app: App, name: string, input = {}) {
  const answer = await app.page.evaluate(([name, input]) => window.assay.call(name, input), [name, input]);
  if (answer.failure) throw new Error(answer.failure.message);
  const { value: result } = answer;
  if (name === 'jobs.wait') expect(result.error).toBeNull();
  return name !== 'jobs.wait' && result?.status === 'queued' ? ask(app, 'jobs.wait', { jobId: result.id }) : result;
}

/** Waits until no job runs and nothing is loading. */
export async function atRest(app: App) {
  await expect
    .poll(async () => (await ask(app, 'jobs.list')).filter(({ endedAt }) => !endedAt), { timeout: 60_000 })
    .toEqual([]);
  await expect(app.page.locator('[aria-busy=true], .mantine-Loader-root, .mantine-Skeleton-root')).toHaveCount(0);
  await expect(app.page.getByText(/went wrong/)).toHaveCount(0);
}

/** Takes a table through every screen, and calls `look` on each once it is at rest. It leaves `report.html` and `report.pdf`. */
export async function tour(app: App, name: string, text: string, look?: (where: string) => Promise<void>) {
  const rest = async (where: string) => {
    await atRest(app);
    await look?.(where);
  };
  /** Every part of a screen that a row of choices leads to. */
  const sections = async (where: string) => {
    await rest(where);
    const choices = app.page.getByRole('main').getByRole('radiogroup').first().locator('label:not([data-disabled])');
    for (let index = 1; index < (await choices.count()); index++) {
      await choices.nth(index).click();
      await rest(`${where} ${index + 1}`);
    }
  };

  await app.import(`${name}.csv`, Buffer.from(text));
  const [{ id: datasetId }] = await ask(app, 'datasets.list');
  const changed = text.replaceAll('"7.5"', '"8.5"') + text.slice(text.lastIndexOf('\n"') + 1);
  await ask(app, 'imports.start', { datasetId, path: app.file(`${name}.txt`, Buffer.from(changed)) });
  const { variables } = await ask(app, 'profiles.get', { datasetId });
  const specs = variables.map(({ name }) => ({ rule: 'unique', columns: [name], reason: name }));
  await ask(app, 'checks.add', { datasetId, specs });
  const values = { [name]: 'x' };
  await ask(app, 'steps.add', { datasetId, steps: [{ step: 'replace', column: variables[1].name, values }] });
  await ask(app, 'analyses.run', { datasetId });
  await ask(app, 'relations.cluster', { datasetId, columns: [0, 2] });

  for (const tab of await app.page.getByRole('tab').allInnerTexts()) {
    const label = /^\p{L}+/u.exec(tab)![0];
    await app.openTab(label);
    await sections(label);
    if (label === 'Columns') {
      for (const index of [1, 0])
        await app.page
          .getByRole('tabpanel')
          .getByRole('listitem')
          .getByRole('button', { expanded: false })
          .nth(index)
          .click();
      await rest('Column');
    }
  }
  await app.button('Steps 1').click();
  await app.button(/^Replace 1 value/).click();
  await app.page.getByRole('dialog').getByRole('table').waitFor();
  await rest('Steps');
  await app.page.keyboard.press('Escape');
  for (const format of ['html', 'pdf'])
    await ask(app, 'reports.save', {
      datasetId,
      format,
      showPersonalData: true,
      path: join(app.folder, `report.${format}`),
    });

  const folder = join(app.folder, name);
  mkdirSync(folder);
  writeFileSync(join(folder, `${name}.csv`), text);
  const store = await ask(app, 'datastores.add', {
    name: `Store ${name}`,
    connection: { kind: 'folder', path: folder },
  });
  const { id: operationId } = await ask(app, 'operations.run', {
    settings: { type: 'profile', datastoreId: store.id },
  });
  expect((await ask(app, 'operations.wait', { operationId })).status).toBe('success');
  await app.page.getByText(`Store ${name}`, { exact: true }).first().click();
  await rest('Datastore');
  for (const screen of ['Activity', 'Rules', 'Pipelines', 'Settings']) {
    await app
      .button(new RegExp(`^${screen}`))
      .first()
      .click();
    await sections(screen);
  }
  await app.answerDialogs(join(folder, `${name}.csv`));
  await app.menu('Open with Settings');
  await app.page.getByRole('dialog').getByRole('table').waitFor();
  await rest('Import');
}
