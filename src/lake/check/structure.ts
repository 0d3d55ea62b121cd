// The checks that need no reader: descriptor, folders, names, footers and columns.

import { fileKey } from '../../archive/index.js'
import { describeError, LagoaError, type Message, msg, someOf } from '../../platform/index.js'
import { type DatasetDescriptor, DESCRIPTOR_FILE, readDescriptor } from '../descriptor.js'
import { COMMIT_FOLDER, hasOpenCommit } from '../intent.js'
import { type DatasetSurvey, partitionOf, surveyDataset } from '../listing.js'
import { type CheckedFile, checkFooters, checkPartitionColumns, checkSchemas } from './footers.js'
import { partOf, partSets } from './part-sets.js'
import { parsePartition } from './partition-values.js'
import type { CheckName, Problem } from './report.js'

export interface Structure {
  readonly parquets: number
  readonly files: readonly CheckedFile[]
  readonly problems: readonly Problem[]
  /** Whether the readers have something to read, and could add to what is already known. */
  readonly isReadable: boolean
}

const problemsOf =
  (check: CheckName) =>
  (path: string, message: Message): Problem => ({ check, path, ...message })

function checkDescriptor(dir: string): { descriptor?: DatasetDescriptor; problems: Problem[] } {
  const problem = (message: Message): Problem => ({ check: 'descriptor', path: DESCRIPTOR_FILE, ...message })
  try {
    const found = readDescriptor(dir)
    if (!found) return { problems: [problem(msg('check.no-descriptor'))] }
    const { descriptor, stored } = found
    const problems = Object.keys(stored.partition_types ?? {})
      .filter((key) => !descriptor.partitionKeys.includes(key))
      .map((key) => problem(msg('check.stray-type', { key })))
    return { descriptor, problems }
  } catch (error) {
    if (!(error instanceof LagoaError)) throw error
    return { problems: [problem(msg('check.bad-descriptor', { cause: describeError(error.cause) }))] }
  }
}

function checkHierarchy(survey: DatasetSurvey, descriptor: DatasetDescriptor | undefined): Problem[] {
  const problem = problemsOf('hierarchy')
  const misplaced = [...new Set(survey.parquets.map(partitionOf))].flatMap((partition) => {
    const values = descriptor && parsePartition(partition, descriptor)
    return values && !Array.isArray(values) ? [problem(partition, values)] : []
  })
  return [
    ...misplaced,
    ...survey.others.filter((path) => path !== DESCRIPTOR_FILE).map((path) => problem(path, msg('check.stray-file'))),
    ...survey.hidden
      .filter((path) => path.endsWith('.parquet'))
      .map((path) => problem(path, msg('check.hidden-parquet'))),
    ...survey.links
      .filter(({ action }) => action === 'broken')
      .map(({ path }) => problem(path, msg('check.broken-link'))),
  ]
}

function checkNames(files: readonly CheckedFile[]): Problem[] {
  const problem = problemsOf('names')
  const misnamed = files.flatMap((file) => {
    const key = file.fileKey
    if (!key) return []
    if (partOf(file) === undefined) return [problem(file.path, msg('check.misnamed', { key }))]
    return fileKey(key) === key ? [] : [problem(file.path, msg('check.stamped-key', { key }))]
  })
  const incomplete = partSets(files).flatMap(({ files: [{ path }], missing, mixed }) => [
    ...(missing.length > 0 ? [problem(path, msg('check.missing-parts', { parts: someOf(missing) }))] : []),
    ...(mixed ? [problem(path, msg('check.mixed-parts'))] : []),
  ])
  return [...misnamed, ...incomplete]
}

const UNFINISHED: Problem = {
  check: 'hierarchy',
  path: COMMIT_FOLDER,
  ...msg('check.open-commit'),
}

export function checkStructure(dir: string): Structure {
  const { descriptor, problems: inDescriptor } = checkDescriptor(dir)
  const survey = surveyDataset(dir)
  const inHierarchy = checkHierarchy(survey, descriptor)
  const { files, problems: inFooters } = checkFooters(dir, survey.parquets, descriptor)
  const inColumns = descriptor ? checkPartitionColumns(files, descriptor) : []
  const isSound = descriptor !== undefined && !hasOpenCommit(dir) && inHierarchy.length + inColumns.length === 0
  return {
    parquets: survey.parquets.length,
    files,
    problems: [
      ...(hasOpenCommit(dir) ? [UNFINISHED] : []),
      ...inDescriptor,
      ...inHierarchy,
      ...checkNames(files),
      ...inFooters,
      ...inColumns,
      ...checkSchemas(files),
    ],
    isReadable: isSound && files.length > 0 && files.length === survey.parquets.length,
  }
}
