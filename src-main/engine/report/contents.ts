import type { Analysis } from '@shared/checks/analysis';
import type { Version } from '@shared/datasets/dataset';
import type { Finding } from '@shared/problems/problems';
import type { Profile } from '@shared/columns/profile';

/** All that a report is made from. */
export interface ReportContents {
  name: string;
  /** `name` is empty for the dataset's first. */
  version: Pick<Version, 'fileName'> & { name: string };
  createdAt: string;
  profile: Profile;
  analysis: Analysis | null;
  findings: Finding[];
  masked: boolean;
}

/** The most that a report shows: of columns, of a finding's or a note's examples, and of any one text. */
export const shown = { columns: 300, examples: 3, characters: 500 };
