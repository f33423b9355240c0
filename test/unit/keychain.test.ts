import { describe, expect, test, vi } from 'vitest';

/** The keychain of an Electron that has only one kind of call. Chromium starts what it seals with `mark`. */
async function keychainOf(kind, { mark = 'v11', available = true } = {}) {
  const seal = (text) => Buffer.concat([Buffer.from(mark), Buffer.from(text).reverse()]);
  const unseal = (bytes) => Buffer.from(bytes.subarray(mark.length)).reverse().toString();
  const safeStorage =
    kind === 'synchronous'
      ? { isEncryptionAvailable: () => available, encryptString: seal, decryptString: unseal }
      : {
          isAsyncEncryptionAvailable: async () => available,
          encryptStringAsync: async (text) => seal(text),
          decryptStringAsync: async (bytes) => ({ shouldReEncrypt: false, result: unseal(bytes) }),
        };
  vi.resetModules();
  vi.doMock('electron', () => ({ safeStorage }));
  return (await import('../../src-main/desktop/keychain')).keychain;
}

describe.each(['synchronous', 'asynchronous'])('with only %s calls', (kind) => {
  test('a password is sealed and opened again', async () => {
    const keychain = await keychainOf(kind);
    expect(await keychain.isAvailable()).toBe(true);
    const sealed = await keychain.seal('pässword');
    expect(Buffer.from(sealed, 'base64').toString()).toMatch(/^v11drowss/);
    expect(await keychain.unseal(sealed)).toBe('pässword');
  });

  test('there is no keychain without encryption, or on Linux with the key that everyone knows', async () => {
    expect(await (await keychainOf(kind, { available: false })).isAvailable()).toBe(false);
    expect(await (await keychainOf(kind, { mark: 'v10' })).isAvailable()).toBe(process.platform !== 'linux');
  });
});
