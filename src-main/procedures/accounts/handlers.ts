import { randomUUID } from 'node:crypto';
import { accounts as table } from '@shared/accounts/procedures';
import type { Context } from '../context';
import { family } from '../family';

async function changed<Result>({ announce }: Context, change: Promise<Result>): Promise<Result> {
  const result = await change;
  announce({ type: 'accounts' });
  return result;
}

export default family(table, {
  'users.list': (_, { accounts }) => accounts.users(),
  'users.add': ({ name, password, role }, context) =>
    changed(context, context.accounts.addUser(name, password, role, context.now())),
  'users.setPassword': ({ name, password }, context) => changed(context, context.accounts.setPassword(name, password)),
  'users.remove': ({ name }, context) => changed(context, context.accounts.removeUser(name)),

  'keys.list': (_, { accounts }) => accounts.keys(),
  'keys.create'({ name, scopes }, context) {
    const { accounts, now, user } = context;
    const details = { id: randomUUID(), name, scopes: [...new Set(scopes)], createdAt: now(), createdBy: user };
    return changed(context, accounts.addKey(details));
  },
  'keys.revoke': ({ keyId }, context) => changed(context, context.accounts.removeKey(keyId)),
});
