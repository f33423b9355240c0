import { logged } from '@shared/log';
import type { Retained } from '../engine/sql/session';

interface Entry<Value> {
  opening: Promise<Retained<Value>>;
  users: Set<Promise<unknown>>;
}

/** A least-recently-used cache that never closes a value in use, which `lru-cache` has no way to express. */
export class RefCountedCache<Value> {
  /** The most recently used is last. */
  private readonly entries = new Map<string, Entry<Value>>();
  private readonly closing = new Map<string, Promise<void>>();

  constructor(private readonly capacity: number) {}

  async use<T>(key: string, open: () => Promise<Retained<Value>>, work: (value: Value) => Promise<T>): Promise<T> {
    const entry = this.entries.get(key) ?? {
      opening: Promise.resolve(this.closing.get(key)).then(open),
      users: new Set(),
    };
    this.entries.delete(key);
    this.entries.set(key, entry);
    const result = entry.opening.then(
      ({ value }) => work(value),
      (error: unknown) => {
        if (this.entries.get(key) === entry) this.entries.delete(key);
        throw error;
      },
    );
    entry.users.add(result);
    try {
      return await result;
    } finally {
      entry.users.delete(result);
      const idle = [...this.entries].filter(([, { users }]) => users.size === 0);
      for (const [oldest] of idle.slice(0, Math.max(0, this.entries.size - this.capacity))) void this.evict(oldest);
    }
  }

  /** Takes over something that is already open. */
  adopt(key: string, retained: Retained<Value>): Promise<void> {
    return this.use(
      key,
      () => Promise.resolve(retained),
      () => Promise.resolve(),
    );
  }

  /** Closes the thing once those who are using it, or start to meanwhile, are done. */
  async evict(key: string): Promise<void> {
    const entry = this.entries.get(key);
    while (entry?.users.size) await Promise.allSettled(entry.users);
    if (entry && this.entries.get(key) === entry) {
      this.entries.delete(key);
      // What cannot be closed now goes when the process ends.
      const closed = entry.opening.then(({ close }) => close()).catch(logged('Closing a cached table'));
      this.closing.set(key, closed);
      void closed.then(() => this.closing.get(key) === closed && this.closing.delete(key));
    }
    await this.closing.get(key);
  }

  /** Waits until nothing is being opened, used or closed. */
  async settle(): Promise<void> {
    await Promise.allSettled([...this.entries.values()].flatMap(({ users }) => [...users]));
    await Promise.all(this.closing.values());
  }
}
