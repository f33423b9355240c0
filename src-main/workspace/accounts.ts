import { rightsOf, type ApiKey, type Caller, type Role, type User } from '@shared/accounts/account';
import { AssayError } from '@shared/errors';
import type { Catalog } from './catalog';
import { digest, hashPassword, newSecret, passwordFits, type PasswordHash } from './secrets';

/** Who proved themselves, and a test, cheap enough for every request, that the proof has not been withdrawn since. */
export interface Identity extends Caller {
  stands(): boolean;
}

type StoredUser = User & { password: PasswordHash };
type StoredKey = ApiKey & { digest: string };

/** Names that differ only in case are one user's. */
export const foldedName = (name: string): string => name.trim().normalize().toLowerCase();

/** The catalog's users and API keys, which are also held in memory because every request asks for one. */
export class Accounts {
  private usersByName = new Map<string, StoredUser>();
  private keysByDigest = new Map<string, StoredKey>();

  constructor(private readonly catalog: Catalog) {
    this.load();
  }

  users(): User[] {
    return [...this.usersByName.values()].map(({ password, ...user }) => user);
  }

  keys(): ApiKey[] {
    return [...this.keysByDigest.values()].map(({ digest, ...key }) => key);
  }

  async addUser(name: string, password: string, role: Role | undefined, createdAt: string): Promise<User> {
    const hashed = await hashPassword(password);
    return this.change((run) => {
      const others = this.storedUsers();
      if (others.some((other) => foldedName(other.name) === foldedName(name)))
        throw new AssayError('conflict', `There is already a user named ${name}.`);
      const user: User = { name, role: others.length === 0 ? 'admin' : (role ?? 'member'), createdAt };
      run('INSERT INTO users VALUES (?, ?)', foldedName(name), JSON.stringify({ ...user, password: hashed }));
      return user;
    });
  }

  async setPassword(name: string, password: string): Promise<void> {
    const hashed = await hashPassword(password);
    await this.change((run) =>
      run(
        'UPDATE users SET record = ? WHERE name = ?',
        JSON.stringify({ ...this.storedUser(name), password: hashed }),
        foldedName(name),
      ),
    );
  }

  removeUser(name: string): Promise<void> {
    return this.change((run) => run('DELETE FROM users WHERE name = ?', foldedName(this.storedUser(name).name)));
  }

  async addKey(details: Omit<ApiKey, 'ending'>): Promise<ApiKey & { secret: string }> {
    const secret = `assay_${newSecret()}`;
    const key = { ...details, ending: secret.slice(-4) };
    await this.change((run) =>
      run('INSERT INTO apiKeys VALUES (?, ?)', key.id, JSON.stringify({ ...key, digest: digest(secret) })),
    );
    return { ...key, secret };
  }

  async removeKey(id: string): Promise<void> {
    if (!this.keys().some((key) => key.id === id)) throw new AssayError('not_found', 'There is no such API key.');
    await this.change((run) => run('DELETE FROM apiKeys WHERE id = ?', id));
  }

  async identifyUser(name: string, password: string): Promise<Identity | undefined> {
    const key = foldedName(name);
    const user = this.usersByName.get(key);
    if (!(await passwordFits(password, user?.password)) || !user) return undefined;
    // Every password has a salt of its own, so neither a new password nor a new user of that name revives this.
    const stands = () => this.usersByName.get(key)?.password.salt === user.password.salt;
    return { kind: 'user', name: user.name, rights: rightsOf[user.role], stands };
  }

  identifyKey(secret: string): Identity | undefined {
    const key = this.keysByDigest.get(digest(secret));
    return key && { kind: 'key', name: key.name, rights: key.scopes, stands: () => this.keysByDigest.has(key.digest) };
  }

  private storedUsers(): StoredUser[] {
    return this.catalog.documents<StoredUser>('SELECT record FROM users ORDER BY rowid');
  }

  private storedUser(name: string): StoredUser {
    const user = this.storedUsers().find((other) => foldedName(other.name) === foldedName(name));
    if (!user) throw new AssayError('not_found', `There is no user named ${name}.`);
    return user;
  }

  private readonly change: Catalog['write'] = (change) => this.catalog.write(change).finally(() => this.load());

  private load(): void {
    const keys = this.catalog.documents<StoredKey>('SELECT record FROM apiKeys ORDER BY rowid');
    this.usersByName = new Map(this.storedUsers().map((user) => [foldedName(user.name), user]));
    this.keysByDigest = new Map(keys.map((key) => [key.digest, key]));
  }
}
