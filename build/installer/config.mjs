// electron-builder's configuration. Each installer is built on its own system and architecture, for which npm has
// installed DuckDB's binary.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../run.mjs';
import { associations, mimeTypes } from './associations.mjs';

const otherElectron = process.env.ELECTRON_OVERRIDE_DIST_PATH;
const command = (name) => ({ from: `build/installer/bin/${name}`, to: `bin/${name}` });

/** electron-builder's own associations would take each type away from the program that has it on Windows. */
function writeNsisScript() {
  const lines = associations.map(({ ext }) => `  !insertmacro \${ACTION} "${ext}"\n`).join('');
  const script = readFileSync(join(root, 'build/installer/windows/installer.nsh'), 'utf8');
  mkdirSync(join(root, 'dist'), { recursive: true });
  writeFileSync(join(root, 'dist/installer.nsh'), `!macro eachExtension ACTION\n${lines}!macroend\n\n${script}`);
}

export default {
  appId: 'app.assay.desktop',
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  directories: { output: 'dist', buildResources: 'build/installer' },
  publish: null,
  npmRebuild: false,
  ...(otherElectron && {
    electronDist: otherElectron,
    electronVersion: readFileSync(join(otherElectron, 'version'), 'utf8').trim(),
  }),
  extraMetadata: { desktopName: 'assay-desktop.desktop' },
  // Plain files, so that DuckDB, the workers and the server find what they load just as they do in the npm package.
  asar: false,
  files: [
    'out',
    'resources',
    `!node_modules/@duckdb/node-bindings-!(${process.platform}-${process.arch}){,/**}`,
    '!node_modules/sql.js/dist/!(sql-wasm.js|sql-wasm.wasm)',
    '!**/*.map',
  ],
  electronFuses: {
    // The assay command is Electron run as Node.
    runAsNode: true,
    // The tests drive the very build that is shipped, through the inspector.
    enableNodeCliInspectArguments: true,
    // This also governs NODE_EXTRA_CA_CERTS, by which a database's private authority is trusted.
    enableNodeOptionsEnvironmentVariable: true,
    // The page is loaded from files, and has no cookies.
    grantFileProtocolExtraPrivileges: true,
    enableCookieEncryption: false,
    enableEmbeddedAsarIntegrityValidation: false,
    onlyLoadAppFromAsar: false,
    loadBrowserProcessSpecificV8Snapshot: false,
  },
  beforePack: () => void (process.platform === 'win32' && writeNsisScript()),

  win: {
    target: 'nsis',
    icon: 'resources/icon.png',
    extraResources: [command('assay.cmd'), { from: 'build/installer/windows/path.ps1', to: 'path.ps1' }],
  },
  nsis: { oneClick: true, perMachine: false, include: 'dist/installer.nsh', differentialPackage: false },

  mac: {
    target: 'dmg',
    icon: 'resources/icon.png',
    category: 'public.app-category.productivity',
    // Apple silicon runs nothing that is unsigned, so without a certificate the signature is ad hoc.
    ...(!process.env.CSC_LINK && { identity: '-', hardenedRuntime: false }),
    fileAssociations: associations.map(({ ext }) => ({ ext, role: 'Viewer', rank: 'Alternate' })),
    extraResources: [command('assay')],
  },
  dmg: { writeUpdateInfo: false },

  linux: {
    target: ['AppImage', 'tar.gz'],
    executableName: 'assay-desktop',
    icon: 'resources/icon.png',
    category: 'Office',
    mimeTypes,
    extraResources: [command('assay')],
    extraFiles: [{ from: 'build/installer/linux/AppRun', to: 'AppRun' }],
  },
  // By default the AppImage's menu entry always turns the sandbox off.
  appImage: { executableArgs: [] },
};
