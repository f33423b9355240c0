import { digest, newSecret, type Identity } from '../procedures/assay';

const mostHeld = 100_000;

/** Tokens that all live equally long. They are held hashed and in memory, so they end when the server stops. */
export class Tokens {
  private readonly held = new Map<string, { identity: Identity; expires: number }>();

  constructor(
    readonly seconds: number,
    readonly clock: () => number,
  ) {}

  issue(identity: Identity, token = newSecret()): string {
    // The oldest come first, and so expire first.
    for (const [key, { expires }] of this.held) {
      if (expires > this.clock() && this.held.size < mostHeld) break;
      this.held.delete(key);
    }
    this.held.set(digest(token), { identity, expires: this.clock() + this.seconds * 1000 });
    return token;
  }

  identify(token: string): Identity | undefined {
    const entry = this.held.get(digest(token));
    return entry && entry.expires > this.clock() && entry.identity.stands() ? entry.identity : undefined;
  }

  /** Says whether there was such a token. */
  revoke(token: string): boolean {
    return this.held.delete(digest(token));
  }
}
