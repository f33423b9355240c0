import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto';

/** A value in DER. */
function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const size = body.length;
  const length = size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 255];
  return Buffer.concat([Buffer.from([tag, ...length]), body]);
}
const sequence = (...parts) => der(0x30, ...parts);

/** A self-signed certificate for one name, which Node can read but not make. */
export function selfSigned(host) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const ecdsaWithSha256 = sequence(der(6, Buffer.from('2a8648ce3d040302', 'hex')));
  const commonName = sequence(der(0x31, sequence(der(6, [85, 4, 3]), der(12, host))));
  const validity = sequence(der(23, '200101000000Z'), der(24, '99991231235959Z'));
  const key = publicKey.export({ type: 'spki', format: 'der' });
  const content = sequence(der(2, [1]), ecdsaWithSha256, commonName, validity, commonName, key);
  const signed = sequence(content, ecdsaWithSha256, der(3, [0], sign('sha256', content, privateKey)));
  return { cert: new X509Certificate(signed).toString(), key: privateKey.export({ type: 'pkcs8', format: 'pem' }) };
}
