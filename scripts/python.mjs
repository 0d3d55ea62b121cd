// Prints the path of a Python with the outside readers and benchmark peers, installing it from conda-forge if need be.
import { execFileSync, spawnSync } from 'node:child_process'
import { homedir } from 'node:os'
import { join } from 'node:path'

const PACKAGES = [
  'python=3.12',
  'pyarrow',
  'python-duckdb',
  'polars',
  'numpy',
  'geopandas-base',
  'pyproj',
  'pyshp',
  'openpyxl',
  'xlrd',
  'xlwt',
  'deltalake=1.5',
  'psycopg2',
]
const prefix = join(homedir(), '.cache', 'lagoa', 'python')
const installed = process.platform === 'win32' ? join(prefix, 'python.exe') : join(prefix, 'bin', 'python')
const hasPackages = (python) =>
  spawnSync(python, [
    '-c',
    'import pyarrow, duckdb, polars, numpy, geopandas, pyproj, shapefile, openpyxl, xlrd, xlwt, deltalake, psycopg2',
  ]).status === 0

const found = [process.env.LAGOA_PYTHON, installed].filter(Boolean).find(hasPackages)
if (!found) {
  if (spawnSync('micromamba', ['--version']).error) {
    console.error(`Install micromamba, or set LAGOA_PYTHON to a Python with these: ${PACKAGES.join(', ')}.`)
    process.exit(1)
  }
  execFileSync('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...PACKAGES], {
    stdio: ['ignore', 2, 2],
  })
}
console.log(found ?? installed)
