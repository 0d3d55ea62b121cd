import type { CompanyRow } from '../../answers/index.js'
import { printable } from '../../platform/index.js'
import { say, told } from '../language.js'
import type { LakeFlags } from '../options.js'
import { print, printJson, warn } from '../output.js'
import { formatTable } from '../table.js'

const text = (value: CompanyRow[string] | undefined): string =>
  typeof value === 'boolean' ? say(value ? 'report.yes' : 'report.no') : String(value ?? '')
const marked = (cnpj: string): string => cnpj.replace(/^(..)(...)(...)(....)(..)$/, '$1.$2.$3/$4-$5')

function printRows(rows: readonly CompanyRow[], wanted: string): void {
  const names = wanted.split(' ').filter((name) => rows.some((row) => text(row[name])))
  const cell = (row: CompanyRow, name: string): string => (name === 'cnpj' ? marked(text(row[name])) : text(row[name]))
  if (rows.length > 0)
    print(
      formatTable(
        names.map((name) => ({ name, numeric: false })),
        rows.map((row) => names.map((name) => cell(row, name))),
      ),
    )
}

export async function cnpj(words: readonly string[], { lake, json }: LakeFlags): Promise<void> {
  const { findCompany } = await import('../../answers/companies/company.js')
  const { warnings, warningMessages, ...rows } = await findCompany(words.join(' '), { lakeDir: lake })
  const found = { ...rows, ...told({ warnings, warningMessages }) }
  if (json) return printJson(found)
  const { empresa, estabelecimentos, socios } = found
  const { ano, mes, ...own } = {
    ...(estabelecimentos.find((each) => each.cnpj === found.cnpj) ?? estabelecimentos[0]),
    ...empresa,
  }
  const facts = Object.entries({ ...own, ano_mes: `${ano}-${text(mes).padStart(2, '0')}` }).filter(([, value]) =>
    text(value),
  )
  print(
    facts
      .map(([name, value]) => `${name.padEnd(24)}${printable(name === 'cnpj' ? marked(text(value)) : text(value))}`)
      .join('\n'),
  )
  print(`\n${say('report.establishments', { count: estabelecimentos.length })}`)
  printRows(estabelecimentos, 'cnpj matriz_filial situacao_cadastral municipio uf cnae nome_fantasia')
  if (socios) print(`\n${say('report.partners', { count: socios.length })}`)
  printRows(socios ?? [], 'nome_socio cnpj_cpf_socio qualificacao_socio data_entrada_sociedade')
  for (const warning of found.warnings) warn(warning)
}
