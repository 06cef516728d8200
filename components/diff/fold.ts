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

/** Where to cut near an index: after a space if there is one, and never inside a surrogate pair. */
function cutNear(text: string, index: number): number {
  const space = text.slice(index, index + 20).search(/\s/)
  if (space >= 0) return index + space + 1
  return /[\udc00-\udfff]/.test(text.charAt(index)) ? index + 1 : index
}
