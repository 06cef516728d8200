import { v5 as uuidOf } from 'uuid'
import { LIMITS } from '@/lib/platform/limits'
import { lineSchema } from '@/lib/platform/schemas'

export const idempotencyKeySchema = lineSchema(LIMITS.idempotencyKeyLength)
  .min(1, 'Give a key, such as a random UUID.')
  .optional()
  .describe('Any text that is new for this change. Sent again with it, the call answers as it did and saves nothing')

export interface KeyScope {
  workspace: { id: string }
  actor: { id: string }
}

/**
 * The id of the version that a call with this key saves, so that keys need no table and last as long as their versions.
 * Each actor has keys of their own, for each document and for new ones.
 */
export function keyedVersionId({ workspace, actor }: KeyScope, key: string, documentId?: string): string {
  return uuidOf(JSON.stringify([actor.id, documentId, key]), workspace.id)
}
