/** Something to tell the user even if they are looking elsewhere. It never holds a value from the data. */
export interface Notification {
  id: string;
  createdAt: string;
  title: string;
  message: string;
  datasetId: string | null;
  /** The operation whose end it tells of. */
  operationId?: number;
  /** That operation failed, or found something wrong. */
  isAlarming?: boolean;
  read: boolean;
}
