import { createHash } from 'node:crypto'
import { z } from 'zod'
import { NO_CONTENT } from '@/lib/content/diff/compare-content'
import { listChangesInPool } from '@/lib/content/diff/in-pool'
import { textChangeSchema, type TextChange } from '@/lib/content/diff/list-changes'
import { getVersionPair } from '@/lib/editing/documents/get-version-pair'
import type { Context } from '@/lib/identity/access/context'
import { Refusal } from '@/lib/platform/refusal'
import type { Comparison } from '@/lib/publishing/schedules/situation'
import { MOST_ITEMS } from './tool'

export const changesSchema = z.object({
  changes: z.array(
    textChangeSchema.extend({
      corrected: z
        .boolean()
        .optional()
        .describe(
          'It is a change to what comes before, such as a fix, which publishing erases unless the version has it too',
        ),
    }),
  ),
  total: z.int(),
  nextCursor: z.string().nullable(),
})

interface Review {
  documentId: string
  /** The version that is reviewed. */
  versionId: string | null
  /** The change to its base, and what readers would see change. */
  atRisk: Comparison | null
  comparison: Comparison | null
}

/** The cursor holds a digest of the whole list, so that a save between two calls cannot slip a change past the reader. */
export async function pageOfChanges(
  ctx: Context,
  { documentId, versionId, atRisk, comparison }: Review,
  cursor?: string,
): Promise<z.output<typeof changesSchema>> {
  const fixes = (await changesIn(ctx, documentId, atRisk)).map((fix) => ({ ...fix, corrected: true }))
  const all = [...fixes, ...(await changesIn(ctx, documentId, comparison))]
  const digest = createHash('sha256')
    .update(JSON.stringify([versionId, all]))
    .digest('hex')
    .slice(0, 16)
  const [, offset = '0', seen] = /^(\d+)\.(\w+)$/.exec(cursor ?? '') ?? []
  if (cursor && seen !== digest) {
    throw new Refusal('STALE_VERSION', 'The page has changed since the first of these changes was read. Start again.')
  }
  const end = Number(offset) + MOST_ITEMS
  return {
    changes: all.slice(Number(offset), end),
    total: all.length,
    nextCursor: end < all.length ? `${end}.${digest}` : null,
  }
}

async function changesIn(ctx: Context, documentId: string, comparison: Comparison | null): Promise<TextChange[]> {
  if (!comparison) return []
  const { from, to } = await getVersionPair(ctx, { documentId, ...comparison })
  return listChangesInPool(ctx.workspace.id, from ?? NO_CONTENT, to)
}
