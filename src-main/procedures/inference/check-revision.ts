import type { CheckResult } from '@shared/checks/analysis';
import type { CheckSpec, CheckStatus } from '@shared/checks/check';
import { differencesOf } from '@shared/checks/check-changes';
import type { CheckChange } from '@shared/operations/operation';
import { identityOf, type Inferred } from '../../engine/inference/infer';
import type { RuleBook } from '../../engine/rules/rule-book';
import type { StoredCheck } from '../../workspace/checks';
import { ruleBookOf } from '../checks/analysis';
import { newChecks } from '../checks/handlers';
import type { Context } from '../context';

export interface RevisionOptions {
  level: number;
  /** New checks, and changes to active ones, arrive as suggestions. */
  asDraft: boolean;
  /** Nothing is even suggested for active checks, since nobody has said that this delivery is sound. */
  keepActive?: boolean;
}

/** What was learned from a version. */
export interface Inferences {
  inferred: Inferred[];
  /** How the active checks that inference made fare on it, by their ids, if they were tried. */
  trials?: Map<string, CheckResult['status']>;
  /** It has rows, and they are all that its source has, so a check that passes on it is known to pass. */
  isWhole: boolean;
}

type InferredCheck = StoredCheck & Required<Pick<StoredCheck, 'inferred'>>;

/** Inference made it, and the user has not edited it. */
export const isAsInferred = (check: StoredCheck): check is InferredCheck => check.inferred?.edited === false;

export const isSameCheck = (a: CheckSpec, b: CheckSpec): boolean =>
  identityOf(a) === identityOf(b) && differencesOf(a, b).length === 0;

/**
 * Brings a dataset's inferred checks in line with what was just inferred. What the user wrote, edited or dismissed is
 * left alone, and an active check changes only if it is known to pass.
 */
export class CheckRevision {
  /** What changed in the checks that run, and what was held back. */
  readonly changes: CheckChange[] = [];
  private readonly book: RuleBook;

  constructor(
    private readonly context: Context,
    private readonly datasetId: string,
    private readonly inferences: Inferences,
    private readonly options: RevisionOptions,
  ) {
    this.book = ruleBookOf(context);
  }

  of(stored: StoredCheck[]): StoredCheck[] {
    const fresh = new Map(this.inferences.inferred.map((each) => [identityOf(each.spec), each]));
    const suggested = new Map(stored.map((check) => [check.inferred?.replaces?.checkId, check]));
    const revised = stored.flatMap((check): StoredCheck[] => {
      // An unedited change comes and goes with the check that it is for.
      if (check.inferred?.replaces) return check.inferred.edited ? [check] : [];
      const key = check.inferred?.key ?? identityOf(check.spec);
      const found = fresh.get(key);
      fresh.delete(key);
      if (!isAsInferred(check)) return [check];
      return check.status === 'active'
        ? this.active(check, found, suggested.get(check.id))
        : this.inactive(check, found);
    });
    const added = [...fresh.values()].map((found) => this.created(found, this.options.asDraft ? 'draft' : 'active'));
    for (const check of added) if (check.status === 'active') this.note('added', check);
    return [...revised, ...added];
  }

  /** `earlier` is the change that was last suggested for it. */
  private active(given: InferredCheck, found: Inferred | undefined, earlier: StoredCheck | undefined): StoredCheck[] {
    const { level, asDraft, keepActive } = this.options;
    const unedited = earlier && isAsInferred(earlier) ? earlier : undefined;
    if (keepActive) return unedited ? [given, unedited] : [given];
    if (found && isSameCheck(found.spec, given.spec)) return [this.updated(given, found, 'active')];

    const trial = this.inferences.trials?.get(given.id);
    const failing = trial === 'failed' || trial === 'error';
    const check = failing ? { ...given, inferred: { ...given.inferred, foundAnomaly: true } } : given;
    const mayChange = !asDraft && this.inferences.isWhole && trial === 'passed';
    const repeated = found && unedited && isSameCheck(found.spec, unedited.spec) ? unedited : undefined;
    const isDismissed = repeated?.status === 'archived';

    if (found && !isDismissed && earlier === unedited) {
      this.note(mayChange ? 'changed' : 'suggested', check, failing, found.spec);
      if (mayChange) return [this.updated(check, found, 'active')];
      const change = repeated ?? this.created(found, 'draft');
      return [check, { ...change, inferred: { ...change.inferred, replaces: { checkId: check.id, failing } } }];
    }
    if (!found && mayChange && check.inferred.level > level && !check.inferred.foundAnomaly) {
      this.note('archived', check);
      return [this.outOfLevel(check)];
    }
    if (failing) this.note('kept', check, failing);
    return isDismissed ? [check, repeated] : [check];
  }

  /** A suggestion, or a check that is archived. */
  private inactive(check: InferredCheck, found: Inferred | undefined): StoredCheck[] {
    const { level, asDraft, keepActive } = this.options;
    const { status, inferred } = check;
    if (status === 'archived' && (!inferred.outOfLevel || keepActive || !found)) return [check];
    if (found) {
      const updated = this.updated(check, found, asDraft ? 'draft' : 'active');
      if (!asDraft) this.note('added', updated);
      return [updated];
    }
    if (inferred.level <= level) return [];
    return [inferred.foundAnomaly || keepActive ? check : this.outOfLevel(check)];
  }

  private created({ spec, ...found }: Inferred, status: CheckStatus): InferredCheck {
    return {
      ...newChecks(this.context, this.datasetId, [spec], status)[0]!,
      inferred: { ...found, key: identityOf(spec), edited: false, foundAnomaly: false, outOfLevel: false },
    };
  }

  private updated(check: InferredCheck, { spec, ...found }: Inferred, status: CheckStatus): StoredCheck {
    const updatedAt = isSameCheck(spec, check.spec) ? check.updatedAt : this.context.now();
    return { ...check, spec, status, updatedAt, inferred: { ...check.inferred, ...found, outOfLevel: false } };
  }

  private outOfLevel(check: InferredCheck): StoredCheck {
    const inferred = { ...check.inferred, outOfLevel: true, statusBeforeSteps: undefined };
    return { ...check, status: 'archived', updatedAt: this.context.now(), inferred };
  }

  private note(action: CheckChange['action'], { id, spec }: StoredCheck, failing = false, after = spec): void {
    const differences = differencesOf(spec, after);
    this.changes.push({ action, checkId: id, title: this.book.titleOf(spec), failing, differences });
  }
}
