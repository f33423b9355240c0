import { stat } from 'node:fs/promises';

/** Who may use a file, as `stat` gives it. */
export interface Permissions {
  mode: number;
  gid: number;
}

const [owner, group, others, setGroupId] = [0o600, 0o060, 0o006, 0o2000];

/** The mode for a new file in a folder that lets in nobody whom one of `limits` keeps out. Its owner is always let in. */
export async function modeWithin(limits: Permissions[], folder: string): Promise<number> {
  const parent = await stat(folder);
  const inheritsGroup = process.platform === 'darwin' || (parent.mode & setGroupId) !== 0;
  const newGid = inheritsGroup ? parent.gid : (process.getegid?.() ?? 0);
  // To a file of another group, the members of the new file's group are others.
  const allowedBy = ({ mode, gid }: Permissions) => (gid === newGid ? mode : mode & (others | ((mode & others) << 3)));
  return owner | limits.reduce((mode, limit) => mode & allowedBy(limit), group | others);
}
