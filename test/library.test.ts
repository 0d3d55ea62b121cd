// The package as an outside TypeScript project sees it, through the examples of docs/library.md.

import { spawnSync } from 'node:child_process'
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import * as library from '../dist/index.js'
import { isThorough } from './support/outside.js'
import { put, tempDir } from './support/workspace.js'

const root = fileURLToPath(new URL('..', import.meta.url))
const { resolve } = createRequire(import.meta.url)
const manual = readFileSync(join(root, 'docs/library.md'), 'utf8')

test('offers what the standard names', () => {
  const names = `CANONICAL_PARTITION_TYPES checkDataset compositeFileKey DataContract DatasetDescriptor datasetLock
    duckdbViewSql fileKey lakeRoot LakeWriter loadLakeConverter materializeView originMatches scanDataset selectCurrent`
  expect(Object.keys(library)).toEqual(expect.arrayContaining(names.split(/\s+/)))
})

test('the manual has every export', () => {
  const lists = readFileSync(join(root, 'dist/index.d.ts'), 'utf8').match(/(?<=\{)[^}]+/g)
  const names = lists.join().match(/\b(?!type\b)\w+/g)
  expect(names).toContain('LakeWriterOptions')
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(manual))).toEqual([])
})

test('its examples compile strictly, and print what their comments say', () => {
  const project = tempDir()
  const code = Array.from(manual.matchAll(/^```ts\r?\n(.*?)^```/gms), ([, block]) => block).join('\n')
  put(project, 'main.mts', code)
  mkdirSync(join(project, 'node_modules/@types'), { recursive: true })
  symlinkSync(root, join(project, 'node_modules/lagoa'), 'junction')
  symlinkSync(dirname(resolve('@types/node/package.json')), join(project, 'node_modules/@types/node'), 'junction')
  const node = (...args) =>
    spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8', env: { ...process.env, FORCE_COLOR: '0' } })
  const flags = `--strict --skipLibCheck ${!isThorough} --module nodenext --target es2022 --lib es2022 main.mts`.split(
    ' ',
  )
  expect(node(resolve('typescript/bin/tsc'), ...flags).stdout).toBe('')
  const { stdout, stderr } = node('main.mjs')
  expect(stderr).toBe('')
  expect(stdout.trimEnd().split('\n')).toEqual(code.match(/(?<=^\/\/ ).*/gm))
})
