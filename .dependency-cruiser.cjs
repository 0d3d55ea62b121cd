// The import rules of docs/architecture.md: each folder of src/ and the folders that it may use.
const road = ['platform', 'columnar', 'sql', 'formats', 'schema']
const library = [...road, 'convert', 'raw', 'lake', 'delta', 'query', 'fetch', 'sources', 'plugins']
const mayImport = {
  platform: [],
  columnar: road.slice(0, 1),
  sql: road.slice(0, 2),
  formats: road.slice(0, 3),
  schema: road.slice(0, 4),
  convert: road,
  raw: ['platform'],
  lake: [...road, 'convert', 'raw'],
  delta: road,
  query: [...road, 'lake', 'delta'],
  serve: library,
  explore: library,
  fetch: ['platform', 'raw'],
  sources: library,
  plugins: library,
  build: library,
  audit: library,
  pipeline: library,
  demo: [...library, 'build', 'audit'],
  diff: [...library, 'pipeline'],
  web: [...library, 'build', 'audit', 'pipeline', 'explore'],
  cli: [...library, 'build', 'audit', 'pipeline', 'serve', 'diff', 'demo', 'web'],
}

module.exports = {
  forbidden: [
    ...Object.entries(mayImport).map(([folder, allowed]) => ({
      name: `layer-${folder}`,
      severity: 'error',
      from: { path: `^src/${folder}/` },
      to: { path: '^src/', pathNot: `^src/(${[folder, ...allowed].join('|')})/` },
    })),
    {
      name: 'folder-without-a-rule',
      severity: 'error',
      from: { path: '^src/[^/]+/', pathNot: `^src/(${Object.keys(mayImport).join('|')})/` },
      to: {},
    },
    {
      name: 'one-door-to-writing',
      severity: 'error',
      from: { pathNot: '^src/lake/write/' },
      to: { path: '^src/lake/write/', pathNot: '^src/lake/write/index[.]ts$' },
    },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    { name: 'no-dev-dependencies', severity: 'error', from: {}, to: { dependencyTypes: ['npm-dev'] } },
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
}
