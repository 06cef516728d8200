import { Refusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'

/** Longer than any date. Cutting here keeps every pattern quick on a cell that holds an essay. */
const LONGEST = 200

/** With plain digits, dashes and single spaces, and without the invisible marks that Windows puts around a date's parts. */
export function tidy(text: string): string {
  const start = text.trim()
  if (start.length > LONGEST) return `${start.slice(0, LONGEST)}…`
  return start
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/\s+/g, ' ')
    .trim()
}

export function shown(text: string): string {
  return quoted(text.trim().slice(0, LONGEST))
}

export function unreadable(text: string, why: string): Refusal {
  return new Refusal('VALIDATION', `${shown(text)} ${why}`)
}

export function twoDigits(value: number | string): string {
  return String(value).padStart(2, '0')
}
