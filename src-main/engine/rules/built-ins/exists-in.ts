import { sql } from '../../sql/sql';
import { builtIn } from '../built-in';
import { matchingKeys } from '../comparing';
import { invalid, judge } from '../logic';
import { parameter } from '../parameters';

const membership = (name: string, wanted: boolean) => {
  const [occurs, fails] = wanted ? ['is', 'is not'] : ['is not', 'is'];
  return builtIn({
    name,
    title: wanted ? 'Is in another dataset' : 'Is not in another dataset',
    description: `The value ${occurs} in a column of another dataset.`,
    group: 'rows',
    inputs: { value: null },
    parameters: { dataset: parameter.dataset('Dataset'), column: parameter.datasetColumn('Its column') },
    sentence: (subject, { dataset, column }) => `${subject} ${occurs} in ${column} of ${dataset}`,
    compile([own], { dataset, column }, plan) {
      const other = plan.other(dataset);
      const [ours, theirs] = matchingKeys(own, other.column(column));
      const [found] = plan.lookUp(ours, sql`SELECT DISTINCT ${theirs}, true FROM ${other.rows()}`);
      const reason = `${own.name} ${fails} in ${column} of ${dataset}.`;
      return judge(
        [own.as('STRING')],
        invalid(sql`(${found!} IS NULL) = ${wanted}`, wanted ? 'NOT_FOUND' : 'FOUND', reason),
      );
    },
  });
};

export const existsIn = membership('existsIn', true);
export const notExistsIn = membership('notExistsIn', false);
