import { contentOf, sentenceOf, step } from '@shared/steps/step';
import { expect, test } from 'vitest';

test('a built-in cleanser is named in words, and a written rule by its name', () => {
  const sentence = (rule: string) => sentenceOf(step.parse({ step: 'cleanse', rule, columns: ['code'] }));
  expect(sentence('cleanse_usa_zip')).toBe('Cleanse code with the USA ZIP rule');
  expect(sentence('Tidy_Codes')).toBe('Cleanse code with Tidy_Codes');
});

test('the lists and maps that a step holds are shown a row at a time, and never as JSON', () => {
  const params = { replacements: { N_Y: 'New York', LA: '' }, ignore_case: true };
  const given = step.parse({ step: 'cleanse', rule: 'cleanse_replace', columns: ['city'], params, filter: 'id > 2' });
  expect(contentOf(given).rows).toEqual([
    ['Rule', 'cleanse_replace'],
    ['Column', 'city'],
    ['Replacements: N_Y', 'New York'],
    ['Replacements: LA', ''],
    ['Ignore case', 'yes'],
    ['Only rows where', 'id > 2'],
  ]);
});

test('a removal of whole duplicate rows says what it compares', () => {
  expect(contentOf(step.parse({ step: 'deduplicate' })).rows).toEqual([['Every column']]);
});
