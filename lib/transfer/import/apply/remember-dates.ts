import { jsonb, uuids, type Queryable } from '@/lib/platform/db/sql'

/** Gives locked documents the dates that they had on their old site, which they carry whenever they are published. */
export async function rememberDates(tx: Queryable, dates: { id: string; at: Date }[]): Promise<void> {
  if (dates.length === 0) return
  await tx.$executeRaw`
    UPDATE documents d SET former_published_at = dated.at
    FROM jsonb_to_recordset(${jsonb(dates)}) AS dated(id uuid, at timestamp)
    WHERE d.id = dated.id AND d.id = ANY(${uuids(dates.map(({ id }) => id))}) AND dated.at < (SELECT utc_now())`
}
