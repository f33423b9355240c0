import assert from 'node:assert/strict';
import { assay } from '../contenders.mjs';

const contenders = ({ rows, orders }) => [
  assay(['problems', orders({ rows })], (output) => assert.match(output, /findings?, in/)),
];

export default [
  { name: 'problems-medium', rows: 100_000, contenders },
  { name: 'problems-large', rows: 1_000_000, contenders },
];
