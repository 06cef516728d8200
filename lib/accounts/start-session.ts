import { z } from 'zod'
import { Refusal } from '@/lib/core/refusal'
import type { Runtime } from '@/lib/runtime/runtime'
import { emailSchema, passwordSchema } from './credentials'
import { DECOY_HASH, verifyPassword } from './passwords'
import { throttled } from './throttle'

export const SESSION_SECONDS = 30 * 24 * 60 * 60

export const startSessionSchema = z.object({ email: emailSchema, password: passwordSchema })

export type StartSessionInput = z.output<typeof startSessionSchema>

/** Signs someone in. An unknown email takes as long, is throttled alike and reads the same as a wrong password. */
export async function startSession({ db }: Runtime, { email, password }: StartSessionInput): Promise<{ id: string }> {
  return throttled(db, email, async () => {
    const user = await db.client.user.findUnique({ where: { email }, select: { id: true, passwordHash: true } })
    const matches = await verifyPassword(password, user?.passwordHash ?? DECOY_HASH)
    if (!user || !matches) throw noMatch()
    const id = crypto.randomUUID()
    // The password may have been reset while it was being checked, and this session would outlive that reset.
    const started = await db.client.$executeRaw`
      INSERT INTO sessions (id, user_id, expires_at)
      SELECT ${id}::uuid, id, utc_now() + make_interval(secs => ${SESSION_SECONDS})
      FROM users WHERE id = ${user.id}::uuid AND password_hash = ${user.passwordHash} FOR SHARE`
    if (started === 0) throw noMatch()
    await db.client.$executeRaw`DELETE FROM sessions WHERE user_id = ${user.id}::uuid AND expires_at <= utc_now()`
    return { id }
  })
}

function noMatch(): Refusal {
  return new Refusal('UNAUTHENTICATED', 'That email and password do not match an account. Check both, and try again.')
}
