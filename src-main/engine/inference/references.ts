import { counted } from '@shared/wording';
import { candidateKeysOf, hasNoRepeats, type Column } from '../facts/columns';
import { isNamedAs, isNamedAsKey } from '../facts/names';
import type { DatasetFacts, Proposal, Proposer, RelatedDataset } from './proposal';
import { endsWith, isShortFor, stemsOf, withoutPrefix } from './stems';

interface Key {
  dataset: RelatedDataset;
  column: Column;
}

const topicOf = (name: string) => stemsOf(name).join('');
const bareName = ({ dataset, column }: Key) => withoutPrefix(column.name, dataset.profile.variables);

const keysOf = (dataset: RelatedDataset): Key[] =>
  candidateKeysOf(dataset.profile).map((column) => ({ dataset, column }));
const isMainKey = (key: Key) => keysOf(key.dataset)[0]?.column === key.column;
const namesItsTable = (key: Key) => ['', topicOf(key.dataset.name)].includes(topicOf(bareName(key)));
const describesPeople = ({ profile }: RelatedDataset) =>
  profile.variables.some(({ semanticType }) => semanticType === 'person_name');
const liesWithin = (column: Column, { min, max, countDistinct }: Column) =>
  column.min! >= min! && column.max! <= max! && column.countDistinct <= countDistinct;

/** Why a column may refer to a key, and how strong that evidence is; nothing if only its values could overlap by accident. */
function evidenceFor(column: Column, key: Key, facts: DatasetFacts): { strength: number; why: string } | undefined {
  const name = bareName({ dataset: facts, column });
  if (column.type === 'integer' && isNamedAs({ name }, 'count')) return undefined;
  const topic = topicOf(name);
  const within = column.type === key.column.type && liesWithin(column, key.column);
  if (key.dataset === facts)
    return isMainKey(key) && column.index > 0 && within && isNamedAs({ name }, 'parent')
      ? { strength: 4, why: 'Its name points to another row of the same table' }
      : undefined;

  const isOwnKey = hasNoRepeats(column) && (topic === '' || topic === topicOf(facts.name));
  const table = topicOf(key.dataset.name);
  if (isOwnKey) return undefined;
  if (endsWith(stemsOf(name), table) && (namesItsTable(key) || isMainKey(key)))
    return {
      strength: (topic === table ? 6 : 5) + Number(namesItsTable(key) && isNamedAsKey(key.column)) / 2,
      why: `Its name is that of ${key.dataset.name}`,
    };
  const sameName =
    topic !== '' && topic === topicOf(bareName(key)) && isNamedAsKey(column) === isNamedAsKey(key.column);
  if (sameName && isMainKey(key) && (!hasNoRepeats(column) || column.countDistinct < key.column.countDistinct))
    return { strength: 4, why: `It has the name of the key of ${key.dataset.name}` };
  if (!within || !isMainKey(key)) return undefined;
  // A short name could mean several things, so its values must also reach across the key.
  const reaches = key.column.type !== 'integer' || Number(column.max) >= 0.8 * Number(key.column.max);
  if (isNamedAsKey(column) && !hasNoRepeats(column) && reaches && isShortFor(topic, stemsOf(key.dataset.name)))
    return { strength: 3, why: `Its name is short for ${key.dataset.name}` };
  if (isNamedAs({ name }, 'doneBy', 'staff') && describesPeople(key.dataset))
    return { strength: 2, why: `Its name is a person's role, and ${key.dataset.name} lists people` };

  const sparse =
    key.column.type === 'integer'
      ? Number(key.column.max) - Number(key.column.min) > 10 * key.column.countDistinct
      : key.column.patterns[0]?.pattern === column.patterns[0]?.pattern;
  if (sparse && column.countDistinct >= 10 && !hasNoRepeats(column))
    return { strength: 1, why: 'Its values are too particular to match by chance' };
  return undefined;
}

export const foreignKeys: Proposer = (facts) => {
  const keys = [facts, ...facts.related].flatMap(keysOf);
  return facts.columns.flatMap((column) => {
    if (column.countFilled === 0 || (column.type !== 'integer' && column.type !== 'string')) return [];
    const candidates = keys.flatMap((key) => {
      const evidence = evidenceFor(column, key, facts);
      return evidence ? [{ ...key, ...evidence }] : [];
    });
    // Of two keys that both hold every value, the smaller is less likely to by chance.
    candidates.sort((a, b) => b.strength - a.strength || a.column.countDistinct - b.column.countDistinct);
    return candidates.slice(0, 3).map(({ dataset, column: key, strength, why }): Proposal => ({
      rule: 'existsIn',
      columns: [column.name],
      params: { dataset: dataset.name, column: key.name },
      reason: `${why}, and its ${counted(column.countDistinct, 'value')} ${column.countDistinct === 1 ? 'is' : 'are'} found in the key ${key.name}.`,
      leastPassRate: strength >= 4 ? 0.9 : undefined,
    }));
  });
};

/** Each pair of datasets is judged once, from the one whose name sorts later. */
const earlierDatasets = ({ related, name }: DatasetFacts) => related.filter((other) => other.name < name);

/** Two tables that share out one kind of thing between them, such as current and former customers. */
export const disjointKeys: Proposer = (facts) => {
  const [own] = keysOf(facts);
  if (!own || !isNamedAsKey(own.column) || own.column.countDistinct < 20) return [];
  const sameKind = ({ dataset, column }: Key) =>
    column.name === own.column.name &&
    column.type === own.column.type &&
    column.countDistinct >= 20 &&
    // Not orders_1 and orders_2, nor keys in separate ranges: those are deliveries of one table.
    dataset.name.replace(/\d+/g, '') !== facts.name.replace(/\d+/g, '') &&
    column.min! < own.column.max! &&
    own.column.min! < column.max! &&
    (topicOf(column.name) !== '' || dataset.profile.variables.every(({ name }) => facts.table.columns.includes(name)));
  return earlierDatasets(facts)
    .flatMap((other) => keysOf(other).slice(0, 1))
    .filter(sameKind)
    .slice(0, 3)
    .map(({ dataset, column }) => ({
      rule: 'notExistsIn',
      columns: [column.name],
      params: { dataset: dataset.name, column: column.name },
      reason: `Both tables have this key, over the same range, and yet they share no value.`,
    }));
};

export const replicas: Proposer = (facts) => {
  const fingerprint = ({ profile }: RelatedDataset) =>
    JSON.stringify([
      profile.countRows,
      profile.variables.map(({ name, countDistinct, min, max }) => [name, countDistinct, min, max]),
    ]);
  const original =
    facts.table.rowCount >= 2 && earlierDatasets(facts).find((other) => fingerprint(other) === fingerprint(facts));
  if (!original) return [];
  const reason = `Both have the same ${counted(facts.table.rowCount, 'row')}.`;
  const columns = facts.columns.map(({ name }) => name);
  return [{ rule: 'isReplicaOf', columns, params: { dataset: original.name }, reason }];
};
