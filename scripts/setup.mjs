// Lets `npm start` and `npm test` work on a fresh clone: installs what is missing, and builds what has changed.
import { execSync } from 'node:child_process'
import { readdirSync, statSync } from 'node:fs'

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  execSync('npm ci --include=dev --ignore-scripts', { stdio: ['ignore', process.stderr, 'inherit'] })
}
const inputs = ['src', 'kernel', 'page', 'scripts'].flatMap((dir) =>
  ['', ...readdirSync(dir, { recursive: true })].map((path) => `${dir}/${path}`),
)
const newest = Math.max(
  ...[...inputs, 'tsconfig.json', 'package.json', 'node_modules/.package-lock.json'].map(modified),
)
// The build writes that schema last.
if (!modified('lib') || modified('dist/project.schema.json') < newest) await import('./build.mjs')
