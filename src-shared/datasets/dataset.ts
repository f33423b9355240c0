import type { AnalysisSummary } from '../checks/analysis';
import type { DeclaredType, Portion } from '../datastores/datastore';
import type { ImportSettings, SourceDetails } from '../import/import';
import type { ColumnSettings, Profile } from '../columns/profile';
import type { Verdict } from '../checks/verdict';
import type { DatasetStep, Misfit } from '../steps/step';

/** A delivery, or what one step made of another version. */
export interface Version {
  id: string;
  /** Counted from 1 within the dataset. */
  number: number;
  createdAt: string;
  /** How it came about, such as "Imported orders.csv". */
  label: string;
  fileName: string;
  fileBytes: number;
  /** The settings that the user gave, as opposed to those detected. */
  settings: ImportSettings;
  countRows: number;
  countVariables: number;
  profileScore: number | null;
  /** Null for an import. */
  madeFrom: string | null;
  /** The step that made it. Null for a delivery: an import, or a version that an earlier release made in an unknown way. */
  stepId: string | null;
  /** The delivery that its steps started from. A delivery has its own id. */
  deliveryId: string;
  /** For a table of a database, in the order of its columns. */
  declaredTypes: DeclaredType[] | null;
  /** Set if a record limit or a threshold left rows of the source out. */
  portion: Portion | null;
  /** The latest. */
  analysis: AnalysisSummary | null;
}

export interface Dataset {
  id: string;
  name: string;
  createdAt: string;
  source: SourceDetails;
  /** Both are null for an imported file. `tableName` is its name in the datastore. */
  datastoreId: number | null;
  tableName: string | null;
  tags: string[];
  /** The column of times or batch numbers that an operation's starting threshold is compared with. */
  incrementalColumn: string | null;
  /** The version in use: a delivery with the dataset's steps run on it. */
  version: Version;
  /** Set if those steps stopped short. */
  misfit: Misfit | null;
  /** On the version in use, as it is now. */
  verdict: Verdict;
}

export interface DatasetDetail extends Dataset {
  /** Oldest first. */
  versions: Version[];
  steps: DatasetStep[];
  profile: Profile;
  /** What the user has set, in the order of `profile.variables`. */
  columnSettings: ColumnSettings[];
}
