import { create } from 'zustand';

/** The user's choices for each dataset, version or search, which outlive its tab. Each starts as `fresh`. */
export function storeById<State extends object>(fresh: State) {
  const useStates = create<Record<string, State>>(() => ({}));
  const get = (id: string): State => useStates.getState()[id] ?? fresh;
  const useOne = (id: string): State => useStates((states) => states[id] ?? fresh);
  const change = (id: string, part: Partial<State>): void => useStates.setState({ [id]: { ...get(id), ...part } });
  return [useOne, change, get] as const;
}
