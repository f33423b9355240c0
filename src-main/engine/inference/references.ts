import type { Variable } from '@shared/columns/profile';
import { counted } from '@shared/wording';
import { isNamedAsKey, wordsOf } from '../formats/column-name';
import { endsWith, isNamedAsAgent, isNamedAsCount, isShortFor, stemsOf, withoutPrefix } from './names';
import { hasNoRepeats } from './roles';
import type { Neighbour, Observed, Proposal, Proposer, Subject } from './subject';

interface Key {
  dataset: Neighbour;
  column: Variable;
}

const topicOf = (name: string) => stemsOf(name).join('');
const bareName = ({ dataset, column }: Key) => withoutPrefix(column.name, dataset.profile.variables);

const toItself = /^(parent|manager|reports|boss|supervisor|superior|referr|previous|predecessor)/;
const toPerson = /^(rep|representative|manager|owner|agent|assignee|author|seller|salesperson|staff|clerk)$/;

const keysOf = (dataset: Neighbour): Key[] =>
  dataset.profile.variables.flatMap((column) =>
    (column.type === 'integer' || column.type === 'string') && column.countMissing === 0 && hasNoRepeats(column)
      ? [{ dataset, column }]
      : [],
  );

const isMainKey = (key: Key) => keysOf(key.dataset)[0]?.column === key.column;
const namesItsTable = (key: Key) => ['', topicOf(key.dataset.name)].includes(topicOf(bareName(key)));
const describesPeople = ({ profile }: Neighbour) =>
  profile.variables.some(({ semanticType }) => semanticType === 'person_name');
const liesWithin = (column: Variable, { min, max, countDistinct }: Variable) =>
  column.min! >= min! && column.max! <= max! && column.countDistinct <= countDistinct;

/** Why a column may refer to a key, and how strongly that speaks; nothing if only its values could overlap by accident. */
function evidenceFor(column: Observed, key: Key, subject: Subject): { strength: number; why: string } | undefined {
  const name = bareName({ dataset: subject, column });
  if (column.type === 'integer' && isNamedAsCount(name)) return undefined;
  const [topic, words] = [topicOf(name), wordsOf(name)];
  const within = column.type === key.column.type && liesWithin(column, key.column);
  if (key.dataset === subject)
    return isMainKey(key) && column.index > 0 && within && words.some((word) => toItself.test(word))
      ? { strength: 4, why: 'Its name points to another row of the same table' }
      : undefined;

  const isOwnKey = hasNoRepeats(column) && (topic === '' || topic === topicOf(subject.name));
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
  if ((isNamedAsAgent(name) || words.some((word) => toPerson.test(word))) && describesPeople(key.dataset))
    return { strength: 2, why: `Its name is a person's role, and ${key.dataset.name} lists people` };

  const sparse =
    key.column.type === 'integer'
      ? Number(key.column.max) - Number(key.column.min) > 10 * key.column.countDistinct
      : key.column.patterns[0]?.pattern === column.patterns[0]?.pattern;
  if (sparse && column.countDistinct >= 10 && !hasNoRepeats(column))
    return { strength: 1, why: 'Its values are too particular to match by chance' };
  return undefined;
}

export const foreignKeys: Proposer = {
  level: 4,
  propose(subject) {
    const keys = [subject, ...subject.neighbours].flatMap(keysOf);
    return subject.columns.flatMap((column) => {
      if (column.countFilled === 0 || (column.type !== 'integer' && column.type !== 'string')) return [];
      const candidates = keys.flatMap((key) => {
        const evidence = evidenceFor(column, key, subject);
        return evidence ? [{ ...key, ...evidence }] : [];
      });
      // Of two keys that both hold every value, the smaller is less likely to by chance.
      candidates.sort((a, b) => b.strength - a.strength || a.column.countDistinct - b.column.countDistinct);
      return candidates.slice(0, 3).map(({ dataset, column: key, strength, why }): Proposal => ({
        spec: { rule: 'existsIn', columns: [column.name], params: { dataset: dataset.name, column: key.name } },
        reason: `${why}, and its ${counted(column.countDistinct, 'value')} ${column.countDistinct === 1 ? 'is' : 'are'} found in the key ${key.name}.`,
        leastPassRate: strength >= 4 ? 0.9 : undefined,
      }));
    });
  },
};

/** Each pair of datasets is judged once, from the one whose name sorts later. */
const earlierNeighbours = ({ neighbours, name }: Subject) => neighbours.filter((neighbour) => neighbour.name < name);

/** Two tables that share out one kind of thing between them, such as current and former customers. */
export const disjointKeys: Proposer = {
  level: 4,
  propose(subject) {
    const [own] = keysOf(subject);
    if (!own || !isNamedAsKey(own.column) || own.column.countDistinct < 20) return [];
    const sameKind = ({ dataset, column }: Key) =>
      column.name === own.column.name &&
      column.type === own.column.type &&
      column.countDistinct >= 20 &&
      // Deliveries of one table are told apart by a number, and their keys by their ranges.
      dataset.name.replace(/\d+/g, '') !== subject.name.replace(/\d+/g, '') &&
      column.min! < own.column.max! &&
      own.column.min! < column.max! &&
      (topicOf(column.name) !== '' ||
        dataset.profile.variables.every(({ name }) => subject.table.columns.includes(name)));
    return earlierNeighbours(subject)
      .flatMap((neighbour) => keysOf(neighbour).slice(0, 1))
      .filter(sameKind)
      .slice(0, 3)
      .map(({ dataset, column }) => ({
        spec: { rule: 'notExistsIn', columns: [column.name], params: { dataset: dataset.name, column: column.name } },
        reason: `Both tables have this key, over the same range, and yet they share no value.`,
      }));
  },
};

export const replicas: Proposer = {
  level: 4,
  propose(subject) {
    const fingerprint = ({ profile }: Neighbour) =>
      JSON.stringify([
        profile.countRows,
        profile.variables.map(({ name, countDistinct, min, max }) => [name, countDistinct, min, max]),
      ]);
    const original =
      subject.table.rowCount >= 2 &&
      earlierNeighbours(subject).find((neighbour) => fingerprint(neighbour) === fingerprint(subject));
    if (!original) return [];
    const reason = `Both have the same ${counted(subject.table.rowCount, 'row')}.`;
    const columns = subject.columns.map(({ name }) => name);
    return [{ spec: { rule: 'isReplicaOf', columns, params: { dataset: original.name } }, reason }];
  },
};
