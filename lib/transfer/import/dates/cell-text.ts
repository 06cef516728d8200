import { Refusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'

/** Longer than any date. Cutting a cell here keeps every pattern quick, even if the cell holds an essay. */
const LONGEST = 200

/**
 * Gives a text plain digits, dashes and single spaces, and removes the invisible marks that Windows puts around a
 * date's parts.
 */
export function normalizeDateText(text: string): string {
  const start = text.trim()
  if (start.length > LONGEST) return `${start.slice(0, LONGEST)}…`
  if (/^[!-~]*$/.test(start)) return start
  return start
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/\s+/g, ' ')
    .trim()
}

export function quotedCell(text: string): string {
  return quoted(text.trim().slice(0, LONGEST))
}

export function cellRefusal(text: string, why: string): Refusal {
  return new Refusal('VALIDATION', `${quotedCell(text)} ${why}`)
}

export function twoDigits(value: number | string): string {
  return String(value).padStart(2, '0')
}
