// Bundles page/ into dist/page/, with the licences of the libraries that it takes in.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { buildSync } from 'esbuild'

const { metafile } = buildSync({
  entryPoints: ['page/main.tsx', 'page/index.html', 'page/icon.svg'],
  loader: { '.html': 'copy', '.svg': 'copy' },
  outdir: 'dist/page',
  bundle: true,
  minify: true,
  format: 'esm',
  metafile: true,
  legalComments: 'none',
  logLevel: 'warning',
})
const packages = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
)
const licences = [...packages].sort().map((dir) => {
  const file = readdirSync(dir).find((name) => /^licen[cs]e/i.test(name))
  return `${dir.replace(/^.*node_modules\//, '')}\n\n${readFileSync(`${dir}/${file}`, 'utf8')}`
})
writeFileSync('dist/page/licences.txt', licences.join('\n\n'))
