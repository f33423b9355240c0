import { setImmediate } from 'node:timers/promises';
import { parse } from 'jsonc-parser';
import { DocumentSplitter } from './splitter';

/** The keys and the JSON texts of what a list or an object holds. A list's keys are its positions. */
type Members = Map<string, string>;

const pieceLength = 2 ** 16;
const keyPattern = /^("[^"\\]*(?:\\.[^"\\]*)*")\s*:\s*/;

/** `undefined` for a scalar, and for an object whose keys are broken or repeated. */
async function membersOf(text: string, fileName: string): Promise<Members | undefined> {
  if (!/^[[{]/.test(text)) return undefined;
  const splitter = new DocumentSplitter(fileName, 1, 1);
  const members: Members = new Map();
  for (let start = 0; start < text.length; start += pieceLength) {
    if (start > 0) await setImmediate();
    for (const { text: member } of splitter.write(text.slice(start, start + pieceLength), false)) {
      const [lead, quoted = ''] = text[0] === '[' ? ['', `"${members.size}"`] : (keyPattern.exec(member) ?? []);
      const key = parse(quoted) as string;
      if (lead === undefined || members.has(key)) return undefined;
      members.set(key, member.slice(lead.length));
    }
  }
  return members;
}

const areNumbers = (keys: string[]) => keys.every((key) => /^\d+$/.test(key));
const arePositions = (keys: string[]) => keys.every((key, position) => key === String(position));

/** The labels of rows get a column of their own, unless they only count the rows. */
function* labelled(labels: string[], cellsOf: (label: string, position: number) => [string, string][]) {
  const counting = arePositions(labels);
  for (const [position, label] of labels.entries()) {
    const cells = cellsOf(label, position).map(([name, value]) => `${JSON.stringify(name)}:${value}`);
    yield `{${[...(counting ? [] : [`"key":${JSON.stringify(label)}`]), ...cells].join()}}`;
  }
}

/** `{"columns": [...], "index": [...], "data": [[...]]}`, with or without the index. */
function fromSplit(parts: Map<string, Members>, rows: Members[]): Iterable<string> {
  const textsOf = (part: string) =>
    [...(parts.get(part)?.values() ?? [])].map((text) =>
      text.startsWith('"') ? (parse(text) as string) : text.trim(),
    );
  const names = textsOf('columns');
  const labels = parts.has('index') ? textsOf('index') : [...rows.keys()].map(String);
  return labelled(labels, (_, row) => [...rows[row]!.values()].map((value, column) => [names[column] ?? '', value]));
}

async function allMembers(texts: Iterable<string>, fileName: string): Promise<Members[] | undefined> {
  const all: Members[] = [];
  for (const text of texts) {
    const members = await membersOf(text, fileName);
    if (!members) return undefined;
    if (all.push(members) % 500 === 0) await setImmediate();
  }
  return all;
}

/** The records of a table that is written as one object, by column or by key, as pandas and R write it. */
export async function unfold(text: string, fileName: string): Promise<Iterable<string> | undefined> {
  const outer = await membersOf(text, fileName);
  const inner = outer && (await allMembers(outer.values(), fileName));
  if (!outer || !inner?.[0]?.size) return undefined;
  const names = [...outer.keys()];
  const parts = new Map(names.map((name, index) => [name, inner[index]!]));

  const data = parts.get('data');
  if (data && parts.has('columns') && names.every((name) => ['columns', 'index', 'data'].includes(name))) {
    const rows = await allMembers(data.values(), fileName);
    if (rows && (parts.get('index') ?? data).size === rows.length) return fromSplit(parts, rows);
  }

  const labels = [...inner[0].keys()];
  const aligned = inner.every((part) => part.size === labels.length && labels.every((label) => part.has(label)));
  const longer = labels.length > names.length && names.length > 1 && labels.every((label) => /\d/.test(label));
  if (aligned && (areNumbers(labels) || (longer && !areNumbers(names))))
    return labelled(labels, (label) => names.map((name) => [name, parts.get(name)!.get(label)!]));
  const alike = inner.every((part) => labels.some((label) => part.has(label)));
  if (names.length > 1 && alike && !areNumbers(labels)) return labelled(names, (name) => [...parts.get(name)!]);
  return undefined;
}
