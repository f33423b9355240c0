import iconv from 'iconv-lite';
import { AssayError } from '@shared/errors';

export function decoderFor(encoding: string): ReturnType<typeof iconv.getDecoder> {
  // As in browsers: files that claim ISO-8859-1 use its control codes for the euro sign and curly quotes.
  const codec = /^(iso-?8859-?1|latin-?1)$/i.test(encoding) ? 'windows-1252' : encoding;
  if (!iconv.encodingExists(codec))
    throw new AssayError('invalid_input', `"${encoding}" is not an encoding that Assay knows.`);
  return iconv.getDecoder(codec);
}
