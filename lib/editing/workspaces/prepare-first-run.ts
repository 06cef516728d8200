import { z } from 'zod'
import { emailSchema, newPasswordSchema } from '@/lib/identity/accounts/credentials'
import { createFirstAdmin, createSetupLink, hasUsers } from '@/lib/identity/accounts/first-admin'
import { hashPassword } from '@/lib/identity/accounts/passwords'
import { hashSecret } from '@/lib/identity/accounts/secrets'
import { SetupError, type Settings } from '@/lib/platform/config/settings'
import type { Runtime } from '@/lib/platform/runtime'

/** Checks the PRESSTIME_ADMIN_ settings. Each key is the end of a variable's name, which the error message relies on. */
const adminSchema = z.object({
  email: emailSchema,
  password: newPasswordSchema,
  token: z
    .string()
    .trim()
    .regex(/^[ -~]+$/, 'Use printable ASCII characters, which a header can carry.')
    .optional(),
})

/** On a database with no users, makes the administrator that the settings name, or else a link to the set-up page. */
export async function prepareFirstRun(runtime: Runtime): Promise<{ setupUrl: string | null }> {
  const { db, settings } = runtime
  if (settings.isVercelPreview || (await hasUsers(db.client))) return { setupUrl: null }
  if (!settings.admin) return { setupUrl: await createSetupLink(runtime) }

  const { email, password, token } = checked(settings.admin)
  const passwordHash = await hashPassword(password)
  await db.transaction(async (tx) => {
    const admin = await createFirstAdmin(tx, { name: 'Administrator', email, passwordHash })
    if (!admin || !token) return
    await tx.apiToken.create({
      data: { ownerId: admin.actor.userId, name: 'Administrator token', secretHash: hashSecret(token), abilities: [] },
    })
  })
  return { setupUrl: null }
}

function checked(admin: Settings['admin']): z.output<typeof adminSchema> {
  const result = adminSchema.safeParse(admin)
  if (result.success) return result.data
  const [issue] = result.error.issues
  throw new SetupError(`PRESSTIME_ADMIN_${issue?.path.join('').toUpperCase()} cannot be used: ${issue?.message}`)
}
