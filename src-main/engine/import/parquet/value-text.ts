import { identifier, sql, type Sql } from '../../sql/sql';
import type { ArrowField } from './arrow-schema';

/** What DuckDB makes of an INT96 time under `int96_as = 'struct'`, the one form that keeps every year and digit. */
const int96Type = 'STRUCT(date DATE, "time" TIME_NS)';

const isNested = (type: string): boolean => /^(STRUCT|TUPLE|MAP|UNION)|\]$/.test(type) && type !== int96Type;

/** The parts between the outermost brackets of a type such as `MAP(VARCHAR, DECIMAL(4,2))`. */
function partsOf(type: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of type.slice(type.indexOf('(') + 1, -1).matchAll(/"[^"]*"|, |./gs)) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (token === ', ' && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts;
}

/** Hive and Impala store text as binary. Other bytes are written as a database's are. */
function binaryText(value: Sql): Sql {
  const text = sql`try(decode(${value}))`;
  return sql`CASE WHEN NOT regexp_matches(${text}, ${'[\\x00-\\x08\\x0e-\\x1f]'}) THEN ${text}
    ELSE ${'\\x'} || lower(hex(${value})) END`;
}

/** As `-30:05:00.250`, the form that a workbook's durations have. */
function durationText(value: Sql, perSecond: number): Sql {
  const length = sql`abs(${value}::HUGEINT)`;
  const seconds = sql`(${length} // ${perSecond})::UBIGINT`;
  const digits = sql`lpad((${length} % ${perSecond})::VARCHAR, ${Math.log10(perSecond)}, '0')`;
  return sql`CASE WHEN ${value} < 0 THEN '-' ELSE '' END
    || printf('%02d:%02d:%02d', ${seconds} // 3600, ${seconds} // 60 % 60, ${seconds} % 60)
    || regexp_replace('.' || ${digits}, ${'\\.?(000)*$'}, '')`;
}

/** A value in a form whose text or JSON is right, or nothing where it is so already. */
function recast(value: Sql, type: string, field: ArrowField | undefined, depth: number): Sql | undefined {
  if (type === int96Type) return sql`(${value})['date']::VARCHAR || ' ' || (${value})['time']::VARCHAR`;
  if (type === 'BLOB') return binaryText(value);
  if (type === 'BIGINT' && field?.perSecond) return durationText(value, field.perSecond);
  // In JSON, the float 0.1 would be written as the double 0.10000000149011612.
  if (type === 'FLOAT' && depth > 0) return sql`${value}::VARCHAR::DOUBLE`;
  if (!isNested(type)) return undefined;

  const item = identifier(`item${depth}`);
  if (type.endsWith('[]')) {
    const each = recast(item, type.slice(0, -2), field?.children[0], depth + 1);
    return each && sql`list_transform(${value}, lambda ${item}: ${each})`;
  }
  if (type.startsWith('MAP(')) {
    const [key, mapped] = partsOf(type);
    const entries = recast(sql`map_entries(${value})`, `STRUCT(key ${key}, value ${mapped})[]`, field, depth);
    return entries && sql`map_from_entries(${entries})`;
  }
  const members = partsOf(type).map((part) => /^(?:"((?:[^"]|"")+)"|(\w+)) (.+)$/s.exec(part));
  if (!type.startsWith('STRUCT(') || members.includes(null)) return undefined;
  const changes = members.flatMap((member, index) => {
    const name = member![2] ?? member![1]!.replaceAll('""', '"');
    const changed = recast(sql`(${value})[${name}]`, member![3]!, field?.children[index], depth + 1);
    return changed ? [sql`${identifier(name)} := ${changed}`] : [];
  });
  if (changes.length === 0) return undefined;
  return sql`CASE WHEN ${value} IS NOT NULL THEN struct_update(${value}, ${changes}) END`;
}

/** The text of a column that DuckDB describes as `type`. Nested values become JSON. */
export function valueText(value: Sql, type: string, field: ArrowField | undefined): Sql {
  const ready = recast(value, type, field, 0) ?? value;
  return isNested(type) ? sql`to_json(${ready})::VARCHAR` : sql`(${ready})::VARCHAR`;
}
