import { History, ListChecks, Settings, Workflow, type LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import { ActivityScreen } from '../activity/ActivityScreen';
import { DatasetScreen } from '../datasets/DatasetScreen';
import { DatastoreScreen } from '../datastores/DatastoreScreen';
import { ImportScreen } from '../import/ImportScreen';
import { PipelinesScreen } from '../pipelines/PipelinesScreen';
import { RulesScreen } from '../rules/RulesScreen';
import { SettingsScreen } from '../settings/SettingsScreen';
import type { Place } from '../state/navigation';
import { WelcomeScreen } from '../welcome/WelcomeScreen';

interface Screen {
  component: ComponentType<{ id: string }>;
  /** Gives the screen an entry at the foot of the sidebar. */
  entry?: { label: string; icon: LucideIcon };
}

export const screens: Record<Place['screen'], Screen> = {
  welcome: { component: WelcomeScreen },
  dataset: { component: DatasetScreen },
  datastore: { component: DatastoreScreen },
  import: { component: ImportScreen },
  rules: { component: RulesScreen, entry: { label: 'Rules', icon: ListChecks } },
  pipelines: { component: PipelinesScreen, entry: { label: 'Pipelines', icon: Workflow } },
  activity: { component: ActivityScreen, entry: { label: 'Activity', icon: History } },
  settings: { component: SettingsScreen, entry: { label: 'Settings', icon: Settings } },
};
