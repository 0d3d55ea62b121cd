import { buildSync } from 'esbuild'

/** Bundles page/ into dist/page/, and returns the files that it took in. */
export function bundlePage() {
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
  return Object.keys(metafile.inputs)
}
