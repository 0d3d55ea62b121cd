// The import rules of docs/architecture.md: each folder of src/ and the folders that it may use.
const road = ['platform', 'tables/columnar', 'tables/sql', 'tables/formats', 'tables/schema']
const stored = ['platform', 'tables', 'archive/raw', 'lake']
const library = ['platform', 'tables', 'archive', 'lake', 'sources', 'answers']
const mayImport = {
  platform: [],
  'tables/columnar': road.slice(0, 1),
  'tables/sql': road.slice(0, 2),
  'tables/formats': road.slice(0, 3),
  'tables/schema': road.slice(0, 4),
  'tables/convert': road,
  'archive/raw': ['platform'],
  'archive/fetch': ['platform', 'archive/raw'],
  lake: stored,
  'lake/delta': road,
  sources: library,
  'answers/query': stored,
  'answers/explore': library,
  'jobs/build': library,
  'jobs/audit': library,
  'jobs/ingest': library,
  'jobs/postgres': library,
  'jobs/pipeline': [...library, 'jobs/ingest'],
  'jobs/diff': [...library, 'jobs/ingest'],
  web: [...library, 'jobs'],
  cli: [...library, 'jobs', 'web'],
}

// scripts/bundle.mjs takes these into the package.
const bundled = 'node_modules/(intl-messageformat|@formatjs|valibot)/'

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
    {
      name: 'no-dev-dependencies',
      severity: 'error',
      from: {},
      to: { dependencyTypes: ['npm-dev'], pathNot: bundled },
    },
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
}
