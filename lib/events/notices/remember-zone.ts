import type { Context } from '@/lib/identity/access/context'

/** Stores the zone of a person's browser, for the times in their mail. It writes only when the zone has changed. */
export async function rememberZone({ db, actor }: Context, zone: string | undefined): Promise<void> {
  if (!zone) return
  await db.client.$executeRaw`
    UPDATE users SET time_zone = ${zone} WHERE id = ${actor.userId}::uuid AND time_zone IS DISTINCT FROM ${zone}`
}
