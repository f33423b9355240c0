import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { nodesOf, pages, root, textOf } from './pages';

/** As GitHub names a heading. */
const anchorOf = (heading) =>
  textOf(heading)
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

async function linksOf(page) {
  const links = (await nodesOf(page, 'link', 'image', 'definition')).filter(({ url }) => !/^https?:/.test(url));
  return links.map(({ url }) => {
    const [file, anchor] = url.split('#');
    return { url, anchor, target: file ? posix.join(posix.dirname(page), file) : page };
  });
}

test.each(pages)('every link and anchor in %s resolves', async (page) => {
  const broken = [];
  for (const { url, target, anchor } of await linksOf(page)) {
    const found =
      existsSync(`${root}/${target}`) && (!anchor || (await nodesOf(target, 'heading')).map(anchorOf).includes(anchor));
    if (!found) broken.push(url);
  }
  expect(broken).toEqual([]);
});

test('the README leads to every page', async () => {
  const linked = (await linksOf('README.md')).map(({ target }) => target);
  expect(pages.filter((page) => !linked.includes(page))).toEqual(['README.md']);
});
