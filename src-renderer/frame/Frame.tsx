import { useMantineColorScheme } from '@mantine/core';
import { toFailure } from '@shared/errors';
import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { Confirmation } from '../components/Confirmation';
import { ErrorBoundary } from '../components/ErrorBoundary';
import { FailureNotice, LoadingNotice } from '../components/Notice';
import { notifyFailure } from '../components/notify';
import { AddDatastore } from '../datastores/DatastoreDialog';
import { ImportDialog } from '../import/ImportDialog';
import { RecipeDialog } from '../recipes/RecipeDialog';
import { usePlace } from '../state/navigation';
import { queryClient, queryOf } from '../state/query-client';
import { host } from '../transport';
import { DropOverlay } from './DropOverlay';
import classes from './frame.module.css';
import { screens } from './screens';
import { Sidebar } from './Sidebar';
import { Warnings } from './Warnings';

export function Frame() {
  const { colorScheme } = useMantineColorScheme();
  useEffect(() => {
    host.setTheme(colorScheme === 'auto' ? 'system' : colorScheme).catch(notifyFailure);
  }, [colorScheme]);

  return (
    <div className={classes.frame}>
      <Sidebar />
      <main className={classes.main}>
        <Warnings />
        <CurrentScreen />
      </main>
      <ImportDialog />
      <RecipeDialog />
      <AddDatastore />
      <Confirmation />
      <DropOverlay />
    </div>
  );
}

function CurrentScreen() {
  const place = usePlace();
  const { error } = useQuery(queryOf('datasets.list', {}));
  if (!place && error) {
    const retry = () => void queryClient.refetchQueries();
    return (
      <FailureNotice title="The workspace could not be opened" message={toFailure(error).message} onRetry={retry} />
    );
  }
  if (!place) return <LoadingNotice label="Opening the workspace" />;
  const { component: Screen } = screens[place.screen];
  return (
    <ErrorBoundary key={`${place.screen} ${place.id}`}>
      <Screen id={place.id ?? ''} />
    </ErrorBoundary>
  );
}
