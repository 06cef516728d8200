import { describeMissingMigrations } from '@/lib/platform/db/schema-version'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'

/** A preview may share production's database, and a release ahead of its schema would spend every page's attempts. */
export async function requireFitToSweep({ settings, db }: Runtime): Promise<void> {
  if (settings.isVercelPreview) throw new Refusal('CONFLICT', 'A preview deployment never sweeps. Call production.')
  const missing = await describeMissingMigrations(db.client)
  if (missing) throw new Refusal('CONFLICT', missing)
}
