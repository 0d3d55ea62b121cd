// Workbooks written by hand, part by part, and by Python's libraries.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import yazl from 'yazl'
import { openTables } from '../../lib/tables/formats/open-tables.js'
import { runPython } from './outside.js'
import { tempDir } from './workspace.js'

export function zipOf(parts) {
  const zip = new yazl.ZipFile()
  for (const [name, content] of Object.entries(parts)) zip.addBuffer(Buffer.from(content), name)
  zip.end()
  return buffer(zip.outputStream)
}

const cellXml = (value, place) => {
  if (value === null) return ''
  if (typeof value === 'number') return `<c r="${place}"><v>${value}</v></c>`
  if (typeof value === 'object') return `<c r="${place}" ${value.attributes ?? ''}>${value.xml}</c>`
  return `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`
}

/** A cell is a number, a text, null or `{ attributes, xml }`. */
export function sheetXml(rows, merges = []) {
  const cells = (row, line) => row.map((value, at) => cellXml(value, String.fromCharCode(65 + at) + line)).join('')
  const data = rows.map((row, at) => `<row r="${at + 1}">${cells(row, at + 1)}</row>`).join('')
  const merged = merges.map((range) => `<mergeCell ref="${range}"/>`).join('')
  return `<dimension ref="A1"/><sheetData>${data}</sheetData><mergeCells>${merged}</mergeCells>`
}

/** Style n has `formats[n - 1]`: a code, or the number of a built-in one. `respell` changes every part's XML. */
export function xlsxOf(sheets, { strings = [], formats = [], settings = '', respell = (xml) => xml } = {}) {
  const schemas = 'http://schemas.openxmlformats.org'
  const part = (root, xml) =>
    `<?xml version="1.0" encoding="UTF-8"?>\r\n<${root} xmlns="${schemas}/spreadsheetml/2006/main" xmlns:r="${schemas}/officeDocument/2006/relationships">${xml}</${root}>`
  const links = (targets) =>
    `<Relationships xmlns="${schemas}/package/2006/relationships">${targets.map(([type, target], at) => `<Relationship Id="rId${at}" Type="${schemas}/officeDocument/2006/relationships/${type}" Target="${target}"/>`).join('')}</Relationships>`
  const names = Object.keys(sheets)
  const codes = formats.map((code, at) =>
    typeof code === 'number' ? '' : `<numFmt numFmtId="${164 + at}" formatCode="${code.replaceAll('"', '&quot;')}"/>`,
  )
  const styles = formats.map((code, at) => `<xf numFmtId="${typeof code === 'number' ? code : 164 + at}"/>`)
  const listed = names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="rId${at}"/>`)
  const parts = {
    '[Content_Types].xml': '<Types/>',
    '_rels/.rels': links([['officeDocument', 'xl/workbook.xml']]),
    'xl/_rels/workbook.xml.rels': links([
      ...names.map((_, at) => ['worksheet', `worksheets/s${at}.xml`]),
      ['styles', '/xl/styles.xml'],
      ['sharedStrings', 'sharedStrings.xml'],
    ]),
    'xl/workbook.xml': part('workbook', `${settings}<sheets>${listed.join('')}</sheets>`),
    'xl/sharedStrings.xml': part('sst', strings.map((xml) => `<si>${xml}</si>`).join('')),
    'xl/styles.xml': part(
      'styleSheet',
      `<numFmts>${codes.join('')}</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf/>${styles.join('')}</cellXfs>`,
    ),
    ...Object.fromEntries(names.map((name, at) => [`xl/worksheets/s${at}.xml`, part('worksheet', sheets[name])])),
  }
  return zipOf(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, respell(xml, name)])))
}

export function odsOf(tables, manifest = '<manifest:manifest/>') {
  return zipOf({
    mimetype: 'application/vnd.oasis.opendocument.spreadsheet',
    'META-INF/manifest.xml': manifest,
    'content.xml': `<office:document-content><office:body><office:spreadsheet>${tables}</office:spreadsheet></office:body></office:document-content>`,
  })
}

/** The bytes of the workbook that a Python program leaves in `book`. */
export function savedByPython(program) {
  const path = join(tempDir(), 'book')
  runPython(`import sys, datetime as dt\n${program}\nbook.save(sys.argv[1])`, path)
  return readFileSync(path)
}

/** The member and headers of each of a file's tables. */
export async function headsOf(path, read = {}) {
  const heads = []
  for await (const { table, member } of openTables(path, { read, isKnown: () => false, headsOnly: true }))
    heads.push([member, table.columns.map(({ header }) => header)])
  return heads
}
