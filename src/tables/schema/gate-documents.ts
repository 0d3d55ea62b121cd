// The check digits of CPF and CNPJ. A letter of an alphanumeric CNPJ counts as its ASCII code less 48, as digits do.

const CPF = /^\d{3}\.?\d{3}\.?\d{3}-?\d{2}$/
const CNPJ = /^[\dA-Z]{2}\.?[\dA-Z]{3}\.?[\dA-Z]{3}\/?[\dA-Z]{4}-?\d{2}$/
/** These pass the arithmetic but are never issued, and forms are filled with them. */
const ONE_DIGIT_REPEATED = /^(\d)\1*$/

function hasCheckDigits(text: string, greatestWeight: number): boolean {
  const bare = text.replace(/[./-]/g, '')
  const isRight = (position: number): boolean => {
    let sum = 0
    for (let at = position - 1, weight = 2; at >= 0; at--, weight = weight === greatestWeight ? 2 : weight + 1)
      sum += (bare.charCodeAt(at) - 48) * weight
    return bare.charCodeAt(position) - 48 === (sum % 11 < 2 ? 0 : 11 - (sum % 11))
  }
  return isRight(bare.length - 2) && isRight(bare.length - 1) && !ONE_DIGIT_REPEATED.test(bare)
}

export const isCpf = (text: string): boolean => CPF.test(text) && hasCheckDigits(text, 11)
export const isCnpj = (text: string): boolean => CNPJ.test(text) && hasCheckDigits(text, 9)
