import { hash } from 'node:crypto';
import { logged } from '@shared/log';
import type { Catalog } from './catalog';
import type { Results } from './results';

const mostKept = 8;

/**
 * Results that were worked out from a version's rows, by their kind and a key. The key is any JSON, and must hold all
 * that the result depends on besides the rows. The last few of each kind are kept.
 */
export class Derived {
  constructor(
    private readonly catalog: Catalog,
    private readonly results: Results,
  ) {}

  /**
   * The one that was last asked for, of all or of those that suit. One that cannot be read counts as absent, since it
   * can be worked out again.
   */
  async latest<Result>(
    versionIds: string | string[],
    kind: string,
    suits?: (result: Result) => boolean,
  ): Promise<Result | undefined> {
    const among = JSON.stringify([versionIds].flat());
    for (const id of this.idsWhere('versionId IN (SELECT value FROM json_each(?)) AND kind = ?', among, kind)) {
      const result = await this.read<Result>(id);
      if (!suits || (result && suits(result))) return result;
    }
  }

  /**
   * Gives the result for a key, computing it unless it is stored, and makes it the latest of its kind. One that holds
   * values of another version too goes when either does.
   */
  async obtain<Result extends object>(
    versionId: string,
    kind: string,
    key: unknown,
    compute: () => Promise<Result>,
    otherVersionId: string | null = null,
  ): Promise<Result> {
    const digest = hash('sha256', JSON.stringify(key));
    const [knownId] = this.idsWhere('versionId = ? AND kind = ? AND key = ?', versionId, kind, digest);
    const known = await this.read<Result>(knownId);
    const result = known ?? (await compute());
    const record = (resultId: string) =>
      this.catalog.write((run) => {
        const before = this.idsWhere('versionId = ? AND kind = ?', versionId, kind);
        run('REPLACE INTO derived VALUES (NULL, ?, ?, ?, ?, ?)', versionId, kind, digest, resultId, otherVersionId);
        const kept = this.idsWhere('versionId = ? AND kind = ?', versionId, kind).slice(0, mostKept);
        const dropped = before.filter((id) => !kept.includes(id));
        for (const id of dropped) run('DELETE FROM derived WHERE resultId = ?', id);
        return dropped;
      });
    const unused = await (known ? record(knownId!) : this.results.putFor(result, record));
    for (const id of unused) await this.results.delete(id);
    return result;
  }

  /** The ids of the stored results, of one version or of all. */
  fileIds(versionId?: string): string[] {
    return versionId === undefined
      ? this.idsWhere('true')
      : this.idsWhere('? IN (versionId, otherVersionId)', versionId);
  }

  private idsWhere(condition: string, ...values: string[]): string[] {
    return this.catalog.column(`SELECT resultId FROM derived WHERE ${condition} ORDER BY sequence DESC`, ...values);
  }

  private async read<Result>(id: string | undefined): Promise<Result | undefined> {
    return id === undefined ? undefined : this.results.get<Result>(id).catch(logged('Reading a stored result'));
  }
}
