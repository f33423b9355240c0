import type { AnalysisSummary } from '../checks/analysis';
import type { DeclaredType, Portion } from '../datastores/datastore';
import type { ImportSettings, SourceDetails } from '../import/import';
import type { ColumnSettings, Profile } from '../columns/profile';
import type { Verdict } from '../checks/verdict';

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
  /** The version that it was made from, by cleansing or removing rows. Going back to that one undoes the change. */
  madeFrom: string | null;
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
  /** The version in use. */
  version: Version;
  /** On the version in use, as it is now. */
  verdict: Verdict;
}

export interface DatasetDetail extends Dataset {
  /** Oldest first. */
  versions: Version[];
  profile: Profile;
  /** What the user has set, in the order of `profile.variables`. */
  columnSettings: ColumnSettings[];
}
