import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

export const run = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' });
const asRoot = (...words) => (process.getuid() === 0 ? run(...words) : run('sudo', ...words));

function link(target, folder) {
  symlinkSync(target, join(folder, 'assay'));
  return join(folder, 'assay');
}

/** For each kind of file, installs it as docs/installing.md says. `folder` is empty, and far from the checkout. */
export const installers = {
  '.deb'(file) {
    asRoot('apt-get', 'install', '-qy', '--reinstall', file);
    return {
      program: '/opt/assay/assay-desktop',
      command: '/usr/bin/assay',
      app: '/opt/assay/resources/app',
      remove: () => asRoot('dpkg', '--purge', 'assay'),
    };
  },

  '.tar.gz'(file, folder) {
    run('tar', '-xzf', file, '-C', folder, '--strip-components=1');
    const program = join(folder, 'AppRun');
    return { program, command: link(program, folder), app: join(folder, 'resources/app') };
  },

  '.AppImage'(file, folder) {
    const program = join(folder, 'Assay.AppImage');
    copyFileSync(file, program);
    chmodSync(program, 0o755);
    execFileSync(program, ['--appimage-extract'], { cwd: folder, stdio: 'ignore' });
    return { program, command: link(program, folder), app: join(folder, 'squashfs-root/resources/app') };
  },

  '.dmg'(file, folder) {
    const [volume, contents] = [join(folder, 'volume'), join(folder, 'Assay.app/Contents')];
    run('hdiutil', 'attach', file, '-nobrowse', '-mountpoint', volume);
    run('ditto', join(volume, 'Assay.app'), join(folder, 'Assay.app'));
    run('hdiutil', 'detach', volume, '-force');
    run('codesign', '--verify', '--deep', '--strict', join(folder, 'Assay.app'));
    return {
      program: join(contents, 'MacOS/Assay'),
      command: link(join(contents, 'Resources/bin/assay'), folder),
      app: join(contents, 'Resources/app'),
    };
  },

  '.exe'(file) {
    run(file, '/S');
    // Where the command is can only be learnt from the PATH that the installer wrote.
    const path = run('powershell', '-Command', "[Environment]::GetEnvironmentVariable('Path', 'User')");
    const bin = path.trim().split(';').at(-1);
    return {
      program: join(bin, '../../Assay.exe'),
      command: join(bin, 'assay.cmd'),
      app: join(bin, '../app'),
      remove: () => run(join(bin, '../../Uninstall Assay.exe'), '/S'),
    };
  },
};
