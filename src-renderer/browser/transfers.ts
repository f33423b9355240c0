import { notifications } from '@mantine/notifications';
import type { FileKind } from '@shared/bridge';
import { fileExtensions } from '@shared/import/formats';
import { post, request } from './session';

type Given = { handle: string };

/** Gives the handle that stands for the file's path. */
export async function upload(file: File): Promise<string> {
  const id = crypto.randomUUID();
  const look = { id, loading: true, autoClose: false, withCloseButton: false, withBorder: true } as const;
  const slow = setTimeout(() => notifications.show({ ...look, message: `Uploading ${file.name}` }), 300);
  try {
    const response = await request(`uploads?${new URLSearchParams({ name: file.name })}`, {
      method: 'POST',
      headers: { 'content-type': 'application/octet-stream' },
      body: file,
    });
    return ((await response.json()) as Given).handle;
  } finally {
    clearTimeout(slow);
    notifications.hide(id);
  }
}

export async function chooseAndUpload({ multiple, kind }: { multiple: boolean; kind?: FileKind }): Promise<string[]> {
  const accept = (kind?.extensions ?? fileExtensions).map((extension) => `.${extension}`).join();
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple, accept });
  await new Promise((closed) => Object.assign(input, { onchange: closed, oncancel: closed }).click());
  return Promise.all([...(input.files ?? [])].map(upload));
}

export const prepareDownload = async ({ name }: { name: string }): Promise<string> =>
  (await post<Given>('downloads', { name })).handle;

export async function download(handle: string, name: string): Promise<void> {
  const response = await request(`downloads?${new URLSearchParams({ handle })}`);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Nothing tells when the browser has started to read it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
