import type { z } from 'zod';
import type { checkSpec } from '@shared/checks/check';
import type { Profile } from '@shared/columns/profile';
import type { Facts, SampledColumn } from '../facts/sample';

/** A rule bound to columns, as a check or as the cleanser that a step applies. */
export interface Proposal extends z.input<typeof checkSpec> {
  /** Why, with the evidence, in a sentence. */
  reason: string;
  /** The share of rows that pass, where exact counts already show it. Inference tries any other on every row. */
  passRate?: number;
  /** With this, a proposal that fails in a few rows is kept, with a coverage that allows for them. */
  leastPassRate?: number;
}

/** The one way to propose: a function from facts to a proposal, if they call for one. */
export type Propose<Given extends unknown[]> = (...facts: Given) => Proposal | false | undefined;

export interface RelatedDataset {
  name: string;
  profile: Profile;
}

/** What inference looks at. */
export interface DatasetFacts extends Facts, RelatedDataset {
  /** The rows of the whole source, if the table holds only some. */
  countSourceRows?: number;
  related: RelatedDataset[];
  now: number;
}

/** Proposes for a whole table. Its proposals for one rule and column are in order of preference. */
export type Proposer = (facts: DatasetFacts) => Proposal[] | Promise<Proposal[]>;

/** Fewer filled cells than this say nothing of the next delivery. */
export const leastEvidence = 15;

export const eachColumn =
  (propose: Propose<[SampledColumn, DatasetFacts]>): Proposer =>
  (facts) =>
    facts.columns.flatMap((column) => {
      const proposal = column.countFilled >= leastEvidence && propose(column, facts);
      return proposal ? { columns: [column.name], ...proposal } : [];
    });
