import { safeStorage } from 'electron';
import type { Keychain } from '../procedures/context';

/** Electron 41 has only the synchronous calls, and 46 only these. Each kind opens what the other sealed. */
const isAsync = typeof safeStorage.encryptStringAsync === 'function';

const encrypt = async (text: string) =>
  isAsync ? await safeStorage.encryptStringAsync(text) : safeStorage.encryptString(text);

/** On a Linux desktop with no keyring, Chromium falls back on a key that everyone knows, and marks its work so. */
const isOpenToAll = (sealed: Buffer) => process.platform === 'linux' && sealed.toString('latin1', 0, 3) === 'v10';

export const keychain: Keychain = {
  async isAvailable() {
    const available = isAsync ? await safeStorage.isAsyncEncryptionAvailable() : safeStorage.isEncryptionAvailable();
    return available && !isOpenToAll(await encrypt('trial'));
  },
  seal: async (password) => (await encrypt(password)).toString('base64'),
  async unseal(sealed) {
    const bytes = Buffer.from(sealed, 'base64');
    return isAsync ? (await safeStorage.decryptStringAsync(bytes)).result : safeStorage.decryptString(bytes);
  },
};
