/** What every interface is asked to do with the orders table. */
export const features = [
  'import',
  'grid',
  'checks',
  'cleansers',
  'inference',
  'problems',
  'duplicates',
  'fuzzy-duplicates',
  'correlation',
  'k-means',
  'export',
  'report',
];

// As warnings, checks that fail leave the exit status at 0.
const check = (rule, columns, params = {}) => ({ rule, columns: [columns].flat(), params, severity: 'warning' });

export const cleansers = [check('cleanse_email', 'email'), check('cleanse_usa_phone', 'phone')];

export const rowChecks = [
  ...['order_id', 'customer_id', 'email', 'phone'].map((column) => check('notNull', column)),
  check('anyNotNull', ['email', 'phone']),
  check('expectedValues', 'status', { list: ['delivered', 'shipped', 'paid', 'open'] }),
  check('notNegative', 'billed'),
  check('notNegative', 'paid'),
  check('between', 'age', { min: 18, max: 80 }),
  check('between', 'quantity', { min: 1, max: 12 }),
  check('lessThan', 'unit_price', { value: 300 }),
  check('notFuture', 'updated_at'),
  check('betweenTimes', 'order_date', { min_time: '2019-06-01', max_time: '2025-12-31' }),
  check('matchesPattern', 'zip', { pattern: '\\d{5}' }),
  check('matchesPattern', 'customer_id', { pattern: '[A-Z]\\d+' }),
  check('minLength', 'last_name', { value: 2 }),
  check('maxLength', 'state', { value: 2 }),
  check('lessThanField', 'paid', { field_name: 'billed' }),
  check('greaterThanField', 'updated_at', { field_name: 'order_date' }),
  check('predictedBy', 'billed', { expression: 'quantity * unit_price', tolerance: 0.01 }),
];

/** The two that the window chooses. */
export const clustered = ['unit_price', 'billed'];

export const pageRows = 150;

export function countLines(bytes) {
  let count = 0;
  for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) count++;
  return count;
}
