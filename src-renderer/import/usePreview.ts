import { toFailure, type Failure } from '@shared/errors';
import type { ImportSettings, Preview } from '@shared/import/import';
import { useEffect, useRef, useState } from 'react';
import type { FileRequest } from '../state/imports';
import { call } from '../transport';

interface Outcome {
  /** The last preview that could be made, which after a failure is of other settings. */
  preview?: Preview;
  failure?: Failure;
  settings?: ImportSettings;
}

/** While one preview is being made, only the newest settings wait their turn. */
export function usePreview(request: FileRequest, settings: ImportSettings) {
  const [outcome, setOutcome] = useState<Outcome>({});
  const turn = useRef(Promise.resolve());

  useEffect(() => {
    let wanted = true;
    const file = request.kind === 'file' ? { path: request.path } : { datasetId: request.datasetId };
    turn.current = turn.current.then(async () => {
      if (!wanted) return;
      try {
        const preview = await call('imports.preview', { file, settings });
        if (wanted) setOutcome({ preview, settings });
      } catch (error) {
        if (wanted) setOutcome(({ preview }) => ({ preview, failure: toFailure(error), settings }));
      }
    });
    return () => {
      wanted = false;
    };
  }, [request, settings]);

  return { preview: outcome.preview, failure: outcome.failure, stale: outcome.settings !== settings };
}
