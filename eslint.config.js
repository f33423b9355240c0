import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { noDiscardedError } from './build/no-discarded-error.mjs';

/** Which layers of src-main each layer may import. Every layer may import src-shared. */
const layers = {
  engine: [],
  workspace: ['engine'],
  jobs: ['engine', 'workspace'],
  procedures: ['engine', 'workspace', 'jobs'],
  rest: ['procedures'],
  cli: ['procedures', 'rest'],
  desktop: ['procedures', 'rest'],
};

const ban = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });
const noElectron = { regex: '^electron$', message: 'Only src-main/desktop imports Electron.' };
const noNode = { regex: '^node:|src-main', message: 'This code also runs in the window, which has no Node.' };
const noRenderer = { regex: 'src-renderer', message: 'Only the window imports its own code.' };
const noDuckDb = { regex: '^@duckdb/', message: 'DuckDB is reached through engine/sql.' };
const noUnguardedOutput = {
  selector: ':matches(ImportDeclaration, ImportExpression)[source.value=/whole-file$/]',
  message: 'A file for the user is written through procedures/export/output-file.ts, which guards their inputs.',
};
const noSql = [
  { selector: 'TaggedTemplateExpression[tag.name="sql"]', message: 'Only the engine writes SQL.' },
  {
    selector: 'ImportDeclaration[source.value=/sql.sql$/][importKind="value"] > [importKind="value"]',
    message: 'Only the engine writes SQL.',
  },
  {
    selector: 'CallExpression > .callee[property.name=/^(drop|tidy)$/][object.type!="ThisExpression"]',
    message: 'A table goes with its scope: await using scope = session.scope().',
  },
];
const restrict = (files, ...syntax) => ({ files, rules: { 'no-restricted-syntax': ['error', ...syntax] } });

function layerRule([layer, allowed]) {
  const banned = Object.keys(layers).filter((other) => other !== layer && !allowed.includes(other));
  const upward = {
    regex: `^(\\.\\./)+(${banned.join('|')})/`,
    message: `${layer} may import: ${[...allowed, 'shared']}.`,
  };
  const others = [layer !== 'desktop' && noElectron, layer !== 'engine' && noDuckDb].filter(Boolean);
  return ban([`src-main/${layer}/**`], upward, noRenderer, ...others);
}

export default defineConfig(
  { ignores: ['out', 'dist', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ['build/**', 'test/**', '*.js'], languageOptions: { globals: globals.node } },
  { files: ['test/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['src-*/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { assay: { rules: { 'no-discarded-error': noDiscardedError } } },
    rules: {
      'assay/no-discarded-error': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  { files: ['src-renderer/**'], extends: [reactHooks.configs.flat.recommended] },
  Object.entries(layers).map(layerRule),
  restrict(['src-main/**'], noUnguardedOutput, ...noSql),
  restrict(['src-main/engine/**'], noUnguardedOutput),
  restrict(['src-main/procedures/export/output-file.ts'], ...noSql),
  ban(['src-shared/**'], noElectron, noNode, noRenderer),
  ban(['src-renderer/**'], noElectron, noNode),
);
