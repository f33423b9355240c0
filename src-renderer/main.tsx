import { QueryClientProvider } from '@tanstack/react-query';
import { LucideProvider } from 'lucide-react';
import { queryClient } from './state/query-client';
import './zod-without-eval';
import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './theme/base.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { logError, logTo } from '@shared/log';
import { traceOf } from '@shared/trace';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { followEvents } from './frame/events';
import { Frame } from './frame/Frame';
import { cssVariables, theme } from './theme/theme';
import { call } from './transport';

logTo((error, activity) => call('log.add', { activity, trace: traceOf(error) }));
// An event without an error is the browser's own notice, such as that of a ResizeObserver loop.
addEventListener('error', ({ error }: { error: unknown }) => error && logError(error, 'An uncaught exception'));
addEventListener('unhandledrejection', ({ reason }) => logError(reason, 'An unhandled rejection'));

followEvents();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
      <Notifications position="bottom-left" containerWidth={380} limit={4} />
      <QueryClientProvider client={queryClient}>
        <LucideProvider size={14}>
          <Frame />
        </LucideProvider>
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
