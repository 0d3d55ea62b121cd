// The names that totals go by.
import { hasPlainEnds } from './cells.js'

/** `reportSignOf` in kernel/shapes.ts looks for the same words. */
const TOTAL = /^[\W_]*((sub[- ]?)?tota(l|is)|soma|somat[oó]rio)(?![\p{L}\d])|\stotal\W*$/iu
/** The kernel does not look for these, so a table's first or last rows must show one. */
const EVERY = /^(all|tod[oa]s|ambos( os sexos)?)$/i
const [T, S, A, L] = Buffer.from('tsal')
const ANYWHERE = /(?<![\p{L}\d])(total|t o t a l|totaliza\p{L}+)(?![\p{L}\d])|^geral$/iu
const ROW_COUNT = /^(qtde?|quantidade|registros|itens|linhas)\b[^\d]{0,24}: ?\d+$|^\d+ (registros|linhas|lançamentos)$/i
const PLAIN =
  /^[\W_]*(sub|(tota(l|is)|soma|somat[oó]rio)(\W*$|\s*[:(\d-]| (geral|d[aeo]s?|n[ao]|em|por|acumulad\w+)\b))/i
export const BARE_TOTAL = /^\W*(sub.?|grand )?tota(l|is)( geral)?\W*$|^sub.?total/i
export const SUBTOTAL = /^\W*sub/i
const COMPANY = /\b(ltda|s[./]? ?a|eireli|me|epp|cia|inc)\.?$/i

export const isEveryLabel = (text: string): boolean => EVERY.test(text)

export const isCompany = (text: string): boolean => COMPANY.test(text)

/** Every cell is asked, and most have neither the first letter nor the last of any such name. */
function hasOtherEnds(text: string): boolean {
  const [first, last] = [text.charCodeAt(0) | 0x20, text.charCodeAt(text.length - 1) | 0x20]
  return first !== T && first !== S && first !== A && last !== L && hasPlainEnds(text)
}

export const isTotalLabel = (text: string): boolean =>
  !hasOtherEnds(text) && ((TOTAL.test(text) && !COMPANY.test(text)) || EVERY.test(text))

/** For a table's last row, where `Despesa total do mês` or `Qtde: 12` is likelier to be one. */
export const mayBeTotalLabel = (text: string): boolean =>
  (ANYWHERE.test(text) && !COMPANY.test(text)) || ROW_COUNT.test(text) || EVERY.test(text)

/** Other names, such as `Total Express` or `Perda total`, may be those of rows. */
export const isPlainTotalLabel = (text: string): boolean => PLAIN.test(text) || EVERY.test(text)

/** No company, plan or category is called so. */
export const isOnlyTotalLabel = (text: string): boolean =>
  /^\W*(sub[- ]?tota|totais\b|total geral\b|grand total\b)/i.test(text)

/** `Total de alunos` may be one indicator among others, and `Total Express` a company. These say that they sum rows. */
export const isSummingLabel = (text: string): boolean =>
  /^\W*((valor total|soma|somat[oó]rio)\W*$|(total|soma)(\s*[:(]| ((19|20)\d\d|d[ao]s?|n[ao]|acumulad[ao]|brasil|nacional|estadual|mundial|anual|mensal)\b))/i.test(
    text,
  )

/** Of those, the ones that a company goes by too. */
export const isAlsoFirmLabel = (text: string): boolean => /^soma$|brasil/i.test(text)

export const isPeriodTotalLabel = (text: string): boolean =>
  /^\W*total (geral|d[oa] (dia|semana|m[eê]s|ano|per[ií]odo))(?!\p{L})/iu.test(text)

/** `SP` for `SP Total`. */
export const groupNamedBy = (label: string): string => label.replace(TOTAL, '').trim()
