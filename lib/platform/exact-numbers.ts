export const INEXACT_NUMBER = 'This number cannot be kept exactly. Put it in quotes, to keep it as text.'

/** A double holds any number of this many digits exactly, and two more digits identify any double. */
const SAFE_DIGITS = 15

/** Whether a decimal number, as it was written, is still the same number once it is a double. */
export function isExact(written: string): boolean {
  const value = Number(written)
  const digits = digitsOf(written)
  if (digits === '') return true
  if (!Number.isFinite(value) || digits.length > SAFE_DIGITS + 2) return false
  return digits === digitsOf(String(value)) || digits === digitsOf(value.toPrecision(digits.length))
}

/** Whether a number is a long integer, and so probably an id that a JavaScript client rounded before sending it. */
function looksRounded(written: string): boolean {
  return Number(written) > Number.MAX_SAFE_INTEGER && !/e/i.test(written) && digitsOf(written).length > SAFE_DIGITS
}

/** The significant digits of a written number. */
function digitsOf(written: string): string {
  const [mantissa = ''] = written.split(/e/i, 1)
  return /[1-9](?:\d*[1-9])?/.exec(mantissa.replace('.', ''))?.[0] ?? ''
}

/**
 * Parses JSON, but turns a number that would be rounded into infinity. No schema accepts that, so the refusal names the
 * number's field.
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
