import { randomUUID } from 'node:crypto';
import { accounts as table } from '@shared/accounts/procedures';
import type { Context } from '../context';
import { family } from '../family';

function changed<Result>({ announce }: Context, result: Result): Result {
  announce({ type: 'accounts' });
  return result;
}

export default family(table, {
  'users.list': (_, { accounts }) => accounts.users(),
  'users.add': async ({ name, password, role }, context) =>
    changed(context, await context.accounts.addUser(name, password, role, context.now())),
  'users.setPassword': ({ name, password }, context) =>
    context.accounts.setPassword(name, password).then(() => changed(context, null)),
  'users.remove': ({ name }, context) => context.accounts.removeUser(name).then(() => changed(context, null)),

  'keys.list': (_, { accounts }) => accounts.keys(),
  async 'keys.create'({ name, scopes }, context) {
    const { accounts, now, user } = context;
    const details = { id: randomUUID(), name, scopes: [...new Set(scopes)], createdAt: now(), createdBy: user };
    return changed(context, await accounts.addKey(details));
  },
  'keys.revoke': ({ keyId }, context) => context.accounts.removeKey(keyId).then(() => changed(context, null)),
});
