// The import rules of docs/architecture.md.

/** Each room may use those before it. */
const ROOMS = ['platform', 'tables', 'archive', 'lake', 'sources', 'answers', 'jobs', 'web', 'cli']
/** So may the folders inside these. */
const ORDERED = [
  ['tables/columnar', 'tables/sql', 'tables/formats', 'tables/schema', 'tables/convert'],
  ['archive/raw', 'archive/fetch'],
  [
    'jobs/ingest',
    'jobs/(pipeline|diff|build|audit|postgres)',
    'jobs/(import|download|demo)',
    'jobs/project',
    'jobs/doctor',
  ],
]
const DOORS = ['[^/]+/index', 'jobs/[^/]+/index', 'platform/files/index', 'lake/(write|delta)/index', 'web/flags']
// scripts/bundle.mjs takes these into the package.
const BUNDLED = 'node_modules/(commander|intl-messageformat|@formatjs|valibot)/'

const under = (folders) => `^src/(${folders.join('|')})/`
const rule = (name, from, to) => ({ name, severity: 'error', from, to })

module.exports = {
  forbidden: [
    ...[ROOMS, ...ORDERED].flatMap((order) =>
      order
        .slice(0, -1)
        .map((folder, at) => rule('order', { path: under([folder]) }, { path: under(order.slice(at + 1)) })),
    ),
    rule('archive-reads-no-tables', { path: under(['archive']) }, { path: under(['tables']) }),
    rule('folder-outside-the-rooms', { path: '^src/[^/]+/', pathNot: under(ROOMS) }, {}),
    // A lazy import names a file, so that only that file is loaded.
    rule(
      'by-the-door',
      { path: '^src/(jobs/[^/]+|[^/]+)/' },
      { path: '^src/', pathNot: ['^src/$1/', `^src/(${DOORS.join('|')})[.]ts$`], dynamic: false },
    ),
    rule(
      'one-door-to-writing',
      { pathNot: '^src/lake/write/' },
      { path: '^src/lake/write/', pathNot: '^src/lake/write/index[.]ts$' },
    ),
    rule('no-cycles', {}, { circular: true }),
    rule('no-dev-dependencies', {}, { dependencyTypes: ['npm-dev'], pathNot: BUNDLED }),
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
}
