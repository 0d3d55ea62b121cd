// Numbers as each language writes them. Intl would add some 20 ms to the start of every process.
import type { Language } from './entry.js'

/** `{size, number, bytes}` names a style, and `{ratio, number, ::.00}` gives the places. */
export interface NumberStyle {
  readonly name?: 'bytes' | 'percent' | 'duration'
  readonly maximumFractionDigits?: number
}

function fixed(value: number, language: Language, places?: number): string {
  const [whole = '', fraction] = (places === undefined ? String(value) : value.toFixed(places)).split('.')
  const [group, point] = language === 'pt' ? ['.', ','] : [',', '.']
  return whole.replace(/\B(?=(\d{3})+$)/g, group) + (fraction ? point + fraction : '')
}

/** `812 B`, `4.1 MB`, `250 GB`. */
function bytes(count: number, language: Language): string {
  let [amount, power] = [count, 0]
  for (; amount >= 999.5 && power < 4; power++) amount /= 1000
  return `${fixed(amount, language, power > 0 && amount < 99.95 ? 1 : 0)} ${'kMGT'[power - 1] ?? ''}B`
}

/** `4.2s`, `48s`, `6m05s`, `15h20m`. */
function duration(seconds: number, language: Language): string {
  if (seconds < 9.95) return `${fixed(seconds, language, 1)}s`
  const whole = Math.round(seconds)
  const pad = (part: number): string => String(Math.floor(part)).padStart(2, '0')
  if (whole < 60) return `${whole}s`
  if (whole < 3600) return `${Math.floor(whole / 60)}m${pad(whole % 60)}s`
  return `${Math.floor(whole / 3600)}h${pad((whole % 3600) / 60)}m`
}

export function formatNumber(value: number, language: Language, style: NumberStyle = {}): string {
  if (style.name === 'bytes') return bytes(value, language)
  if (style.name === 'duration') return duration(value, language)
  if (style.name === 'percent') return `${fixed(Number((100 * value).toFixed(1)), language)}%`
  return fixed(value, language, style.maximumFractionDigits)
}
