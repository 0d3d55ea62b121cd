import { describe, expect, test } from 'vitest'
import {
  buildStampedFilename,
  compositeFileKey,
  fileKey,
  formatPartitionToken,
  selectCurrent,
  stampFilename,
} from '../../dist/index.js'
import { put, tempDir } from '../support/workspace.js'

describe('raw names', () => {
  test.each([
    ['caged_202401@20260513.7z', 'caged_202401', '20260513000000'],
    ['x@20260513T101500.csv.zip', 'x', '20260513101500'],
    ['sih-rd_202001-sp@20200301.dbc', 'sih-rd_202001-sp', '20200301000000'],
    ['plain@20260101', 'plain', '20260101000000'],
    ['DATA.CSV.GZ', 'DATA', ''],
    ['v1.2_report.csv', 'v1.2_report', ''],
    ['.csv', '.csv', ''],
    ['a@b.csv', 'a@b', ''],
    ['a@2024.csv', 'a', ''],
    ['a@20240315T10.csv', 'a', ''],
    ['a@20249999.csv', 'a', '20249999000000'],
    ['a@20240315.pdf', 'a@20240315.pdf', ''],
    ['a.csv@20240315.gz', 'a.csv', '20240315000000'],
    ['a@20240101@20240202.csv', 'a@20240101', '20240202000000'],
  ])('%s has the key %s and the version "%s"', async (name, key, version) => {
    const raw = tempDir()
    put(raw, name, '')
    expect(fileKey(name)).toBe(key)
    expect(await selectCurrent(raw)).toMatchObject([{ name, key, version }])
  })

  test('a key ignores folders of either kind', () => {
    expect(['C:\\raw\\caged-001.csv', '/raw/a.zip/caged-001.csv'].map(fileKey)).toEqual(['caged-001', 'caged-001'])
  })

  test.each([
    ['cnpj_202401@20260101.zip', 'Parte 1.csv', 'cnpj_202401__parte_1'],
    ['itr_2024.zip', 'itr_BPA_con.csv', 'itr_2024__itr_bpa_con'],
    ['m.zip', 'LOGISTICA 03 - CONGÊNERES.csv', 'm__logistica_03_congeneres'],
    ['p.zip', '2015/sub/produc╞o_terra.csv', 'p__produco_terra'],
    ['s.zip', 'SIDA_-1.csv', 's__sida_1'],
    ['s.zip', 'SIDA_1.csv', 's__sida_1'],
    ['S@20240101.zip', undefined, 'S'],
  ])('%s with the member %s is %s', (raw, member, key) => {
    expect(compositeFileKey(raw, member)).toBe(key)
  })

  test('a stamp goes before the whole extension, and is never invented', () => {
    const day = new Date('2024-03-15T00:00:00Z')
    expect(stampFilename('exp_2023', 'csv', day)).toBe('exp_2023@20240315.csv')
    expect(stampFilename('exp_2023', '.csv.gz', day, { precision: 'datetime' })).toBe('exp_2023@20240315T000000.csv.gz')
    expect(stampFilename('rtn', 'xlsx', null)).toBe('rtn.xlsx')
    expect(buildStampedFilename(['exp', null, 2024], 'csv')).toBe('exp_2024.csv')
    expect(() => stampFilename('rtn', 'xlsx', new Date('soon'))).toThrow('not valid')
  })

  test('partition tokens', () => {
    const slices = [{}, { year: 2024, month: 1, uf: 'SP' }, { year: 2024, semester: 1 }, { year: 2024, quarter: 3 }]
    expect(slices.map(formatPartitionToken)).toEqual(['', '2024-01-sp', '2024-S1', '2024-T3'])
    expect(() => formatPartitionToken({ month: 1 })).toThrow('takes a year')
  })

  test.each([
    [{ year: 2024, region: 'Sul' }, '2024-sul'],
    [{ year: 2024, month: 5, day: 9 }, '2024-05-09'],
    [{ year: '2024', month: '05', uf: null, part: undefined }, '2024-05'],
    [{ year: 2024, semester: 'S2' }, '2024-S2'],
    [{ year: 2024, quarter: 't3', region: 'centro_oeste' }, '2024-T3-centro_oeste'],
    [{ uf: 'SP' }, 'sp'],
  ])('the token of %o is %s', (slice, token) => {
    expect(formatPartitionToken(slice)).toBe(token)
  })

  test.each([
    [{ ano: 2024 }, 'key ano is unknown'],
    [{ year: 2024, part: 'a' }, 'key part is unknown'],
    [{ year: 2024, day: 9 }, 'only year and day'],
    [{ year: 2024, uf: 'sp', region: 'sul' }, 'only year, uf and region'],
    [{ year: Number.NaN }, 'year cannot be NaN'],
    [{ year: 2024, month: 0 }, 'month cannot be 0'],
    [{ year: 2024, month: 13 }, 'month cannot be 13'],
    [{ year: 2024, semester: 3 }, 'semester cannot be 3'],
    [{ year: 2023, month: 2, day: 29 }, 'no day 2023-02-29'],
    [{ year: 2024, uf: '../sp' }, 'uf cannot be ../sp'],
  ])('%o has no token', (slice, cause) => {
    expect(() => formatPartitionToken(slice as object)).toThrow(cause)
  })
})
