import { hash, randomBytes, scrypt, timingSafeEqual } from 'node:crypto';

export const newSecret = (): string => randomBytes(32).toString('base64url');

/** Enough for a secret of 256 random bits, which no one can guess at any speed. */
export const digest = (secret: string): string => hash('sha256', secret, 'base64url');

export interface PasswordHash {
  cost: { N: number; r: number; p: number };
  salt: string;
  key: string;
}

const cost = { N: 2 ** 15, r: 8, p: 1 };

const derive = (password: string, { salt, cost }: Omit<PasswordHash, 'key'>) =>
  new Promise<Buffer>((resolve, reject) =>
    // Keyboards differ in how they compose an accented letter.
    scrypt(password.normalize(), salt, 32, { ...cost, maxmem: 2 ** 28 }, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );

export async function hashPassword(password: string): Promise<PasswordHash> {
  const salt = newSecret();
  return { cost, salt, key: (await derive(password, { salt, cost })).toString('base64') };
}

/** Takes as long without a hash as with one, so that the time does not tell which users exist. */
export async function passwordFits(password: string, stored: PasswordHash | undefined): Promise<boolean> {
  const key = await derive(password, stored ?? { salt: '', cost });
  return stored !== undefined && timingSafeEqual(key, Buffer.from(stored.key, 'base64'));
}
