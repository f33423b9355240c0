import type { ServerChoice, ServerStatus } from '@shared/server';
import { useEffect, useState } from 'react';
import { notifyFailure } from '../components/notify';
import { host } from '../transport';

export interface ServerState {
  url?: string;
  /** Absent in a browser, whose page the server itself gave. */
  status?: ServerStatus;
  choose: (choice: ServerChoice) => void;
}

export function useServer(): ServerState {
  const [status, setStatus] = useState<ServerStatus>();
  useEffect(() => void host.server?.().then(setStatus, notifyFailure), []);
  function choose(choice: ServerChoice): void {
    setStatus(choice);
    host.server?.(choice).then(setStatus, notifyFailure);
  }
  return { url: host.server ? status?.url : location.origin, status, choose };
}
