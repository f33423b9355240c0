import { z } from 'zod';

export const role = z.enum(['admin', 'member']);
export const scope = z.enum(['read', 'write', 'rules:write', 'channels']);
export type Role = z.infer<typeof role>;
export type Scope = z.infer<typeof scope>;

export const scopeMeanings: Record<Scope, string> = {
  read: 'Read datasets, results and rules, and test rules',
  write: 'Upload, analyse, cleanse and delete data',
  'rules:write': 'Create, change and delete rules',
  channels: 'Send to channels and listen to them',
};

/** What a request may need. Only users have `admin`: no key does. */
export type Right = Scope | 'admin';

export const rightsOf: Record<Role, readonly Right[]> = {
  admin: [...scope.options, 'admin'],
  member: ['read', 'write', 'channels'],
};

export interface User {
  name: string;
  role: Role;
  createdAt: string;
}

export interface ApiKey {
  id: string;
  name: string;
  scopes: Scope[];
  /** The last characters of the key, to know it by. */
  ending: string;
  createdAt: string;
  createdBy: string;
}

/** Whoever a request comes from: a user, an API key, or the workspace's owner in a browser. */
export interface Caller {
  kind: 'user' | 'key' | 'owner';
  name: string;
  rights: readonly Right[];
}
