// Installs the packed package and Windows' Node under Wine, in a new folder, and prints that folder for LAGOA_WINDOWS.
import { execFileSync } from 'node:child_process'
import { chmodSync, copyFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { fromCondaForge } from './programs.mjs'

/** Root could write to read-only files. */
export const wineUser = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {}

/** Without Wine's own Visual C++ runtime, as on a clean machine. */
export const wineEnv = (dir) => ({
  ...{ PATH: process.env.PATH, HOME: join(dir, 'home'), WINEPREFIX: join(dir, 'home', 'wine'), LANG: 'C.UTF-8' },
  ...{ WINEDEBUG: '-all', WINEDLLOVERRIDES: 'mscoree,mshtml,vcruntime140,winemenubuilder.exe=' },
})

export const programsIn = (dir) => join(dir, 'Programas do João')

function install() {
  const dir = mkdtempSync(join(tmpdir(), 'lagoa-windows-'))
  const [copy, programs] = [join(dir, 'package'), programsIn(dir)]
  const run = (program, args, options) => execFileSync(program, args, { stdio: ['ignore', 2, 2], ...options })
  // A copy without scripts, since packing would build again.
  const manifest = { ...JSON.parse(readFileSync('package.json', 'utf8')), scripts: {} }
  cpSync('dist', join(copy, 'dist'), { recursive: true })
  writeFileSync(join(copy, 'package.json'), JSON.stringify(manifest))
  run('npm', ['pack', '--silent'], { cwd: copy })
  mkdirSync(programs)
  const flags = ['--os=win32', '--cpu=x64', '--ignore-scripts', '--prefer-offline', '--no-audit', '--silent']
  run('npm', ['install', '--prefix', programs, ...flags, join(copy, `${manifest.name}-${manifest.version}.tgz`)])
  // Without its dependencies, since one of them is that runtime.
  const node = fromCondaForge('windows-node', 'node.exe', '--platform', 'win-64', '--no-deps', 'nodejs=20')
  copyFileSync(node, join(programs, 'node.exe'))
  mkdirSync(join(dir, 'home'))
  chmodSync(dir, 0o755)
  if (wineUser.uid) run('chown', [`${wineUser.uid}`, join(dir, 'home')])
  run('wine', ['winecfg', '-v', 'win10'], { ...wineUser, env: wineEnv(dir), cwd: dir, stdio: 'ignore' })
  return dir
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(install())
