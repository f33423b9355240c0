import type { WorkspaceEvent } from '@shared/procedures';

/** Reads server-sent events until they end. `EventSource` cannot send a token. */
export async function readEvents(response: Response, hear: (event: WorkspaceEvent) => void): Promise<void> {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split('\n');
    rest = lines.pop()!;
    for (const line of lines) if (line.startsWith('data:')) hear(JSON.parse(line.slice(5)) as WorkspaceEvent);
  }
}
