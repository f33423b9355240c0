import { z } from 'zod';
import type { RuleSummary } from '@shared/rules/rule';
import { envelope } from './envelope';
import { optional, word } from './fields';
import { ofDataset, routesUnder, type App } from '../family';

const route = routesUnder('Analyses');

const namesOf = ({ id, name }: Pick<RuleSummary, 'id' | 'name'>) => ({ ruleId: id ?? name, ruleName: name });

export function rules(app: App): void {
  const querystring = z.object({ status: optional(word(['ACTIVE', 'INACTIVE'])) });
  app.get('/rules', route('read', 'List the rules', { querystring }), async ({ call, query }) => {
    const response = (await call('rules.catalog', {}))
      .map(({ fromProfile, fileLevel, ...rule }) => ({ ...rule, group: fromProfile ? 'file' : rule.group }))
      .map((rule) => ({ ...namesOf(rule), status: rule.enabled ? 'ACTIVE' : 'INACTIVE', ...rule }))
      .filter(({ status }) => status === (query.status ?? status));
    return envelope({ responsetype: 'com.tibco.tdq.common.model.rules.Rule', response });
  });

  const matching = route('read', 'Find a rule for each column', { params: ofDataset });
  app.get('/:datasetId/profilematch/all', matching, async ({ call, params }) => {
    const [{ variables }, suggestions, catalog] = await Promise.all([
      call('profiles.get', params),
      call('checks.suggestions', { ...params, all: true }),
      call('rules.catalog', {}),
    ]);
    const byColumn = new Map(suggestions.map((suggestion) => [suggestion.spec.columns[0], suggestion]));
    const response = variables.map(({ name, type }) => {
      const match = byColumn.get(name);
      const rule = match && catalog.find((each) => each.name === match.spec.rule);
      if (!rule) return { name, type, suggestedRule: null };
      const inputMap = { [rule.inputs[0]!.name]: name };
      return { name, type, suggestedRule: { ...namesOf(rule), inputMap, reason: match.reason } };
    });
    return envelope({ message: params.datasetId, responsetype: 'java.util.LinkedHashMap$LinkedValues', response });
  });
}
