import type { ServerChoice, ServerStatus } from '@shared/settings/server';
import { useEffect, useRef, useState } from 'react';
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
  const latest = useRef<ServerChoice>(undefined);
  useEffect(() => void host.server?.().then(setStatus, notifyFailure), []);
  function choose(choice: ServerChoice): void {
    setStatus((latest.current = choice));
    // Leaving the port by clicking the switch makes two choices, and the answer to the first would flip it back.
    host.server?.(choice).then((answer) => latest.current === choice && setStatus(answer), notifyFailure);
  }
  return { url: host.server ? status?.url : location.origin, status, choose };
}
