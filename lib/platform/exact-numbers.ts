export const INEXACT_NUMBER = 'This number cannot be kept exactly. Put it in quotes, to keep it as text.'

/** A double holds any number of this many digits, and none needs more than two further ones to name it. */
const SAFE_DIGITS = 15

/** Whether a decimal number, as it was written, is still the same number once it is a double. */
export function isExact(written: string): boolean {
  const value = Number(written)
  const digits = digitsOf(written)
  if (digits === '') return true
  if (!Number.isFinite(value) || digits.length > SAFE_DIGITS + 2) return false
  return digits === digitsOf(String(value)) || digits === digitsOf(value.toPrecision(digits.length))
}

/** So long a whole number is an id, and a client in JavaScript has rounded it before sending it. */
function looksRounded(written: string): boolean {
  return Number(written) > Number.MAX_SAFE_INTEGER && !/e/i.test(written) && digitsOf(written).length > SAFE_DIGITS
}

/** Its significant digits. */
function digitsOf(written: string): string {
  const [mantissa = ''] = written.split(/e/i, 1)
  return /[1-9](?:\d*[1-9])?/.exec(mantissa.replace('.', ''))?.[0] ?? ''
}

/**
 * As JSON.parse, but a number that would be rounded becomes infinite. No schema takes that, so it is refused under
 * its own name.
 */
export function parseExactJson(text: string): unknown {
  const value: unknown = JSON.parse(text)
  if (!/[\d.]{16}|\d[eE]-\d{3}/.test(text)) return value
  let inString = false
  const checked = text.replace(/\\.|"|\d[\d.eE+-]*/g, (found) => {
    if (found === '"') inString = !inString
    return inString || found === '"' || (isExact(found) && !looksRounded(found)) ? found : '1e999'
  })
  return checked === text ? value : JSON.parse(checked)
}
