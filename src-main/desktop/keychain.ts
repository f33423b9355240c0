import { safeStorage } from 'electron';
import type { Keychain } from '../procedures/context';

export const keychain: Keychain = {
  // On a Linux desktop with no keyring, Electron would use a key that everyone knows.
  isAvailable: () =>
    safeStorage.isEncryptionAvailable() &&
    (process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text'),
  seal: (password) => safeStorage.encryptString(password).toString('base64'),
  unseal: (sealed) => safeStorage.decryptString(Buffer.from(sealed, 'base64')),
};
