import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { FastifyReply } from 'fastify';
import type { Send } from '@shared/export/procedures';

/** Names a download, as RFC 6266 says. No character of the name can end the header or make a path. */
export function attach(reply: FastifyReply, fileName: string): FastifyReply {
  const name = fileName.replace(/[\p{Cc}\p{Cs}\\/]/gu, '_');
  const encoded = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  const plain = name.replace(/[^\w .()[\]-]/g, '_');
  return reply.header('content-disposition', `attachment; filename="${plain}"; filename*=UTF-8''${encoded}`);
}

/** Streams a file as the answer. If it cannot be finished, the connection is cut, so that it never looks whole. */
export const sendAs =
  (reply: FastifyReply, fileName: string, type: string): Send =>
  async (bytes, charSet) => {
    const stream = Readable.from(bytes, { objectMode: false });
    void attach(reply, fileName)
      .type(charSet ? `${type}; charset=${charSet}` : type)
      .send(stream);
    // Fastify answers for a stream that fails. One whose client has left already, it never reads.
    if (reply.raw.destroyed) stream.destroy();
    await Promise.allSettled([finished(stream)]);
  };
