import type { FastifyReply } from 'fastify';
import pLimit from 'p-limit';
import { AssayError } from '@shared/errors';
import { foldedName, newSecret, type Assay, type Identity } from '../procedures/assay';
import { Tokens } from './tokens';

const minute = 60_000;
/** Failures allowed from one address in a minute. */
const mostFailures = { forName: 5, inAll: 50 };

/** Checks passwords, one at a time so that guesses sent together are counted like guesses sent in turn. */
export class Logins {
  private failures: { address: string; name: string; at: number }[] = [];
  private readonly inTurn = pLimit(1);
  /** Basic credentials come with every request, and scrypt is slow by design. */
  private readonly proven: Tokens;
  private readonly salt = newSecret();

  constructor(
    private readonly accounts: Assay['accounts'],
    private readonly clock: () => number,
  ) {
    this.proven = new Tokens(60, clock);
  }

  async check(name: string, password: string, reply: FastifyReply): Promise<Identity> {
    const attempt = { address: reply.request.ip, name: foldedName(name) };
    const credentials = JSON.stringify([this.salt, name, password]);
    const recall = () => {
      this.throttle(attempt.address, attempt.name, reply);
      return this.proven.identify(credentials);
    };
    const prove = async () => {
      const identity = await this.accounts.identifyUser(name, password);
      if (!identity) {
        this.failures.push({ ...attempt, at: this.clock() });
        throw new AssayError('unauthorized', 'The user name or password is wrong.');
      }
      this.proven.issue(identity, credentials);
      return identity;
    };
    return recall() ?? this.inTurn(() => recall() ?? prove());
  }

  private throttle(address: string, name: string, reply: FastifyReply): void {
    this.failures = this.failures.filter(({ at }) => at > this.clock() - minute);
    const inAll = this.failures.filter((failure) => failure.address === address);
    const forName = inAll.filter((failure) => failure.name === name);
    const oldest = forName.at(-mostFailures.forName) ?? inAll.at(-mostFailures.inAll);
    if (!oldest) return;
    const seconds = Math.ceil((oldest.at + minute - this.clock()) / 1000);
    reply.header('retry-after', seconds);
    throw new AssayError('throttled', `Too many failed logins. Try again in ${seconds} s.`);
  }
}
