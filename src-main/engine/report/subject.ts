import type { Analysis } from '@shared/analysis';
import type { Version } from '@shared/dataset';
import type { Finding } from '@shared/problems';
import type { Profile } from '@shared/profile';

/** All that a report is made from. */
export interface Subject {
  name: string;
  version: Pick<Version, 'number' | 'fileName'>;
  createdAt: string;
  profile: Profile;
  analysis: Analysis | null;
  findings: Finding[];
  masked: boolean;
}
