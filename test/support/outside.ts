// Parts that live outside the package. A test that lacks one skips for a user and fails under CI=true.
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { test } from 'vitest'
import { chromiumPath } from '../../scripts/chromium.mjs'

export const python = process.env.LAGOA_PYTHON ?? 'python3'
export const samples = process.env.LAGOA_SAMPLES ?? ''

/** Importing them would take longer than many a test. */
const hasModules = (...names) =>
  spawnSync(python, [
    '-c',
    'import sys, importlib.util as u; sys.exit(not all(map(u.find_spec, sys.argv[1:])))',
    ...names,
  ]).status === 0

const probes = {
  python: () => hasModules('pyarrow', 'duckdb', 'polars'),
  geopandas: () => hasModules('pyarrow', 'geopandas', 'pyproj', 'shapefile'),
  excel: () => hasModules('openpyxl', 'xlrd', 'xlwt'),
  deltalake: () => hasModules('deltalake', 'pyarrow'),
  chromium: () => Boolean(chromiumPath),
  wine: () => existsSync(process.env.LAGOA_WINDOWS ?? ''),
  postgres: () => Boolean(process.env.LAGOA_POSTGRES),
  samples: () => samples !== '' && existsSync(`${samples}/expected.json`),
}
const known = new Map()

function isPresent(part) {
  if (!known.has(part)) known.set(part, probes[part]?.() ?? !spawnSync(part, ['--help'], { stdio: 'ignore' }).error)
  return known.get(part)
}

/** `testWith('python', '7zz')(name, body)`: a part is one of the probes above, or a program on the PATH. */
export function testWith(...parts) {
  return (name, body, timeout?) => {
    const missing = parts.filter((part) => !isPresent(part)).join(', ')
    if (!missing) return test(name, body, timeout)
    return test(`${name} (needs ${missing})`, (context) => {
      if (process.env.CI === 'true') throw new Error(`${missing} must be present under CI=true`)
      context.skip()
    })
  }
}

/** Runs a Python program and parses what it prints as JSON. */
export function runPython(program, ...args) {
  const printed = execFileSync(python, ['-c', program, ...args], { encoding: 'utf8', maxBuffer: 1 << 28 })
  return printed.trim() ? JSON.parse(printed) : undefined
}

/** Sweeps take every case, and not some. */
export const isThorough = process.env.LAGOA_THOROUGH === '1'

/** How far a sweep goes from one case to the next. */
export const STRIDE = isThorough ? 1 : 3
