import { matches, sql, type Sql } from '../sql/sql';
import { space } from './missing';

export const trueWords = ['true', 'yes', 't', 'y'];
export const falseWords = ['false', 'no', 'f', 'n'];

export const isOneOf = (text: Sql, words: string[]): Sql =>
  matches(text, `(?i)${space}*(?:${words.join('|')})${space}*`);

/** 1 and 0 fit, but never make a column boolean by themselves. */
export const asBoolean = (text: Sql): Sql =>
  sql`CASE WHEN ${isOneOf(text, [...trueWords, '1'])} THEN true WHEN ${isOneOf(text, [...falseWords, '0'])} THEN false END`;
