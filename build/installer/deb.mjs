// Makes the deb with Debian's own tool. electron-builder's would download a Ruby, and wants a home page to name.
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { root, run } from '../run.mjs';
import { associations, mimeTypes } from './associations.mjs';

const { name, productName, version, description } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const depends = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libnotify4', 'libsecret-1-0'];
const home = `/opt/${name}`;

const desktopEntry = `[Desktop Entry]
Type=Application
Name=${productName}
Comment=${description}
Exec=${home}/assay-desktop %F
Icon=assay-desktop
StartupWMClass=assay-desktop
Categories=Office;
MimeType=${mimeTypes.join(';')};
`;

const uncommonTypes = `<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
${associations
  .filter(({ uncommon }) => uncommon)
  .map(({ ext, mimeType }) => `  <mime-type type="${mimeType}"><glob pattern="*.${ext}"/></mime-type>`)
  .join('\n')}
</mime-info>
`;

export function makeDeb(quick) {
  const output = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' }).trim();
  const architecture = output('dpkg', '--print-architecture');
  const unpacked = join(root, 'dist', process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);
  const tree = join(root, 'dist/deb');
  const place = (path) => {
    mkdirSync(dirname(join(tree, path)), { recursive: true });
    return join(tree, path);
  };

  cpSync(unpacked, place(home), { recursive: true, verbatimSymlinks: true });
  rmSync(place(`${home}/AppRun`));
  symlinkSync(`${home}/resources/bin/assay`, place('usr/bin/assay'));
  symlinkSync(`${home}/resources/app/out/NOTICES.txt`, place(`usr/share/doc/${name}/copyright`));
  cpSync(join(root, 'resources/icon.png'), place('usr/share/icons/hicolor/512x512/apps/assay-desktop.png'));
  cpSync(join(root, 'resources/icon.svg'), place('usr/share/icons/hicolor/scalable/apps/assay-desktop.svg'));
  writeFileSync(place('usr/share/applications/assay-desktop.desktop'), desktopEntry);
  writeFileSync(place(`usr/share/mime/packages/${name}.xml`), uncommonTypes);
  writeFileSync(
    place('DEBIAN/control'),
    `Package: ${name}
Version: ${version.replace('-', '~')}
Architecture: ${architecture}
Maintainer: The ${productName} project
Installed-Size: ${parseInt(output('du', '-sk', tree))}
Depends: ${depends.join(', ')}
Section: database
Priority: optional
Description: ${description}
`,
  );
  run('chmod', ['-R', 'u+w,go-w,a+rX', tree]);
  // Chromium's sandbox falls back on this helper where user namespaces are withheld, as on Ubuntu 24.04.
  chmodSync(place(`${home}/chrome-sandbox`), 0o4755);
  const file = join(root, `dist/${name}-${version}-linux-${architecture}.deb`);
  run('dpkg-deb', ['--root-owner-group', quick ? '-Znone' : '-Zxz', '--build', tree, file]);
  rmSync(tree, { recursive: true });
}
