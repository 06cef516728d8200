import { cutNear } from '@/lib/content/diff/cut-near'

const CONTEXT = 120

/** Fewer characters than this are quicker to read than to unfold. */
const WORTH_FOLDING = 200

export interface Folded {
  head: string
  hidden: string
  tail: string
}

/** Splits unchanged text into the context of the changes on either side, and the rest. Null if it is short. */
export function fold(text: string, { first, last }: { first: boolean; last: boolean }): Folded | null {
  const start = first ? 0 : cutNear(text, CONTEXT)
  const end = last ? text.length : cutNear(text, text.length - CONTEXT)
  if (end - start < WORTH_FOLDING) return null
  return { head: text.slice(0, start), hidden: text.slice(start, end), tail: text.slice(end) }
}
