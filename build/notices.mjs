import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './run.mjs';

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

function noticeOf(folder) {
  const { name, version, license = 'see its text', author } = readJson(folder, 'package.json');
  const read = (pattern) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && pattern.test(entry.name))
      .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  const texts = read(/^(licen[cs]e|copying|notice)/i);
  // Some have their licence only at the end of their README.
  if (texts.length === 0) texts.push(...read(/^readme/i).flatMap((text) => /^#+ licen[cs]e.*/ims.exec(text) ?? []));
  const by = author ? `, by ${author.name ?? author}` : '';
  return [`${name} ${version} (${license})${by}`, ...texts].join('\n\n');
}

/** The packages that are installed beside the bundles. */
const installed = () =>
  Object.entries(readJson(root, 'package-lock.json').packages)
    .filter(([path, { dev }]) => path && !dev)
    .map(([path]) => join(root, path))
    .filter((folder) => existsSync(folder));

/** Writes `out/NOTICES.txt`. One plugin serves every part of the build, the workers included, and so sees them all. */
export function notices() {
  const bundled = new Set();
  return {
    name: 'notices',
    generateBundle() {
      for (const id of this.getModuleIds()) {
        const folder = /^[^\0]*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0];
        if (folder) bundled.add(folder);
      }
    },
    writeBundle({ dir }) {
      const all = [...new Set([...bundled, ...installed()].map(noticeOf))].sort();
      const text = ['Assay includes these packages, each under its own licence.', ...all];
      writeFileSync(join(dir, '../NOTICES.txt'), `${text.join(`\n\n${'='.repeat(80)}\n`)}\n`);
    },
  };
}
