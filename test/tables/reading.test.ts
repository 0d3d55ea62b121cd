import fc from 'fast-check'
import iconv from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { inVoice } from '../../lib/platform/messages/render.js'
import { decodeText } from '../../lib/tables/formats/encoding.js'
import { yazlZip } from '../support/archives.js'
import { contractOf, convert, latin1, refusal, runs } from '../support/reading.js'
import { dbf } from '../support/sources.js'

const joined = ({ rows }) => rows.map((row) => row.join('|'))
const texts = (...names) => contractOf(names.map((name) => ({ name, type: 'text' })))

describe('rows', () => {
  test('a NUL cuts nothing, and its removal is counted', async () => {
    const table = await convert('id;nome\n1;Ana\n2;Bru\0no\n3;Caio\n')
    expect(joined(table)).toEqual(['1|Ana', '2|Bruno', '3|Caio'])
    expect(JSON.parse(table.footer['lagoa.nuls_removed'])).toEqual({ nome: 1 })
  })

  test('identical rows are both kept', async () => {
    expect(joined(await convert('cnpj_basico;nome\n00000001;A\n00000001;A\n'))).toEqual(['00000001|A', '00000001|A'])
  })

  test('a ragged row is rejected with its line, counted past quoted line breaks', async () => {
    const table = await convert('a;b\n1;"x\ny"\n\n2;x;y\n3;;;\n4;z\n')
    expect(joined(table)).toEqual(['1|x\ny', '4|z'])
    expect(table.counts).toEqual({ read: 5, written: 2, rejected: 2, dropped: { blank_line: 1 } })
    expect(table.rejects).toMatchObject([
      { kind: 'row', file: 'table.csv', line: 5, reason: '3 fields, expected 2', text: '2;x;y' },
      { kind: 'row', file: 'table.csv', line: 6, reason: '4 fields, expected 2', text: '3;;;' },
    ])
    expect(table.warned).toEqual(['rejected-rows'])
  })

  test('stored warnings and rejects can be told in another language', async () => {
    const contract = contractOf([{ name: 'a', type: 'int32' }])
    const { footer, rejects } = await convert('a;b\n1;x\nz;x\n2;x;y\n', { contract })
    const told = (stored) => inVoice(stored, { language: 'pt', option: String })
    expect(told(JSON.parse(footer['lagoa.warnings'])).map(({ message }) => message)).toEqual([
      'table.csv: 1 linha rejeitada (a linha 4 tem 3 campos em vez de 2)',
      'table.csv: a coluna a perdeu 50,0% de 2 valores ("z": não é um int32 válido com decimais após ",")',
    ])
    expect(told(rejects).map(({ reason }) => reason)).toEqual([
      'não é um int32 válido com decimais após ","',
      '3 campos em vez de 2',
    ])
  })

  test('rows of separators are nulls unless they are declared dropped', async () => {
    expect((await convert('a;b\n;\n1;2\n')).counts.written).toBe(2)
    const { counts } = await convert('a;b\n;\r\n1;2\n', { read: { dropEmptyRows: true } })
    expect(counts).toMatchObject({ written: 1, dropped: { empty_row: 1 } })
  })

  test('a repeated header is dropped, with a byte order mark or a line break in it', async () => {
    const table = await convert('\ufeffa;"b\nc"\r\n1;2\r\n\ufeffa;"b\nc"\r\n3\r\n4;5\r\n')
    expect(joined(table)).toEqual(['1|2', '4|5'])
    expect(table.counts.dropped).toEqual({ repeated_header: 1 })
    expect(table.rejects[0].line).toBe(6)
  })

  test.each([
    ['a;b;c\n1;2;3\n4;5', /truncated-source: .* at line 3/],
    ['a;b\n1;2\n3;"cut he', /truncated-source: .* at line 3/],
    ['a;b\r1;2\r3;4\n', /ambiguous-source: .*CR/],
    ['a;b\n1;2;3\n4;5;6\n', /contract-violation: .*line 2 has 3 fields/],
    ['', /truncated-source: table.csv is empty/],
    ['<!DOCTYPE html><html>404</html>', /unsupported-format: .*web page/],
  ])('%j is refused', async (text, cause) => {
    expect(await refusal(text)).toMatch(cause)
  })

  const KML = '<kml xmlns="http://www.opengis.net/kml/2.2"><Placemark/></kml>'
  const sqlite = (id) => 'SQLite format 3'.padEnd(68, '\0') + id.padEnd(444, '\0')
  test.each([
    ['a.kml', KML, /is a KML/, /GeoJSON/],
    ['a.xml', `\ufeff<?xml version="1.0"?>\n<!-- a -->${KML}`, /is a KML/, /GeoJSON/],
    ['a.kml', `<?xml version="1.0"?>\n<!-- ${'a '.repeat(400)}-->${KML}`, /is a KML/, /GeoJSON/],
    ['a.kml', '<html>404</html>', /web page/, /download/i],
    ['a.gpkg', sqlite('GPKG'), /is a GeoPackage/, /GeoJSON/],
    ['a.db', sqlite(''), /is a SQLite database/, /CSV/],
  ])('a format that is not read is named, with what to do: %s', async (name, text, cause, hint) => {
    await expect(convert(text, { name })).rejects.toMatchObject({
      message: expect.stringMatching(cause),
      hint: expect.stringMatching(hint),
    })
  })

  test('a footnote is a rejected row', async () => {
    const table = await convert('a;b\n1;2\n\nFonte: IBGE\n')
    expect(table.rejects).toMatchObject([{ line: 4, text: 'Fonte: IBGE' }])
  })
})

describe('quotes', () => {
  test.each([
    ['2;"b;x', '4;d"e;x'],
    ['2;"b;x', '4;"d";x'],
    ['2;b;"x', '4;d;"x'],
    ['2;"b;x', '4;d;x"'],
  ])('%s and %s stay two of five rows', async (second, fourth) => {
    const { rows, warned } = await convert(`id;a;b\n1;a;x\n${second}\n3;c;x\n${fourth}\n5;e;x\n`)
    expect(rows.map(([id]) => id).join('')).toBe('12345')
    expect(warned).toEqual(['stray-quotes'])
  })

  test.each([
    ['id;a;b\n1;a;x\n2;"b;x\n3;c;x\n4;d";x\n5;e;x\n', 'line 3 and closes at line 5'],
    ['id;a;b\n1;a;x\n2;"b\n3;c;x\n4;"d";x\n5;e;x\n', 'line 3 and closes at line 5'],
    ['id;a;b;c\n0;a;";a\n1;";";"\n', 'line 2 and closes at line 3'],
    ['nome\na\n"b\nc\nd"\ne\n', 'line 3 and closes at line 5'],
    ['id;"a;b\n1;a;x\n2;b";x\n3;c;x\n', 'line 1 and closes at line 3'],
  ])('%j could be read in two ways, so the user chooses', async (text, lines) => {
    expect(await refusal(text)).toContain(`ambiguous-source: table.csv: a quote opens at ${lines}`)
    const written = text.split('\n').length - 2
    expect((await convert(text, { read: { trustQuotes: true } })).counts.written).toBeLessThanOrEqual(written)
    expect((await convert(text, { read: { quoting: 'none' } })).counts.read).toBe(written)
  })

  test('stray quotes and apostrophes are text', async () => {
    const table = await convert(`a;b\nD"AVILA;1\n"Spin-off" da empresa;2\n"D'AGUA";3\n"TUBO 1/2"";4\n`)
    expect(joined(table)).toEqual(['D"AVILA|1', '"Spin-off" da empresa|2', "D'AGUA|3", 'TUBO 1/2"|4'])
  })

  test('each mode reads an open quote in its own way', async () => {
    const read = async (quoting) => joined(await convert('a;b\n"1";"x\ny"\n', { read: { quoting } }))
    expect(await read('standard')).toEqual(['1|x\ny'])
    expect(await read('line')).toEqual(['1|x'])
    expect(await read('none')).toEqual(['"1"|"x'])
  })

  test('lines that each close one quote and open another are read one by one', async () => {
    expect((await convert(`a;b\n${'x";"y\n'.repeat(50_000)}`, { rowGroupBytes: 1 << 20 })).counts.written).toBe(50_000)
  })
})

describe('headers', () => {
  test.each([
    ['Windows line ends', 'uf;total\r\nSP;1\r\nRJ;2\r\n'],
    ['old Mac line ends', 'uf;total\rSP;1\rRJ;2\r'],
    ['a separator line', 'sep=^\nuf^total\nSP^1\nRJ^2'],
    ['a separator after each row', 'uf;total\nSP;1;\nRJ;2;\n'],
    ['a separator after the header', 'uf;total;\nSP;1\nRJ;2\n'],
    ['unnamed empty columns', `uf;total\nSP;1\nRJ;2\n`.replaceAll('\n', `${';'.repeat(16_382)}\n`)],
    ['titles', 'Relatório\n\nGerado hoje;\nUF;Total\nSP;1\nRJ;2\n\x1a'],
    ['UTF-16', Buffer.from('\ufeffuf\ttotal\r\nSP\t1\r\nRJ\t2\r\n', 'utf16le')],
  ])('a file with %s reads like a clean one', async (_, content) => {
    const table = await convert(content, { contract: texts('uf', 'total') })
    expect([table.names, joined(table), table.warnings]).toEqual([['uf', 'total'], ['SP|1', 'RJ|2'], []])
  })

  test('headers that differ only in punctuation stay apart, and are recorded', async () => {
    const table = await convert('Valor (%);Valor ($);valor_2\n1;2;3\n')
    expect(table.names).toEqual(['valor', 'valor_3', 'valor_2'])
    const [recorded] = JSON.parse(table.footer['lagoa.headers'])
    expect(recorded.map(({ header }) => header)).toEqual(['Valor (%)', 'Valor ($)', 'valor_2'])
  })

  test('aliases that differ only in punctuation follow their column in any order', async () => {
    const contract = contractOf([
      { name: 'share', type: 'text', aliases: ['Valor (%)'] },
      { name: 'money', type: 'text', aliases: ['Valor ($)'] },
    ])
    for (const text of ['Valor (%);Valor ($)\ns;m\n', 'Valor ($);Valor (%)\nm;s\n'])
      expect(joined(await convert(text, { contract }))).toEqual(['s|m'])
  })

  test('accents do not change a column, and a renamed one is reported', async () => {
    const contract = texts('uf', 'codigo')
    for (const header of ['Código', 'Codigo'])
      expect(joined(await convert(`${header};UF\n7;SP\n`, { contract }))).toEqual(['SP|7'])
    const { rows, warnings } = await convert('UF;Cod\nSP;7\n', { contract })
    expect(rows).toEqual([['SP', null, '7']])
    expect(warnings).toMatchObject([{ kind: 'unknown-header', message: expect.stringMatching(/"Cod".*codigo/) }])
    expect(await refusal('0012SP\n0013RJ\n', { contract })).toMatch(/contract-violation: .*none of the expected/)
  })

  test('without a contract, a guessed header is reported', async () => {
    const titled = await convert('População\nUF,2010,2022\nSP,41,44\nRJ,15,16\n')
    expect([titled.names, titled.counts.dropped]).toEqual([['uf', '2010', '2022'], { preamble: 1 }])
    expect(titled.warnings).toMatchObject([{ kind: 'doubtful-header', message: expect.stringContaining('População') }])
    expect((await convert('SP;41\nRJ;15\n')).warned).toEqual(['doubtful-header'])
    expect((await convert('Local;;Total\nUF;Nome;2022\nSP;Santos;1\n')).warned).toEqual(['doubtful-header'])
    const declared = await convert('SP;41\nRJ;15\n', { read: { columns: ['uf', 'total'] } })
    expect([joined(declared), declared.warned]).toEqual([['SP|41', 'RJ|15'], []])
  })

  test('commas in a file of one column are text', async () => {
    expect(joined(await convert('nome\nAna\nRui,Eva\n'))).toEqual(['Ana', 'Rui,Eva'])
    expect(joined(await convert('nome\nSilva, Ana\nSouza, Rui\n'))).toEqual(['Silva, Ana', 'Souza, Rui'])
    expect(joined(await convert('valor\n1,5\n2,5\n'))).toEqual(['1,5', '2,5'])
  })

  test('a late value in an unnamed column is counted and kept among the rejects', async () => {
    const table = await convert(`a;\n${'1;\n'.repeat(2000)}2;late\n`)
    expect([table.failed, table.warned]).toEqual([{ column1: 1 }, ['lossy-column']])
    expect(table.rejects).toMatchObject([{ line: 2002, text: 'late' }])
  })
})

describe('encodings', () => {
  test('Windows-1252 has its own signs, and its unassigned bytes survive', async () => {
    expect(joined(await convert(latin1('a;b\n\x80\x92\x96;\x8d\x90\n')))).toEqual(['€’–|\x8d\x90'])
  })

  test.each(['São José', 'SÃO PAULO', 'AÇÚCAR', 'Goiânia', 'CONCEIÇÃO', 'AÇO', 'MARANHÃO', 'Piauí'])(
    '%s is recognised in both code pages',
    async (word) => {
      for (const encoding of ['windows-1252', 'cp850'])
        expect(joined(await convert(iconv.encode(`a;b\n1;${word}\n`, encoding)))).toEqual([`1|${word}`])
    },
  )

  test('each member has its own, however late its first accent comes', async () => {
    const text = `nome;uf\n${'plain;SP\n'.repeat(20_000)}Maceió;AL\n`
    const zip = await yazlZip({ 'a.csv': `\ufeff${text}`, 'b.csv': latin1(text), 'c.csv': text })
    const table = await convert(zip, { name: 'table.zip', rowGroupBytes: 30_000 })
    expect(joined(table).filter((row) => row !== 'plain|SP')).toEqual(Array(3).fill('Maceió|AL'))
    expect([table.counts.written, table.warned]).toEqual([60_003, []])
  })

  const words = ['São José', 'VITÓRIA', 'nº 5 – “a”', 'Ωμέγα 東京 😀']
  const [inUtf8, inCodePage] = [words, ['São José', 'JOSÉ–SÁ', '“AÇÃO”']]
  const bytesOf = (spell) => [
    ...inUtf8.map((word) => Buffer.from(spell(word))),
    ...inCodePage.map((word) => iconv.encode(spell(word), 'windows-1252')),
  ]
  const padded = (bytes) => Buffer.concat([Buffer.from(' '), bytes, Buffer.alloc(30, ' ')], 31)
  const records = dbf('A:C30', ...bytesOf(String).map(() => ['x']))
  test.each([
    ['t.csv', [Buffer.from('a;b\n'), ...bytesOf((word) => `${word};7\n`)]],
    ['t.jsonl', bytesOf((word) => `{"a":"${word}","b":7}\n`)],
    [
      't.xls',
      [Buffer.from('<table><tr><td>a<td>b'), ...bytesOf((word) => `<tr><td>${word}<td>7`), Buffer.from('</table>')],
    ],
    ['t.dbf', [records.subarray(0, 65), ...bytesOf(String).map(padded)]],
    [
      't.txt',
      bytesOf((word) => `${word}${' '.repeat(12 - [...word].length)}7\n`),
      {
        layout: [
          { name: 'a', start: 1, width: 12 },
          { name: 'b', start: 13, width: 1 },
        ],
      },
    ],
  ])('%s that mixes UTF-8 with a code page has the letters of both', async (name, pieces, read?) => {
    const { rows } = await convert(Buffer.concat(pieces), { name, read })
    expect(rows).toEqual([...inUtf8, ...inCodePage].map((word) => (name === 't.dbf' ? [word] : [word, '7'])))
  })

  test('a letter that is cut in two garbles no other', async () => {
    const cut = Buffer.concat([
      Buffer.from('a;b\nSão Paulo;1\n'),
      Buffer.from('Maceió').subarray(0, -1),
      Buffer.from(';2\n'),
    ])
    expect(joined(await convert(cut))).toEqual(['São Paulo|1', 'MaceiÃ|2'])
  })

  test('a last Ã before a symbol is no sign of UTF-8', async () => {
    const names = ['TUPÃ\xa0SP', '“IRMÃ”', 'PONTA PORÃ–MS', 'TUPÃ³', 'MAÇÃ´s']
    const table = await convert(iconv.encode(`a;b\n${names.join(';1\n')};1\n`, 'windows-1252'))
    expect([table.rows.map(([name]) => name), table.warned]).toEqual([names, []])
  })

  test('any mixed bytes give valid text, the same in the kernel as in a header', async () => {
    const bytes = fc.constantFrom(
      0x41,
      0x80,
      0x8f,
      0x90,
      0xa3,
      0xbf,
      0xc0,
      0xc2,
      0xc3,
      0xc9,
      0xe0,
      0xe2,
      0xed,
      0xf0,
      0xf4,
    )
    const values = fc
      .sample(fc.array(bytes, { minLength: 1, maxLength: 20 }), runs(3000))
      .map((each) => Buffer.from(each))
    const lines = values.flatMap((value) => [value, Buffer.from(';1\n')])
    const read = { fallbackEncoding: 'windows-1252' }
    const { rows } = await convert(Buffer.concat([Buffer.from('ação;b\nação;1\n'), ...lines]), { read })
    expect(rows.map(([text]) => text)).toEqual([
      'ação',
      ...values.map((value) => decodeText(value, 'utf-8+windows-1252')),
    ])
    expect(rows.join()).not.toContain('\ufffd')
  })

  test.each([undefined, 4000])('a late byte that is not UTF-8 is reported, in blocks of %s', async (rowGroupBytes) => {
    const [utf8, padding, other] = [Buffer.from('João;1\n'), Buffer.from('x;2\n'.repeat(5000)), latin1('José;3\n')]
    for (const lines of [
      [utf8, padding, other],
      [other, padding, utf8],
    ]) {
      const bytes = Buffer.concat([Buffer.from('a;b\n'), ...lines])
      const table = await convert(bytes, { rowGroupBytes })
      expect(
        joined(table)
          .filter((row) => row !== 'x|2')
          .sort(),
      ).toEqual(['José|3', 'João|1'])
      expect([table.counts.written, table.warned]).toEqual([5002, ['mixed-encoding']])
      expect(await refusal(bytes, { rowGroupBytes, read: { encoding: 'utf-8' } })).toMatch(/is not valid UTF-8/)
    }
  })
})

test.each([{ encoding: 'utf8' }, { quoting: 'off' }, { delimiter: ';' }, { separator: ';;' }, { columns: [] }])(
  'the read option %j is a usage error',
  async (read) => {
    expect(await refusal('a;b\né;2\n', { read })).toMatch(new RegExp(`^usage: .*${Object.keys(read)[0]}`))
  },
)
