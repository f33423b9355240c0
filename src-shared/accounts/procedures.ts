import { z } from 'zod';
import { role, scope, type ApiKey, type User } from './account';
import { id, name, takes } from '../takes';

// Basic credentials end the name at the first colon.
const userName = name.regex(/^[^:\p{Cc}]*$/u, 'must not hold a colon or a control character').normalize();
const password = z.string().min(8, 'must have at least 8 characters').max(1024);

export const accounts = {
  'users.list': takes({}).gives<User[]>(),
  /** The first user is an admin, and later ones are members unless `role` says otherwise. */
  'users.add': takes({ name: userName, password, role: role.optional() }).gives<User>(),
  /** Ends the user's tokens, as does removal. */
  'users.setPassword': takes({ name: userName, password }).gives<null>(),
  'users.remove': takes({ name: userName }).gives<null>(),

  'keys.list': takes({}).gives<ApiKey[]>(),
  /** Only a hash of `secret` is kept, so it cannot be shown again. */
  'keys.create': takes({ name, scopes: z.array(scope).min(1, 'choose at least one') }).gives<
    ApiKey & { secret: string }
  >(),
  'keys.revoke': takes({ keyId: id }).gives<null>(),
};
