import { EVERY_FIGURE } from '../views/apart.js'
import type { View, ViewPart } from '../views/form.js'
import { column } from '../views/sql.js'
import { RATES } from './rates.js'

// The Central Bank's series, and the function that deflates by one of them.

const DAY = {
  data: column('_data', "The day, or a period's first", 'O dia, ou o primeiro do período'),
  ano: column('year(_data)', 'Year', 'Ano'),
  mes: column('month(_data)', 'Month, from 1 to 12', 'Mês, de 1 a 12'),
}
const IPCA_PART: ViewPart = { dataset: 'bcb-sgs/433', fields: { _data: '{data:DATE}', _valor: '{valor:DOUBLE}' } }

const SERIES: View = {
  name: 'series',
  title: { en: 'Time series of the Banco Central', pt: 'Séries do Banco Central' },
  description: {
    en: "A series' value on a date, in its latest revision",
    pt: 'O valor de uma série em uma data, na revisão mais recente',
  },
  keywords: 'SGS Selic juros câmbio dólar inflação IPCA interest exchange inflation',
  parts: [
    {
      ...{ ...IPCA_PART, hasSiblings: true },
      fields: {
        ...IPCA_PART.fields,
        _serie: '{serie:BIGINT}',
        _nome: '{nome}',
        _unidade: '{unidade}',
        _fim: '{data_fim:DATE}',
      },
    },
  ],
  apart: [{ column: 'serie', labels: ['nome'], per: [], spoils: EVERY_FIGURE }, RATES],
  columns: {
    serie: column('_serie', "The series' number", 'Número da série'),
    nome: column('_nome', 'Its name, where its page was archived', 'Seu nome, se a página dela foi arquivada'),
    ...DAY,
    data_fim: column(
      '_fim',
      "The period's last day, in the series that have one",
      'Último dia do período, nas séries que o têm',
    ),
    valor: column('_valor', 'The value', 'O valor'),
    unidade: column('_unidade', 'Its unit', 'Sua unidade'),
  },
}

/** From July 1994, the real's first month. Each has the prices' level, and how many months up to it have no rate. */
const LEVELS = `(SELECT list({nivel: nivel, faltas: faltas} ORDER BY inicio) FROM (
  SELECT inicio, product(1 + coalesce(variacao, 0) / 100) OVER ate AS nivel, count(*) OVER ate - count(variacao) OVER ate AS faltas
  FROM range(DATE '1994-07-01', DATE '2060-01-01', INTERVAL 1 MONTH) AS meses(inicio) LEFT JOIN br.ipca ON ipca.data = inicio
  WINDOW ate AS (ORDER BY inicio)))`
const levelOf = (month: string): string =>
  `${LEVELS}[greatest(0, date_diff('month', DATE '1994-06-01', br.mes_de(${month})))]`
const spelt = (month: string): string => `strftime(${month}, '%Y-%m')`
const FACTOR = `CASE WHEN x.de IS NULL OR x.ate IS NULL THEN NULL
  WHEN x.antes.faltas = x.depois.faltas THEN x.depois.nivel / x.antes.nivel
  WHEN least(x.de, x.ate) < DATE '1994-07-01' THEN error(${spelt('least(x.de, x.ate)')} || ' is before the real')
  ELSE error('IPCA lacks a month between ' || ${spelt('x.de')} || ' and ' || ${spelt('x.ate')} || '. Get it with: lagoa bcb-sgs pipeline 433') END`

const IPCA: View = {
  name: 'ipca',
  title: { en: 'Inflation (IPCA)', pt: 'Inflação (IPCA)' },
  description: {
    en: "A month of IPCA. deflacionar(valor, data, data_base) gives an amount in another month's prices",
    pt: 'Um mês do IPCA. deflacionar(valor, data, data_base) dá um valor a preços de outro mês',
  },
  keywords: 'inflação preços correção monetária inflation prices deflate',
  parts: [IPCA_PART],
  columns: {
    ...DAY,
    variacao: column('_valor', 'Change in the month, per cent', 'Variação no mês, em %', { isCompounded: true }),
  },
  functions: {
    'br.mes_de(dia)': `CAST(coalesce(try_strptime(left(CAST(dia AS VARCHAR), 10), ['%Y-%m-%d', '%Y-%m', '%d/%m/%Y', '%m/%Y', '%Y%m', '%Y%m%d']),
      CASE WHEN dia IS NOT NULL THEN error(dia || ' is no month') END) AS DATE)`,
    'deflacionar(quantia, dia, base)': `quantia * [${FACTOR} FOR x IN [{de: br.mes_de(dia), ate: br.mes_de(base), antes: ${levelOf('dia')}, depois: ${levelOf('base')}}]][1]`,
  },
}

export const views: readonly View[] = [SERIES, IPCA]
