// Tells a footnote's raised digits, as in `Campinas²`, from a power, as in `km²`.

export const RAISED_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹'

const ANY_RAISED = /[¹²³⁰⁴-⁹]/
/** One or more, at the end of a word. Before a word they start a note, or an isotope. */
const MARKS = /(?<=[\p{L}\d.)%]) ?[¹²³⁴-⁹][¹²³⁰⁴-⁹]?(?:(?:, ?| )[¹²³⁴-⁹][¹²³⁰⁴-⁹]?){0,9}(?=$|[\s):;,])/gu
/** `AM` and `MT` are states. People type `CO²` for CO₂, which is not CO. */
const BASE =
  /(?<!\p{L})(?:(?:[kKcdhµμnN]|da|mm?|MM?|[KCDN])?[mM]|[mM](?:etros?|ts)|mt|METROS?|MTS|[CNS]?O|NH|[HN]|(?:[qQ]uil[oô]|[cC]ent[ií]|[mM]il[ií])metros?|s|ft|in|pol|pés?|yd|mi|[rRxXyn]|\p{Script=Greek}|[qQ]ui|[cC]hi)$/u
/** The report decides on a number's mark, by the rest of its column. A year may be a column's name. */
const NUMBER = /^(?!(19|20)\d\d\D*$)(R\$|US\$)?\P{L}*$/u

const marksIn = (text: string): string[] => text.match(/[¹²³⁰⁴-⁹]+/g) ?? []

function withoutPower(marks: string, before: string): string {
  if (/(?<![\d.,]|\p{L} )10$/u.test(before) || /\b(em|de|x) 10$/i.test(before)) return marks
  // What follows a unit's power is a footnote again.
  return BASE.test(before) ? (/^ ?[²³]/.exec(marks)?.[0] ?? '') : ''
}

/** With `explained`, only the marks that it has. */
export function withoutRaisedMarks(text: string, explained?: ReadonlySet<string>): string {
  if (!ANY_RAISED.test(text) || NUMBER.test(text)) return text
  return text.replace(MARKS, (marks, at: number) =>
    explained && !marksIn(marks).every((mark) => explained.has(mark))
      ? marks
      : withoutPower(marks, text.slice(Math.max(0, at - 16), at)),
  )
}
