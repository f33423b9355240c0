import type { Profile } from '@shared/columns/profile';
import type { ComponentType } from 'react';
import { ChecksTab } from '../checks/ChecksTab';
import { ColumnsTab } from '../columns/ColumnsTab';
import { CompareTab } from '../compare/CompareTab';
import { ExportTab } from '../export/ExportTab';
import { OverviewTab } from '../overview/OverviewTab';
import { ProblemsTab } from '../problems/ProblemsTab';
import { RelationsTab } from '../relations/RelationsTab';
import { RowsTab } from '../rows/RowsTab';

interface Tab {
  id: string;
  label: string;
  component: ComponentType;
  /** It stays as it is, with its scroll, when a step changes the cells. Any other tab starts afresh. */
  outlivesSteps?: true;
  count?: (profile: Profile) => number;
}

export const tabs: Tab[] = [
  { id: 'overview', label: 'Overview', component: OverviewTab },
  {
    id: 'columns',
    label: 'Columns',
    component: ColumnsTab,
    outlivesSteps: true,
    count: (profile) => profile.countVariables,
  },
  { id: 'rows', label: 'Rows', component: RowsTab, outlivesSteps: true, count: (profile) => profile.countRows },
  { id: 'checks', label: 'Checks', component: ChecksTab },
  { id: 'problems', label: 'Problems', component: ProblemsTab },
  { id: 'relations', label: 'Relations', component: RelationsTab },
  { id: 'compare', label: 'Compare', component: CompareTab },
  { id: 'export', label: 'Export', component: ExportTab },
];
