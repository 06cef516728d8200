import { z } from 'zod'
import type { Content } from '@/lib/content/documents/content'
import { compareContent } from './compare-content'
import type { DiffPiece } from './diff-text'

const CONTEXT = 60

/**
 * The most characters in one change. A longer one is split, so that a page of changes has a known size and omits
 * nothing.
 */
const LONGEST = 500

export const textChangeSchema = z.object({
  locale: z.string().nullable().describe('Null for what every locale shares'),
  field: z.string(),
  before: z.string().describe('Unchanged text that leads up to it'),
  removed: z.string(),
  added: z.string(),
  after: z.string(),
})

export type TextChange = z.output<typeof textChangeSchema>

/** The word-level differences as a flat list, for a reader without a screen. */
export function listChanges(from: Content, to: Content): TextChange[] {
  return compareContent(from, to).flatMap(({ locale, fields }) =>
    fields.flatMap(({ label, pieces }) => hunksOf(pieces).map((hunk) => ({ locale, field: label, ...hunk }))),
  )
}

function hunksOf(pieces: DiffPiece[]): Omit<TextChange, 'locale' | 'field'>[] {
  const hunks = [{ before: '', removed: '', added: '', after: '' }]
  for (const { kind, text } of pieces) {
    const last = hunks.at(-1) as (typeof hunks)[number]
    if (kind !== 'same') last[kind] += text
    else {
      last.after = text.slice(0, CONTEXT).toWellFormed()
      hunks.push({ before: text.slice(-CONTEXT).toWellFormed(), removed: '', added: '', after: '' })
    }
  }
  return hunks.flatMap((hunk) => {
    const [removed, added] = [partsOf(hunk.removed), partsOf(hunk.added)]
    const length = Math.max(removed.length, added.length)
    return Array.from({ length }, (_, index) => ({
      before: index === 0 ? hunk.before : '',
      removed: removed[index] ?? '',
      added: added[index] ?? '',
      after: index === length - 1 ? hunk.after : '',
    }))
  })
}

function partsOf(text: string): string[] {
  return text.match(new RegExp(`[^]{1,${LONGEST}}`, 'gu')) ?? []
}
