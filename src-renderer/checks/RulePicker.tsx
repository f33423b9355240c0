import { TextInput } from '@mantine/core';
import type { RuleSummary } from '@shared/rules/rule';
import { Search } from 'lucide-react';
import { useState } from 'react';
import { bringIntoView } from '../components/focus';
import { matches } from '../components/SearchBox';
import { groupLabels } from '../rules/wording';
import classes from './dialog.module.css';

interface Props {
  rules: RuleSummary[];
  chosen?: string;
  onChoose: (rule: RuleSummary) => void;
}

export function RulePicker({ rules, chosen, onChoose }: Props) {
  const [search, setSearch] = useState('');
  const found = rules.filter(({ name, title, description }) => matches(search, name, title, description));
  const sections = Object.entries(groupLabels)
    .map(([group, label]) => ({ label, members: found.filter((rule) => rule.group === group) }))
    .filter(({ members }) => members.length > 0);
  const listed = sections.flatMap(({ members }) => members);

  return (
    <div className={classes.picker}>
      <TextInput
        type="search"
        aria-label="Find a rule"
        placeholder="Find a rule"
        data-autofocus
        leftSection={<Search />}
        value={search}
        onChange={(event) => setSearch(event.currentTarget.value)}
        onKeyDown={(event) => {
          const at = listed.findIndex(({ name }) => name === chosen);
          const named = listed.findIndex(({ name }) => name.toLowerCase() === search.trim().toLowerCase());
          const to = { ArrowDown: at + 1, ArrowUp: at - 1, Enter: named >= 0 ? named : Math.max(at, 0) }[event.key];
          if (to === undefined) return;
          event.preventDefault();
          if (listed[to]) onChoose(listed[to]);
        }}
      />
      <div className={classes.rules} role="listbox" aria-label="Rules" tabIndex={-1}>
        {sections.map(({ label, members }) => (
          <div key={label} role="group" aria-label={label}>
            <h3 aria-hidden>{label}</h3>
            {members.map((rule) => (
              <button
                key={rule.name}
                ref={rule.name === chosen ? bringIntoView : undefined}
                type="button"
                role="option"
                tabIndex={-1}
                aria-selected={rule.name === chosen}
                title={rule.description}
                onClick={() => onChoose(rule)}
              >
                <span className="truncate">{rule.title}</span>
                {!rule.enabled && <span className="muted">Off</span>}
              </button>
            ))}
          </div>
        ))}
        {listed.length === 0 && <p className="muted">No rule matches.</p>}
      </div>
    </div>
  );
}
