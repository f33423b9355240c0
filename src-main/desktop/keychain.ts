import { safeStorage } from 'electron';
import type { Keychain } from '../procedures/context';

/** Electron 41 has only these calls, and 46 only the asynchronous ones. Each kind opens what the other sealed. */
interface SynchronousStorage {
  isEncryptionAvailable(): boolean;
  encryptString(text: string): Buffer;
  decryptString(sealed: Buffer): string;
}

const synchronous = safeStorage as unknown as SynchronousStorage;
const isAsync = typeof safeStorage.encryptStringAsync === 'function';

const encrypt = async (text: string) =>
  isAsync ? await safeStorage.encryptStringAsync(text) : synchronous.encryptString(text);

/** On a Linux desktop with no keyring, Chromium falls back on a key that everyone knows, and marks its work so. */
const isOpenToAll = (sealed: Buffer) => process.platform === 'linux' && sealed.toString('latin1', 0, 3) === 'v10';

export const keychain: Keychain = {
  async isAvailable() {
    const available = isAsync ? await safeStorage.isAsyncEncryptionAvailable() : synchronous.isEncryptionAvailable();
    return available && !isOpenToAll(await encrypt('trial'));
  },
  seal: async (password) => (await encrypt(password)).toString('base64'),
  async unseal(sealed) {
    const bytes = Buffer.from(sealed, 'base64');
    return isAsync ? (await safeStorage.decryptStringAsync(bytes)).result : synchronous.decryptString(bytes);
  },
};
