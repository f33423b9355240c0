import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();
const preamble = `
  import { expecting, flushLog, isExpected, logError, logged, rethrowUnless } from '@shared/log';
  declare const work: () => Promise<number>;`;

/** The lines that a rule refuses, when they stand in place of a file of the project. */
async function refused(ruleId, filePath, lines) {
  const [{ messages }] = await eslint.lintText([...lines, preamble].join('\n'), { filePath });
  expect(messages.filter(({ fatal }) => fatal)).toEqual([]);
  return lines.filter((_, index) => messages.some((found) => found.ruleId === ruleId && found.line === index + 1));
}

test('an error must be used, thrown, logged or named as expected', { timeout: 180_000 }, async () => {
  const discarding = [
    'await work().catch(() => {});',
    'await work().catch(() => 0);',
    'await work().catch((_error) => undefined);',
    'await work().catch((error) => void error);',
    'await work().catch(function () { return 0; });',
    "await work()['catch'](() => {});",
    'await work().then(String, () => 0);',
    'const ignore = (_: unknown) => {}; await work().catch(ignore);',
    'await work().catch(flushLog);',
    'try { await work(); } catch { /* nothing */ }',
    'try { await work(); } catch (error) { console.log(0); }',
    "try { await work(); } catch { throw new Error('Another'); }",
    "try { await work(); } catch (error) { if (isExpected(error, 'ENOENT')) console.log(0); }",
    'try { await work(); } catch (error) { if (error instanceof SyntaxError) console.log(0); }',
    "await work().catch((error) => ((error as { code: string }).code === 'ENOENT' ? 0 : 1));",
    "await work().catch(({ code }) => code === 'ENOENT');",
    "process.stdout.on('error', () => {});",
  ];
  const handling = [
    "await work().catch(logged('Working'));",
    "await work().catch(expecting('ENOENT'));",
    "await work().then(String, (error) => logError(error, 'Working'));",
    'try { await work(); } catch (error) { rethrowUnless(error, SyntaxError); }',
    "try { await work(); } catch (cause) { throw new Error('Another', { cause }); }",
    'try { await work(); } catch (error) { if (!(error instanceof SyntaxError)) throw error; }',
    "process.stdout.on('drain', () => {});",
  ];
  const lines = [...discarding, ...handling];
  expect(await refused('assay/no-discarded-error', 'src-main/procedures/assay.ts', lines)).toEqual(discarding);
});

test('only the engine writes SQL or drops a table', { timeout: 180_000 }, async () => {
  const forTheEngine = ["import { sql } from '../engine/sql/sql';", 'sql`SELECT 1`;', 'await session.drop(table);'];
  const lines = [...forTheEngine, "import type { Sql } from '../engine/sql/sql';"];
  expect(await refused('no-restricted-syntax', 'src-main/procedures/assay.ts', lines)).toEqual(forTheEngine);
  expect(await refused('no-restricted-syntax', 'src-main/engine/pace.ts', lines)).toEqual([]);
});
