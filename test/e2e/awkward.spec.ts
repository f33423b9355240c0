import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { awkwardCsv, awkwardName, awkwardTexts, injected, markup } from '../faults/awkward';
import { expect, test } from './app';
import { tour } from './tour';

test('awkward cells, headers and names stay text on every screen and in the report', async ({ app }) => {
  test.slow();
  await app.page.evaluate((selector) => {
    window.everInjected = false;
    const observer = new MutationObserver(() => (window.everInjected ||= document.querySelector(selector) !== null));
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  }, injected);

  const showing = [];
  await tour(app, awkwardName, awkwardCsv, async (where) => {
    // A chart's tooltip is made only under the pointer.
    for (const chart of await app.page.getByRole('main').locator('[_echarts_instance_]:visible').all()) {
      await chart.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await chart.boundingBox();
      await app.page.mouse.move(x + width * 0.2, y + height * 0.2);
      await app.page.mouse.move(x + width * 0.8, y + height * 0.7, { steps: 8 });
    }
    expect([where, await app.page.evaluate(() => Object.keys(Object.prototype))]).toEqual([where, []]);
    expect([where, await app.page.evaluate(() => window.everInjected)]).toEqual([where, false]);
    const parts = await app.page.locator('[role=tabpanel], [role=dialog]').allTextContents();
    if (parts.join().includes(markup)) showing.push(where);
  });
  expect(showing).toEqual(
    expect.arrayContaining(['Columns', 'Rows', 'Checks', 'Relations 2', 'Compare', 'Export', 'Import']),
  );

  const report = await app.page.evaluate(
    ([html, selector]) => {
      const parsed = new DOMParser().parseFromString(html, 'text/html');
      return { made: parsed.querySelectorAll(`${selector}, script`).length, text: parsed.body.textContent };
    },
    [readFileSync(join(app.folder, 'report.html'), 'utf8'), injected],
  );
  expect(report.made).toBe(0);
  for (const text of [awkwardName, ...awkwardTexts.slice(0, 8)]) expect(report.text).toContain(text);
});
